"""One gesture makes one move, and a quick player is never slowed."""

import pytest
from playwright.sync_api import expect

from tests.browser.rivals import Table
from tests.browser.tables import PILE, some
from tests.browser.thumb import Thumb
from tests.browser.wire import Wire

HAND = "red-1 red-3 red-5 red-skip red-draw2 blue-2 blue-4"

# The clock stands still during each task, so drawing takes no time however busy the machine is.
DRAW_AT_ONCE = """() => {
  const now = performance.now.bind(performance);
  let held = null;
  performance.now = () => {
    if (held === null) setTimeout(() => { held = null });
    return held ??= now();
  };
}"""

# The page makes the tap, so that it comes straight after the change on any machine.
TAP_ONCE_THERE_IS = """([selector, x, y]) => new MutationObserver((_, observer) => {
  if (!document.querySelector(selector)) return;
  observer.disconnect();
  const tap = new MouseEvent('click', {bubbles: true, detail: 1, clientX: x, clientY: y});
  Object.defineProperty(tap, 'timeStamp', {value: performance.now()});
  document.elementFromPoint(x, y).dispatchEvent(tap);
}).observe(document, {attributes: true, childList: true, subtree: true})"""


@pytest.fixture(params=["no-preference", "reduce"])
def thumb(request, new_phone):
    return Thumb(new_phone(reduced_motion=request.param))


def card(face):
    return f'.hand [data-face="{face}"]'


def verbs(thumb):
    return [move["do"] for move in thumb.moves]


def test_a_doubled_tap_plays_one_card(server, thumb):
    with Table(server, thumb.phone, hands=[HAND, some(3)], discard="red-7") as table:
        for tries, gap in enumerate((0.06, 0.12, 0.45), 1):
            thumb.tap_twice(card("red-skip"), gap)
            thumb.phone.see('[aria-busy="false"] .discards[data-face="red-skip"]')
            assert verbs(thumb) == ["play"] * tries
            table.stage(hands=[HAND, some(3)], discard="red-7")
            thumb.rest()


def test_a_doubled_two_gives_no_card_away(server, thumb):
    hands = ["clubs-2 clubs-5 spades-4 spades-k", some(3, "hearts-4")]
    with Table(server, thumb.phone, game="haft", hands=hands, discard="clubs-9", draw="hearts-3"):
        thumb.tap_twice(card("clubs-2"), 0.35)
        thumb.phone.see('[data-ask="give"]')
        assert verbs(thumb) == ["play"]


def test_a_doubled_challenge_leaves_the_hand_open(server, thumb):
    hands = [HAND, "wild-draw4 " + some(9)]
    with Table(server, thumb.phone, hands=hands, discard="red-7", turn=1) as table:
        table.seats[1].play("wild-draw4", color="red")
        thumb.tap_twice('[data-do="move.challenge"]', 0.3)
        thumb.phone.see('[data-sheet="shown"]')


def test_the_draw_pile_and_the_call_are_never_where_another_button_was(server, phone):
    hands = ["red-1 red-2", "red-4* red-5 red-6"]
    with Table(server, phone, game="liars", hands=hands, discard="red-7", turn=1) as table:
        corners = phone.find(".draw-pile, .call")
        places = [corner.bounding_box() for corner in corners.all()]
        table.seats[1].play("red-4", claim="red-4")
        phone.see('[data-do="move.liar"]')
        answers = phone.find(".actions").bounding_box()
        assert [corner.bounding_box() for corner in corners.all()] == places
        assert places[0]["x"] + places[0]["width"] < answers["x"]
        assert answers["x"] + answers["width"] < places[1]["x"]


def test_a_card_that_slides_under_the_finger_by_itself_takes_no_tap(server, thumb):
    hands = ["red-1 red-2 red-3", "red-7 red-8 red-9 red-4"]
    options = {"seven_zero": True}
    with Table(server, thumb.phone, options=options, hands=hands, discard="red-5", turn=1) as table:
        x, y = thumb.spot(card("red-2"))
        thumb.page.evaluate(DRAW_AT_ONCE)
        thumb.page.evaluate(TAP_ONCE_THERE_IS, [card("red-8"), x, y])
        table.seats[1].play("red-7")
        thumb.phone.see(card("red-8"))
        assert thumb.page.evaluate("clicks") == {"made": 1, "taken": 0}


