"""People who pass one phone round."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import play_to_a_winner
from tests.browser.reach import check_every_size
from tests.browser.tables import PILE, let_a_bot_play_for, some, words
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


# After every change to the page, notes the cards that are on it while it asks for the next person.
WATCH = """faces => {
  window.exposed = new Set();
  window.wereShown = false;
  new MutationObserver(() => {
    const shown = faces.filter((face) => document.querySelector(`[data-face="${face}"]`));
    if (document.body.innerText.includes('Pass the phone')) shown.map((one) => exposed.add(one));
    wereShown ||= shown.length > 0;
  }).observe(document.body, {subtree: true, childList: true, characterData: true});
}"""


def watch(phone, *faces):
    phone.page.evaluate(WATCH, faces)


def check_hidden(phone):
    phone.see('[data-do="lift"]')
    phone.find(".moment").wait_for(state="detached")
    assert phone.page.evaluate("[wereShown, ...exposed]") == [True]


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_drawn_cards_are_gone_before_it_says_to_pass_the_phone(server, new_phone, motion):
    phone = new_phone(reduced_motion=motion)
    code = phone.open().create(way="home.phone")
    server.stage(code, hands=[some(2), some(3)], discard="red-7", draw=some(9, "blue-1"))
    watch(phone, "blue-1")
    phone.tap("lift", "move.draw")
    check_hidden(phone)

    hands = ["wild-draw4 blue-2 blue-3", some(3)]
    server.stage(code, hands=hands, discard="red-7", draw=some(9, "yellow-8"))
    watch(phone, "yellow-8")
    phone.see('[data-curtain="0"]')
    phone.tap("lift")
    phone.tap_card("wild-draw4")
    phone.touch('.picks [data-color="red"]')
    phone.tap("lift", "move.challenge")
    check_hidden(phone)


def test_whoever_has_seen_what_they_drew_can_pass_the_phone_at_once(server, phone):
    phone.page.clock.install()
    code = phone.open().create(way="home.phone")
    server.stage(code, hands=[some(2), some(3)], discard="red-7", draw=some(9, "blue-1"))
    phone.tap("lift")
    phone.see(".hand")
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 2)
    phone.button("move.draw").dispatch_event("click")
    expect(phone.find(".drape h1")).to_contain_text("Keep the phone a moment")
    phone.see('.moment [data-face="blue-1"]')
    phone.page.keyboard.press("Shift")
    phone.button("shown.done").dispatch_event("click")
    expect(phone.find(".drape h1")).to_contain_text("Pass the phone")
    assert phone.find('[data-face="blue-1"]').count() == 0


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_the_key_that_played_a_card_does_not_open_the_next_hand(server, phone, key):
    wire = Wire(phone)
    code = phone.open().create(way="home.phone")
    server.stage(code, hands=["red-1 blue-2 blue-3", some(3)], discard="red-7", draw=PILE)
    phone.tap("lift")
    phone.find('.hand [data-face="red-1"]').press(key)
    expect(phone.find('[data-curtain="1"] h1')).to_be_focused()
    phone.page.keyboard.press("Shift")  # So that the next press is a gesture of its own.
    phone.page.keyboard.press(key)
    phone.page.keyboard.press("Tab")
    expect(phone.button("lift")).to_be_focused()
    assert phone.hand == []
    phone.page.keyboard.press(key)
    phone.see(".hand")
    assert [frame["seat"] for frame in wire.of_type("lift")] == [0, 1]


def test_each_person_on_a_phone_has_their_own_prompt_and_way_back_from_a_bot(server, phone):
    code = phone.open().create(way="home.phone")
    phone.tap("people.add_local")
    expect(phone.find(".people li")).to_have_count(3)
    first, _, third = phone.find(".people .plate").all_inner_texts()
    server.stage(code, hands=[some(3)] * 3, discard="red-7", draw=some(9, "red-1"), turn=1)
    let_a_bot_play_for(server, code, "p1", "p3")
    expect(phone.find('[data-do="seat.back"] small')).to_have_text([first, third])
    check_every_size(phone)
    phone.tap("seat.back")
    expect(phone.find('[data-do="seat.back"] small')).to_have_text([first])

    phone.tap("lift", "move.draw")
    expect(phone.find(".prompt")).to_have_text(words("en")["ask.drawn"])
    phone.see('[data-do="move.pass"]')
    assert phone.button("seat.back").count() == 0
    phone.tap("move.pass")
    expect(phone.find(".drape h1")).to_have_text(f"Pass the phone to {third}")
    phone.tap("seat.back")
    expect(phone.button("seat.back")).to_have_count(0)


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
