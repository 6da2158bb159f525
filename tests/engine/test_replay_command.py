"""`takkart replay`, as a user runs it."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from typer.testing import CliRunner

from takkart.cli import app
from takkart.cli.records.files import read
from takkart.cli.records.narration import REFUSALS, SENTENCES, narrate
from takkart.engine.catalog import GAMES
from takkart.engine.records import MAX_BYTES, Record
from takkart.engine.replay import Replay
from tests.engine.positions import composed, rulings
from tests.engine.random_play import RandomRound

PLAYED = Path(__file__).parents[1] / "fixtures" / "records" / "classic.json"
BLUFF = composed(
    hands="wild-draw4 red-1 blue-5 | green-1 green-2",
    discard="red-7",
    draw="blue-1 blue-2 blue-3 blue-4",
    moves="0 play wild-draw4 color=blue; 1 challenge",
)


def replay(record, *flags):
    return CliRunner().invoke(app, ["replay", "-", *flags], input=json.dumps(record))


def test_the_outcome_as_json():
    result = replay(BLUFF, "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    assert json.loads(result.stdout) == {
        "hands": [
            ["red-1", "blue-5", "blue-1", "blue-2", "blue-3", "blue-4"],
            ["green-1", "green-2"],
        ],
        "top": "wild-draw4",
        "color": "blue",
        "turn": 1,
        "direction": 1,
        "owed": 0,
        "side": None,
        "out": [],
        "winners": [],
        "points": [0, 0],
        "refused": None,
    }


def test_a_round_in_words():
    moves = "0 play blue-5* claim=red-draw2; 1 believe; 0 play red-1"
    record = composed(game="liars", hands="blue-5* red-1 | green-9", moves=moves)
    assert replay(record | {"players": ["Fox", "Owl"], "round": 3}).stdout.splitlines() == [
        "Game: liars, round 3",
        "This is a composed position, not a deal.",
        "",
        "Fox holds blue-5*, red-1.",
        "Owl holds green-9.",
        "",
        "    0  Fox lays a card face down and claims red-draw2. It is a lie: the card is blue-5.",
        "    1  Owl believes it. The claim stands. Owl draws 2 cards.",
        "    2  Fox plays red-1. The round is over.",
        "",
        "Fox holds nothing.",
        "Owl holds green-9, yellow-1, yellow-2.",
        "",
        "Lies that got through:",
        "  Move 1: Fox passed off blue-5 as red-draw2.",
        "",
        "Fox wins.",
        "Points: Fox 12, Owl 0",
    ]


def test_the_seed_is_checked_against_its_hash():
    record = json.loads(PLAYED.read_bytes())
    result = CliRunner().invoke(app, ["replay", str(PLAYED)])
    assert f"The seed matches its hash: {record['seed_hash']}" in result.stdout
    assert "no hash" in replay(record | {"seed_hash": None}).stdout
    forged = replay(record | {"seed": "0" * 64})
    assert (forged.exit_code, forged.stdout) == (2, "")
    assert "seed does not match its hash" in forged.stderr


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_refused_move_is_status_1_with_its_cause(flags):
    result = replay(composed(hands="_ | _", moves="0 draw; 1 play green-1"), *flags)
    assert result.exit_code == 1
    assert (
        result.stderr == "takkart: move 1, '1 play green-1', is refused: the card does not match\n"
    )
    assert ('{"move":1,"code":"no_match"}' if flags else "waits for Seat 1") in result.stdout


@pytest.mark.parametrize(("name", "cause"), [("missing.json", "No such file"), ("", "directory")])
def test_a_file_that_cannot_be_read_is_status_2(tmp_path, name, cause):
    result = CliRunner().invoke(app, ["replay", str(tmp_path / name)])
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("takkart: cannot read")
    assert cause in result.stderr


def test_no_more_than_the_limit_is_read(monkeypatch, tmp_path):
    flood = b" " * (3 * MAX_BYTES)
    (tmp_path / "flood").write_bytes(flood)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(flood)))
    assert len(read("-")) == len(read(str(tmp_path / "flood"))) == MAX_BYTES + 1
    assert sys.stdin.buffer.tell() == MAX_BYTES + 1


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("[bold]{seat}[/] :fox:", "[bold]{seat}[/] :fox:"),
        ("\x1b[2J\x9bFox\nOwl wins", r"\x1b[2J\x9bFox\nOwl wins"),
        ("\u202exoF\ud800", r"\u202exoF\ud800"),
        ("لاک\u200cپشت", "لاک\u200cپشت"),
        ("F" * 9999, "F" * 40 + "..."),
        (" ", "Seat 0"),
        ("Owl", "Owl (seat 0)"),
    ],
    ids=["markup", "escapes", "override", "half-space", "long", "blank", "shared"],
)
def test_a_name_stays_plain_text(name, shown):
    assert f"  {shown} plays wild-draw4" in replay(BLUFF | {"players": [name, "Owl"]}).stdout


def test_an_error_that_quotes_the_file_stays_one_plain_line():
    result = replay(BLUFF | {"options": {"\x1b[2J\n" + "x" * 9999: True}})
    assert result.exit_code == 2
    assert result.stderr.removesuffix("\n").isprintable()
    assert len(result.stderr) < 500


def test_a_terminal_that_has_no_persian_gets_the_whole_story():
    result = subprocess.run(
        [sys.executable, "-m", "takkart", "replay", "-"],
        input=json.dumps(BLUFF | {"players": ["جغد", "Fox"]}).encode(),
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert rb"Fox challenges \u062c\u063a\u062f, rightly." in result.stdout


def test_every_event_and_every_refusal_has_its_words():
    events, codes = set(), set()
    for _, record, _ in rulings():
        run = Replay(msgspec.convert(record, Record))
        events |= {event.type for step in run.run() for event in step}
        codes |= {run.refused.code} if run.refused else set()
    assert (events | {"dealt"}, codes) == (set(SENTENCES), set(REFUSALS))


@pytest.mark.parametrize("game_id", GAMES)
def test_any_round_can_be_told(game_id):
    for number in range(5):
        played = RandomRound(game_id, number)
        for _ in played.turns():
            pass
        story = list(narrate(Replay(played.record)))
        assert story[-1].startswith("Points: Player 0")
        assert "None" not in "".join(story)
