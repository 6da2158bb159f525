"""Reading records: old ones for ever, saved in any way, and damaged ones with a clear cause."""

import codecs
import contextlib
import json
from pathlib import Path

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from takkart.cli.records.narration import narrate
from takkart.engine.catalog import GAMES
from takkart.engine.notation import write_move
from takkart.engine.records import (
    MAX_BYTES,
    BadRecord,
    Record,
    journal_head,
    read_journal,
    read_record,
)
from takkart.engine.replay import Replay, outcome_of
from tests.engine.positions import composed
from tests.engine.random_play import by_name, random_move, random_table

FIXTURES = Path(__file__).parents[1] / "fixtures" / "records"
OUTCOMES = json.loads((FIXTURES / "outcomes.json").read_bytes())
PLAYED = {name: json.loads((FIXTURES / f"{name}.json").read_bytes()) for name in OUTCOMES}
COMPOSED = composed(hands="wild red-1 | _", moves="0 play wild color=blue; 1 catch target=0")


def replay_of(record):
    return Replay(read_record(record if isinstance(record, bytes) else json.dumps(record).encode()))


@pytest.mark.parametrize("name", OUTCOMES)
def test_a_played_record_of_format_1_keeps_its_outcome(name):
    outcome = msgspec.to_builtins(replay_of(PLAYED[name]).finish())
    assert outcome | {"hands": [sorted(hand) for hand in outcome["hands"]]} == OUTCOMES[name]


def test_every_game_has_such_a_record():
    assert {record["game"] for record in PLAYED.values()} == set(GAMES)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_record_reads_the_same_however_it_was_saved(encoding, line_end):
    text = json.dumps(PLAYED["haft"], indent=2, ensure_ascii=False).replace("\n", line_end)
    assert read_record(text.encode(encoding)) == msgspec.convert(PLAYED["haft"], Record)


def test_spacing_and_the_order_of_keys_in_a_move_do_not_matter():
    record = composed(game="liars", hands="blue-5* _ | _")
    record["moves"] = [" 0  play\tblue-5* color=green claim=wild-draw4 ", "1 believe\r"]
    assert replay_of(record).finish().color == "green"


def test_a_journal_reads_back_as_its_record():
    record = msgspec.convert(PLAYED["haft"], Record)
    head = journal_head(msgspec.structs.replace(record, moves=[]))
    assert read_journal(head).moves == []
    assert read_journal(head + "".join(f"{move}\n" for move in record.moves)) == record


def test_a_replay_stops_just_before_the_refused_move():
    record = composed(hands="red-1 _ | _", moves="0 play red-1; 0 draw; 1 draw")
    outcome = outcome_of(msgspec.convert(record, Record))
    assert (outcome.refused.move, outcome.turn, len(outcome.hands[1])) == (1, 1, 3)


def test_the_steps_open_every_hand_and_every_lie():
    moves = "0 play blue-5* claim=red-9; 1 believe; 1 play red-1* claim=red-1; 0 believe"
    record = composed(game="liars", hands="blue-5* _ | red-1* _", moves=moves)
    steps = list(replay_of(record).snapshots())
    assert [step.lie for step in steps] == [None, "blue-5", "blue-5", None, None]
    assert [step.top for step in steps] == ["red-3", "red-3", "red-9", "red-9", "red-1"]
    assert steps[0].hands[0] == ["blue-5*", "green-1", "green-2", "green-4"]