def test_a_tap_for_the_next_card_does_not_play_its_neighbour_when_the_hand_closes_up(server, phone):
    thumb = Thumb(phone)
    with Table(server, phone, hands=["red-skip red-draw2 red-1", some(9)], discard="red-7"):
        x, y = thumb.spot(card("red-draw2"))
        place = phone.find(card("red-1")).get_attribute("style")
        has_moved = f'{card("red-1")}:not([style="{place}"])'
        phone.page.evaluate(DRAW_AT_ONCE)
        phone.page.evaluate(TAP_ONCE_THERE_IS, [has_moved, x, y])
        thumb.tap(thumb.spot(card("red-skip")))
        phone.see(has_moved)
        assert phone.page.evaluate("clicks") == {"made": 2, "taken": 1}
        assert phone.hand == ["red-1", "red-draw2"]


def test_a_quick_player_calls_and_plays_two_cards_without_waiting(server, thumb):
    with Table(server, thumb.phone, hands=["red-skip red-draw2 red-1", some(9)], discard="red-7"):
        skip, call, (x, y) = map(thumb.spot, (card("red-skip"), ".call", card("red-draw2")))
        thumb.tap(skip, gap=0)
        thumb.phone.see('[data-do="move.uno"]')
        # This part of the card is under the finger before, while and after the hand closes up.
        thumb.tap(call, (x + 38, y), gap=0.08)
        expect(thumb.phone.find(".hand button")).to_have_count(1)
        assert thumb.phone.hand == ["red-1"]
        assert verbs(thumb) == ["play", "uno", "play"]


def test_a_card_leaves_at_once_and_comes_back_if_it_is_refused(server, phone):
    wire = Wire(phone)
    with Table(server, phone, hands=["red-1 red-2 red-3", some(3)], discard="red-7"):
        wire.to_server = False
        phone.tap_card("red-2")
        assert phone.hand == ["red-1", "red-3"]
        expect(phone.find(".discards .card")).to_have_count(2)
        wire.refuse("stale")
        expect(phone.find(".hand button")).to_have_count(3)
        expect(phone.find(".discards .card")).to_have_count(1)


def test_a_card_is_dragged_to_the_tray_or_back_to_the_hand(server, thumb):
    with Table(server, thumb.phone, hands=["red-skip red-1 red-2", some(3)], discard="red-7"):
        x, y = thumb.spot(card("red-skip"))
        thumb.drag((x, y), (x - 90, y))
        assert thumb.moves == []
        thumb.rest()
        thumb.drag((x, y), thumb.spot(".discards"))
        thumb.phone.see('[aria-busy="false"] .discards[data-face="red-skip"]')
        thumb.rest()
        # A thumb that slips a little meant to tap.
        x, y = thumb.spot(card("red-1"))
        thumb.drag((x, y), (x + 18, y + 6))
        thumb.phone.see('[aria-busy="false"] .discards[data-face="red-1"]')
        assert verbs(thumb) == ["play", "play"]


def test_on_one_phone_no_doubled_tap_or_key_opens_the_next_hand(server, thumb):
    phone = thumb.phone
    code = phone.open().create(way="home.phone")

    def draw_twice(gap):
        thumb.tap_twice('[data-do="move.draw"]', gap)

    def name_a_colour_twice(gap):
        phone.tap_card("wild")
        thumb.tap_twice('.picks [data-color="red"]', gap)

    def press_enter(gap, times=2, held=False):
        phone.button("move.draw").focus()
        thumb.press_enter(times, gap, held)

    for gesture in (
        lambda: draw_twice(0.2),
        lambda: name_a_colour_twice(0.45),
        lambda: press_enter(0.3),
        lambda: press_enter(0.1, times=10, held=True),
    ):
        server.stage(code, hands=["wild blue-2 blue-3", some(3)], discard="red-7", draw=PILE)
        phone.see('[data-curtain="0"]')
        phone.tap("lift")
        phone.see(".hand")
        thumb.rest()
        sent = len(thumb.sent)
        gesture()
        phone.see('[data-curtain="1"]')
        assert [frame["type"] for frame in thumb.sent[sent:]] == ["move"]


def test_back_closes_a_sheet_or_a_picker_before_it_leaves_the_table(server, phone):
    with Table(server, phone, hands=["wild red-1", some(3)], discard="red-7") as table:
        phone.open().tap("home.return", "menu", "rules")
        phone.page.go_back()
        phone.see('[data-sheet="menu"]')
        phone.page.go_back()
        expect(phone.find("dialog")).to_have_count(0)
        phone.tap_card("wild")
        phone.page.go_back()
        expect(phone.find(".picker")).to_have_count(0)
        assert phone.code == table.code

        phone.tap("menu", "close")
        phone.page.go_back()
        phone.see(".home")
