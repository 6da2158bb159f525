"""A player always knows what happened, and what to do."""

import json

import pytest
from playwright.sync_api import expect

from takkart.web.common import assets
from tests.browser.phone import play_to_a_winner
from tests.browser.rivals import Table
from tests.browser.scenes import MINE, every_moment
from tests.browser.tables import PILE, sit, some, words
from tests.browser.wire import Wire

SAID = words("en")
FLIP_PILE = "blue-1/teal-4 green-2/teal-9 " * 20

# Notes each moment as it comes on show: its picture, and the notes that sound with it.
WATCH = """window.shown = [];
let notes = [], last;
Object.defineProperty(AudioContext.prototype, 'state', {value: 'running'});
const setValue = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (value, at) {
  if (value > 20) notes.push(Math.round(value));
  return setValue.call(this, value, at);
};
new MutationObserver(() => {
  const moment = document.querySelector('.moment');
  if (!moment || moment === last) return;
  last = moment;
  const drawings = [...moment.querySelectorAll('use')].map((use) => use.getAttribute('href'));
  shown.push({
    kind: moment.dataset.moment,
    text: [...moment.querySelectorAll('p, b, bdo')].map((part) => part.textContent),
    cards: [...moment.querySelectorAll('.verdict .card')].map((card) => card.dataset.color),
    picture: [...new Set(drawings)].join() + moment.textContent + drawings.length,
    notes: notes.splice(0).join(),
    moves: document.getAnimations().some(({effect}) => effect.target.closest('.moment, .discards')),
  });
}).observe(document, {childList: true, subtree: true});"""


def watching(phone):
    phone.page.add_init_script(WATCH)
    return phone


def wait_for(phone, kind):
    """The next moment of this kind. It takes the notes up to it."""
    return phone.page.evaluate(
        """async (kind) => {
          for (let tries = 0; tries < 3000; tries++) {
            const at = shown.findIndex((moment) => moment.kind === kind);
            if (at >= 0) return shown.splice(0, at + 1).pop();
            await new Promise((done) => setTimeout(done, 10));
          }
          throw new Error(`no ${kind} among ${shown.map((moment) => moment.kind)}`);
        }""",
        kind,
    )


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_each_moment_has_a_picture_and_a_sound_of_its_own(server, new_phone, motion):
    phone = watching(new_phone(reduced_motion=motion))
    seen = {kind: wait_for(phone, kind) for kind in every_moment(server, phone)}
    assert len({moment["picture"] for moment in seen.values()}) == len(seen) == 16
    assert len({moment["notes"] for moment in seen.values()} - {""}) == len(seen)
    assert {moment["moves"] for moment in seen.values()} == {motion != "reduce"}


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_fly_unless_less_motion_is_asked_for(server, new_phone, motion):
    phone = watching(new_phone(reduced_motion=motion))
    phone.page.add_init_script(
        """const animate = Element.prototype.animate;
        window.flights = 0;
        Element.prototype.animate = function (...how) {
          flights++;
          return animate.apply(this, how);
        }"""
    )
    sit(server, phone, hands=["red-1 red-2 red-3", some(3)], discard="red-7", draw=some(9))
    phone.tap_card("red-1")
    expect(phone.find('[data-seat="1"] .count')).to_have_text("4")
    wait_for(phone, "draw")  # The count changes at once, and the picture waits for its turn.
    assert phone.page.evaluate("flights") == (0 if motion == "reduce" else 2)


def test_every_event_of_the_protocol_has_a_way_of_being_shown():
    """The type check holds the same; this says so without Node.js."""
    top = assets.folder()
    source = (top / "src/features/felt/moments.tsx").read_text("utf-8")
    table = source[source.index("const SHOWN_AS") :].partition("\n};")[0]
    kinds = json.loads((top.parent / "docs/reference/socket.schema.json").read_text("utf-8"))[
        "$defs"
    ]
    events = [kinds[one["$ref"].rpartition("/")[2]] for one in kinds["AnyEvent"]["anyOf"]]
    names = [event["properties"]["type"]["enum"][0] for event in events]
    assert len(names) > 30
    assert [
        name for name in names if f"\n  {name}:" not in table and f"\n  {name}(" not in table
    ] == []


def lie(table, face, claim):
    table.seats[1].play(face, claim=claim)
    table.seats[2].move("challenge")


