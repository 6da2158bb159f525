"""The end of a round: the order of the rows, the crown, the headline and the confetti."""

from playwright.sync_api import expect

from tests.browser.tables import PILE, THIRTY, sit, some


def names(phone):
    return phone.find(".scores .who > b")


def crowned(phone):
    return phone.find(".scores li:has(.crown) .who > b")


def go_out(server, phone, code, *hands, turn=0):
    """Deals a round in which the seat on turn plays its last card, a red 1."""
    server.stage(code, hands=list(hands), discard="red-7", draw=PILE, turn=turn)
    phone.tap_card("red-1")
    phone.see(".results")


def test_rows_go_by_standing_and_a_match_ended_early_crowns_nobody(server, new_phone):
    fox, owl = new_phone(), new_phone()
    code = sit(server, fox, owl, options={"target": 500})
    go_out(server, owl, code, "wild wild blue-7", "red-1", turn=1)
    go_out(server, fox, code, "red-1", "wild blue-9 blue-7")
    expect(owl.find(".podium h1")).to_have_text("Fox wins the round")
    expect(names(fox)).to_have_text(["Owl", "Fox"])
    expect(fox.find(".total b")).to_have_text(["107", "66"])
    expect(fox.find(".scores [data-mine] bdi")).to_have_text("Fox")
    assert [phone.find(".confetti").count() for phone in (fox, owl)] == [1, 0]
    assert fox.find(".crown").count() == 0

    fox.tap("menu", "room.end", "confirm")
    expect(fox.find(".podium h1")).to_have_text("Ended early")
    expect(names(fox)).to_have_text(["Owl", "Fox"])
    assert fox.find(".crown, .confetti, .rain").count() == 0


def test_the_lowest_total_is_crowned_and_stays_so_after_leaving(server, new_phone):
    fox, owl, cat = new_phone(), new_phone(), new_phone()
    code = sit(server, fox, owl, cat, options={"target": 100, "scoring": "lowest"})
    go_out(server, owl, code, "blue-9", "red-1", "wild", turn=1)
    go_out(server, fox, code, "red-1", "blue-2", "wild")
    expect(owl.find(".podium h1")).to_have_text("You win!")
    assert [phone.find(".rain").count() for phone in (fox, owl)] == [0, 1]
    owl.tap("menu", "room.leave", "confirm")
    expect(fox.find(".scores li").first).to_contain_text("left")
    fox.page.reload()
    expect(fox.find(".podium h1")).to_have_text("Owl wins!")
    fox.see('.podium [data-avatar="owl"]')
    expect(names(fox)).to_have_text(["Owl", "Fox", "Cat"])
    expect(crowned(fox)).to_have_text(["Owl"])


def test_a_player_who_was_knocked_out_earlier_keeps_a_row(server, phone):
    code = sit(server, phone, options={"target": 50, "scoring": "elimination"}, bots=2)
    go_out(server, phone, code, "red-1", "wild", "blue-2")
    go_out(server, phone, code, "red-1", "blue-3")
    expect(names(phone)).to_have_text(["Fox", "Cat", "Owl"])
    expect(phone.find(".scores li").last).to_contain_text("out of the match")


def test_partners_share_the_first_place_and_the_crown(server, phone):
    code = sit(server, phone, options={"teams": True}, bots=3)
    go_out(server, phone, code, "red-1", "blue-2", "wild", "blue-3")
    expect(crowned(phone)).to_have_text(["Fox", "Cat"])
    expect(phone.find(".scores .rank")).to_have_text(["1", "1", "3", "4"])
    expect(phone.find(".scores li").nth(1)).to_contain_text("team 1")


def test_a_tv_shows_all_ten_rows_however_large_the_hands(server, new_phone):
    phone, tv = new_phone(), new_phone(size=(1280, 720))
    code = sit(server, phone, options={"target": 5000}, bots=9)
    tv.open().tap("home.tv")
    tv.submit("home.tv.code", code)
    tv.see(".tv-lobby")
    go_out(server, phone, code, "red-1", THIRTY, *[some(12)] * 8)
    expect(tv.find(".scores li")).to_have_count(10)
    for row in tv.find(".scores .total").all():
        expect(row).to_be_in_viewport(ratio=1)


def test_with_motion_a_row_starts_where_it_stood_before_the_round(server, new_phone):
    phone = new_phone(reduced_motion="no-preference")
    code = sit(server, phone, options={"target": 500, "scoring": "lowest"}, bots=1)
    go_out(server, phone, code, "red-1", "blue-2")
    # This time the bot goes out, and so overtakes.
    server.stage(code, hands=["wild", "red-1"], discard="red-7", draw=PILE, turn=1)
    expect(names(phone)).to_have_text(["Owl", "Fox"])
    shifts = phone.find(".scores li").evaluate_all(
        "rows => rows.map((row) => parseFloat(row.style.getPropertyValue('--shift')))"
    )
    assert shifts[0] > 0 > shifts[1]
