"""People who pass one phone round."""

from playwright.sync_api import expect

from tests.browser.phone import play_to_a_winner
from tests.browser.tables import PILE, some, words
from tests.browser.wire import Wire


def test_a_whole_game_with_a_curtain_between_turns(phone):
    phone.open().create(way="home.phone")
    phone.tap("people.add_local")
    expect(phone.find(".people li")).to_have_count(3)
    phone.set_option("hand_size", 3)
    phone.start()
    phone.tap("lift")
    phone.see(".hand")
    held = phone.hand
    phone.page.reload()
    phone.see(".curtain")
    assert phone.hand == []
    phone.tap("lift")
    phone.see(".hand")
    assert phone.hand == held
    assert play_to_a_winner(phone).endswith("wins!")


def test_a_challenged_hand_stays_behind_the_challengers_curtain(server, phone):
    code = phone.open().create(way="home.phone")
    hands = ["wild-draw4 yellow-reverse yellow-skip", "green-1 green-2"]
    server.stage(code, hands=hands, discard="red-7", draw=PILE)
    phone.tap("lift")
    phone.tap_card("wild-draw4")
    phone.touch('.picks [data-color="red"]')
    expect(phone.find(".recap")).to_contain_text("played Wild draw four and chose red")
    assert "yellow-reverse" not in phone.page.content()

    phone.tap("lift", "move.challenge")
    phone.see('[data-curtain="0"]')
    assert "yellow Reverse" not in phone.page.content()
    phone.tap("lift", "move.draw")
    phone.see('[data-curtain="1"]')
    assert phone.find("dialog").count() == 0
    phone.tap("lift")
    phone.see('dialog [data-face="yellow-reverse"]')
    phone.tap("shown.done")
    phone.tap_card("red-4")
    phone.see('[data-curtain="0"]')
    assert "yellow Reverse" not in phone.page.content()


def test_claims_and_catches_are_settled_on_the_open_table(server, phone):
    code = phone.open().create("liars", way="home.phone")
    phone.tap("people.add_local")
    expect(phone.find(".people li")).to_have_count(3)
    hands = ["red-4* blue-5", "green-9* green-2 green-3", "yellow-1 yellow-2"]
    server.stage(code, hands=hands, discard="red-8", draw=PILE)
    phone.tap("lift")
    phone.tap_card("red-4")
    expect(phone.find('[data-do="move.liar"]')).to_have_count(2)
    assert phone.hand == []
    phone.tap("move.believe", "move.catch")
    expect(phone.find(".recap")).to_contain_text("drew 2 penalty cards")

    phone.tap("lift")
    phone.tap_card("green-9")
    phone.touch('.picks [data-face="red-1"]')
    phone.tap("move.liar")
    expect(phone.find('[data-curtain="2"] .recap')).to_contain_text("lying: it was green 9")


def test_a_drawn_card_that_does_not_fit_is_shown_before_the_phone_is_passed(server, phone):
    code = phone.open().create(way="home.phone")
    server.stage(code, hands=[some(2), some(3)], discard="red-7", draw=some(9, "blue-1"))
    phone.tap("lift", "move.draw")
    phone.see('.curtain .moment [data-face="blue-1"]')
    phone.tap("lift")
    phone.see(".hand")
    assert phone.find('[data-face="blue-1"]').count() == 0


def test_a_card_tapped_while_the_link_is_down_is_not_dropped_in_silence(server, phone):
    wire = Wire(phone)
    code = phone.open().create(way="home.phone")
    server.stage(code, hands=["red-1 blue-2 blue-3", some(3)], discard="red-7", draw=PILE)
    phone.tap("lift")
    phone.see(".hand")
    wire.to_server = False
    phone.tap_card("red-1")
    expect(phone.find(".banner")).to_have_text("Reconnecting…")
    wire.to_server = True
    wire.sockets[-1].close(code=1012)
    expect(phone.find(".curtain .refusal")).to_have_text(words("en")["link.move_lost"])


def test_when_one_of_two_is_removed_the_others_hand_stays_behind_a_curtain(server, phone):
    code = phone.open().create(way="home.phone")
    server.stage(code, hands=["red-1 blue-2", some(3)], discard="red-7", draw=PILE, turn=1)
    phone.tap("lift", "menu", "people", "people.remove_name", "confirm")
    phone.see('[data-curtain="0"]')
    assert phone.hand == []