def bluff(table):
    table.seats[1].play("wild-draw4", color="blue")
    table.seats[2].move("challenge")


def offer(table):
    table.seats[1].play("wild-challenge", color="green")
    table.seats[0].see('[data-ask="offer"]')
    table.seats[0].tap_card("blue-1")
    table.seats[2].move("offer", "blue-2")
    table.seats[0].see('[data-ask="inspect"]')
    table.seats[1].move("challenge", target=2)


FLIP_HAND = "blue-1/teal-1 blue-2/teal-2"
CHALLENGES = {
    "a lie": (
        {"game": "liars", "hands": [MINE, "green-4* red-1", MINE]},
        lambda table: lie(table, "green-4", "red-skip"),
        (["Real", "Claim", "A lie!", "+1"], ["green", "red"]),
    ),
    "a true claim": (
        {"game": "liars", "hands": [MINE, "red-4* red-1", MINE]},
        lambda table: lie(table, "red-4", "red-4"),
        (["Real", "Claim", "True!", "+1"], ["red", "red"]),
    ),
    "an offer": (
        {"game": "liars", "hands": [MINE, "wild-challenge red-1", MINE]},
        offer,
        (["Real", "Claim", "A lie!", "+1"], ["blue", "green"]),
    ),
    "an honest wild": (
        {"hands": [MINE, "wild-draw4 green-1", MINE]},
        bluff,
        (["No red", "Played", "No bluff!", "+6"], ["red", "wild"]),
    ),
    "a bluff in Flip": (
        {
            "game": "flip",
            "hands": [FLIP_HAND, "wild-draw4/pink-1 red-1/pink-2", FLIP_HAND],
            "discard": "red-5/teal-5",
            "draw": FLIP_PILE,
        },
        bluff,
        (["Had red", "Played", "A bluff!", "+2"], ["red", "wild"]),
    ),
}


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_every_kind_of_verdict_is_on_every_screen(server, new_phone, motion):
    phone = watching(new_phone(reduced_motion=motion))
    tv = watching(new_phone(size=(1280, 720), reduced_motion=motion))
    for name, (position, challenge, verdict) in CHALLENGES.items():
        with Table(server, phone, turn=1, **{"discard": "red-5"} | position) as table:
            table.watch(tv)
            challenge(table)
            for screen in (phone, tv):
                shown = wait_for(screen, "verdict")
                assert (shown["text"], shown["cards"]) == verdict, name


def test_a_verdict_is_not_lost_among_quick_moves(server, phone):
    hands = [MINE, "green-4* red-1 red-1", "red-skip red-skip red-skip red-1"]
    with Table(
        server, watching(phone), game="liars", hands=hands, discard="red-5", turn=1
    ) as table:
        lie(table, "green-4", "red-2")
        table.stage(hands=[MINE, "red-4* red-1", MINE], discard="red-5", turn=1)
        lie(table, "red-4", "red-4")
        table.seats[2].move("draw")
        assert [wait_for(phone, "verdict")["text"][2] for _ in range(2)] == ["A lie!", "True!"]


def test_an_error_fades_and_the_instruction_stays(server, phone):
    wire = Wire(phone)
    with Table(
        server, phone, hands=["red-1 red-2", "red-3 red-4"], discard="red-5", turn=1
    ) as table:
        table.seats[1].play("red-3")
        wire.to_server = False
        phone.tap("move.catch")
        wire.refuse("illegal_move")
        expect(phone.find(".refusal")).to_have_text(SAID["error.stale"])
        expect(phone.find(".prompt")).to_have_text("Your turn: play red, or any 3")
        expect(phone.find(".refusal")).to_be_empty()


def test_the_prompt_names_every_choice(server, phone):
    options = {"stacking": "same", "jump_in": True}
    hands = ["wild-draw4 green-2", "wild-draw4 red-1 red-2"]
    with Table(server, phone, options=options, hands=hands, discard="red-5", turn=1) as table:
        table.seats[1].play("wild-draw4", color="blue")
        expect(phone.find(".prompt")).to_have_text(
            "Draw 4, pass it on with a card, or challenge if you think Dara had red"
        )
        table.stage(hands=["red-5 green-2", MINE], discard="red-5", turn=1)
        expect(phone.find(".prompt")).to_have_text(
            "Dara's turn, but you can jump in with your red 5"
        )


