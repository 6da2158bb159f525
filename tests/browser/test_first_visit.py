"""What a new player meets who mistypes a code, turns the phone or has a small one."""

from playwright.sync_api import expect


def test_a_refused_code_is_not_still_on_show_in_the_next_room(phone):
    phone.open().submit("room.code", "123456")
    expect(phone.find(".toast")).to_contain_text("no room")
    phone.create()
    assert phone.find(".toast").inner_text() == ""


def test_the_rivals_button_is_on_show_on_a_phone_on_its_side(new_phone):
    phone = new_phone(size=(640, 360))
    phone.open().tap("home.ladder")
    expect(phone.button("ladder.play")).to_be_in_viewport(ratio=1)


def test_the_games_are_in_one_row_in_a_sheet_on_the_smallest_screen(new_phone):
    phone = new_phone(language="es", size=(320, 568))
    phone.open().create()
    phone.tap("options")
    phone.see("dialog .games")
    assert len({game.bounding_box()["y"] for game in phone.find("dialog .games button").all()}) == 1