def without(record, key):
    return {name: value for name, value in record.items() if name != key}


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (b"", "empty"),
        (codecs.BOM_UTF8 + b"\r\n", "empty"),
        (json.dumps(COMPOSED).encode()[:-9], "not JSON.*line 1"),
        (b'{"game": "\xe9"}', "not text in UTF-8"),
        (b"[" * 200_000, "nested too deeply"),
        (b'{"round": ' + b"9" * 5000 + b"}", "too long a number"),
        (json.dumps(COMPOSED).encode().ljust(MAX_BYTES + 1), "larger than 1 MB"),
        ([COMPOSED], "Expected `object`"),
        (COMPOSED | {"format": 2}, "format is 2"),
        (without(COMPOSED, "format"), "missing.*format"),
        (without(COMPOSED, "moves"), "missing.*moves"),
        (without(COMPOSED, "position"), "needs a position"),
        (COMPOSED | {"game": "poker"}, "game must be one of"),
        (COMPOSED | {"options": {"mercy": 3}}, "mercy must be"),
        (COMPOSED | {"options": {"teams": True}}, "teams needs"),
        (COMPOSED | {"moves": ["0 dance"]}, "move 0, '0 dance'"),
        (COMPOSED | {"moves": ["0 color blue"]}, "color names no card"),
        (COMPOSED | {"moves": ["0 draw", "2 draw"]}, "move 1.*no seat 2"),
        (COMPOSED | {"moves": ["0 play wild color=red color=blue"]}, "key twice"),
        (COMPOSED | {"moves": ["0 catch target=owl"]}, "not a seat"),
        (composed(hands="red-1"), "2 players"),
        (composed(hands="red-1 | pink-1"), "'pink-1' is not a card of classic"),
        (composed(hands="red-1 | "), "need a card"),
        (composed(hands="_ | _", discard=""), "need a card"),
        (composed(hands="_ | _", turn=2), "turn"),
        (composed(hands="_ | _", direction=0), "direction"),
        (composed(hands="_ | _", color="pink"), "color"),
        (composed(hands="_ | _", side="dark"), "no dark side"),
        (composed(hands="_ | _", colour="red"), "unknown field `colour`"),
        (composed(hands="red-1x250 | _"), "more than 250 cards"),
        (COMPOSED | {"moves": ["0 draw"] * 5001}, "more than 5000 moves"),
        (PLAYED["classic"] | {"seed": "0" * 64}, "does not match its hash"),
        (PLAYED["classic"] | {"seed": "abc"}, "seed"),
        (PLAYED["classic"] | {"dealer": 9}, "dealer"),
        (PLAYED["classic"] | {"players": ["Owl"] * 11}, "10 players at most"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_record_is_refused_with_its_cause(record, cause):
    with pytest.raises(BadRecord, match=cause):
        replay_of(record)


def test_a_record_of_exactly_the_limit_is_read():
    assert replay_of(json.dumps(COMPOSED).encode().ljust(MAX_BYTES)).finish().refused is None


# Fuzzing: whatever is read either replays and can be told, or is a BadRecord.

fuzz = settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
SAMPLES = [COMPOSED, *(record | {"moves": record["moves"][:12]} for record in PLAYED.values())]
WORDS = sorted(
    {word for record in PLAYED.values() for line in record["moves"] for word in line.split()}
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=4,
)
lines = st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join)


def tell(record):
    with contextlib.suppress(BadRecord):
        story = "\n".join(narrate(replay_of(record)))
        assert "\x1b" not in story
        story.encode()


def places(node):
    """Every (container, key) in a JSON document."""
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@fuzz
@given(st.sampled_from(SAMPLES), st.data())
def test_any_value_in_any_place(sample, data):
    record = json.loads(json.dumps(sample))
    node, key = data.draw(st.sampled_from(list(places(record))))
    node[key] = data.draw(values | lines)
    tell(record)


@fuzz
@given(st.sampled_from(SAMPLES), st.integers(0, 600), st.integers(0, 4), st.binary(max_size=4))
def test_any_bytes_in_any_place(sample, at, cut, pasted):
    saved = json.dumps(sample).encode()
    tell(saved[:at] + pasted + saved[at + cut :])


@fuzz
@given(st.sampled_from(list(GAMES)), st.randoms(use_true_random=True))
def test_any_position_can_be_played_on(game, rng):
    rules, players = random_table(game, rng)
    deck = rules.deck(players)

    def cards(least):
        return " ".join(rng.choices(deck, k=rng.choice([least, 1, 2, 3, 16])))

    record = composed(
        game=game,
        options=rules.chosen,
        hands="|".join(cards(1) for _ in range(players)),
        discard=cards(1),
        draw=cards(0),
    )
    table = replay_of(record).game
    for _ in range(30):
        if table.is_over:
            break
        seat, move = random_move(table, rng)
        record["moves"].append(write_move(table, seat, move))
        table.apply(seat, move)
    again = replay_of(record)
    assert again.finish().refused is None
    assert by_name(again.game) == by_name(table)