def test_a_call_looks_different_from_none_and_is_not_urged_during_a_debt(server, phone):
    hands = ["red-1 green-2", "wild-draw4 red-1"]
    with Table(server, phone, hands=hands, discard="red-5", turn=1) as table:
        table.seats[1].play("wild-draw4", color="red")
        expect(phone.find(".seats .badge:not([data-called])")).to_have_text("UNO?")
        phone.see('[data-do="move.uno"]:not([data-urged])')
        table.seats[1].move("uno")
        expect(phone.find(".seats .badge[data-called]")).to_have_text("UNO")
        table.stage(hands=hands, discard="red-5")
        phone.see('[data-do="move.uno"][data-urged]')


def test_a_knocked_out_player_is_told_why_for_the_rest_of_the_round(server, phone):
    hands = [some(24), MINE, MINE]
    with Table(server, phone, game="nomercy", hands=hands, discard="red-5"):
        phone.tap("move.draw")
        for _ in range(2):
            expect(phone.find(".onlooker")).to_have_text(
                "You are out of this roundYour hand reached 25 cards."
            )
            phone.page.reload()


def test_a_claim_that_runs_out_of_time_says_so(server, phone):
    with Table(server, phone, game="liars", hands=["red-4* red-1", MINE], discard="red-5"):
        phone.tap_card("red-4")
        phone.see(".countdown")
        server.skip(7)
        phone.tap("menu", "log")
        expect(phone.find("dialog")).to_contain_text("Dara's time to doubt ran out")
        expect(phone.find("dialog")).not_to_contain_text("believed")


@pytest.mark.parametrize("hints", [True, False])
def test_a_card_just_drawn_is_marked(server, phone, hints):
    with Table(
        server, phone, options={"hints": hints}, hands=[MINE, MINE], discard="red-5", draw="red-9"
    ):
        phone.tap("move.draw")
        for _ in range(2):
            expect(phone.find(".hand [data-new]")).to_have_attribute("data-face", "red-9")
            phone.page.reload()


def test_a_loser_hears_no_winners_tune(server, new_phone):
    winner, loser = watching(new_phone()), watching(new_phone())
    with Table(server, winner, loser, hands=["red-1", MINE], discard="red-5"):
        loser.tap("menu", "close")
        winner.tap_card("red-1")
        won, lost = (wait_for(phone, "last_card")["notes"].split(",") for phone in (winner, loser))
        assert int(won[-1]) > int(won[-2])
        assert int(lost[-1]) < int(lost[-2])


def test_large_view_is_kept_and_speaks_only_of_turns(server, phone):
    phone.page.add_init_script(
        """window.said = [];
        speechSynthesis.getVoices = () => [
          {lang: 'en-US', localService: false, name: 'far'}, {lang: 'en-GB', localService: true}];
        window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
        speechSynthesis.speak = ({text, voice}) => said.push(`${voice.lang} ${text}`);"""
    )
    with Table(server, phone, hands=[MINE, "red-1 red-2 red-3"], discard="red-5", turn=1) as table:
        phone.tap("menu", "large", "close")
        phone.page.reload()
        phone.see("[data-large] .hand[data-tiles]")
        table.seats[1].play("red-1")
        phone.see(".table[data-asked]")
        assert phone.page.evaluate("said") == [
            "en-GB Dara's turn",
            "en-GB Your turn. The top card is red 1.",
        ]


def test_cards_have_persian_numerals_on_a_persian_page_unless_asked_not_to(server, new_phone):
    phone = new_phone(language="fa")
    with Table(server, phone, hands=[MINE, MINE], discard="red-5"):
        expect(phone.find('.discards use[href="#i-p5"]')).to_have_count(2)
        phone.tap("menu", "numerals", "close")
        expect(phone.find('.discards use[href="#i-g5"]')).to_have_count(2)


def test_a_replay_stays_open_after_a_deal_until_its_reader_is_needed(server, new_phone):
    host, reader = new_phone(), new_phone()
    code = sit(server, host, reader, options={"hand_size": 3, "turn_seconds": 0})
    host.start()
    play_to_a_winner(host, reader)
    reader.tap("menu", "replay")
    reader.see('[data-sheet="replay"] .felt')
    server.stage(code, hands=["red-1 red-2 red-3", MINE], discard="red-5", draw=PILE)
    reader.see(".table")
    reader.see('[data-sheet="replay"]')
    host.tap_card("red-1")
    expect(reader.find("dialog")).to_have_count(0)
