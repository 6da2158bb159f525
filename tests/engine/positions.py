"""Composed records in short, as the files in `rulings/` and the tests write them.

`hands` are parted by `|` and `moves` by `;`. `_` stands for the `filler` cards, and `red-1x3` for
three of a card. Whatever a case leaves out comes from its file's `defaults`.
"""

import re
import tomllib
from pathlib import Path

import msgspec

from takkart.engine.records import Record
from takkart.engine.replay import Replay

DEFAULTS = {
    "game": "classic",
    "options": {},
    "filler": "green-1 green-2 green-4",
    "discard": "red-3",
    "draw": "yellow-1 yellow-2 yellow-4 yellow-5 yellow-6 yellow-8 yellow-9x20",
    "moves": "",
}


def hands_of(text, filler):
    return [cards_of(hand.replace("_", filler)) for hand in text.split("|")]


def cards_of(text):
    return re.sub(r"(\S+)x(\d+)", lambda run: f"{run[1]} " * int(run[2]), text).strip()


def composed(**case):
    position = DEFAULTS | case
    game, options, moves, filler = map(position.pop, ("game", "options", "moves", "filler"))
    position["hands"] = hands_of(position["hands"], filler)
    for pile in ("discard", "draw"):
        position[pile] = cards_of(position[pile])
    lines = [move.strip() for move in moves.split(";") if move]
    return {"format": 1, "game": game, "options": options, "position": position, "moves": lines}


def played(**case):
    """The round after the case's moves, and all the events that they made."""
    replay = Replay(msgspec.convert(composed(**case), Record))
    events = [event for step in replay.run() for event in step]
    assert replay.refused is None
    return replay.game, events


def rulings():
    """`expect.refused` is the code with which the last move is refused, and "none" is null."""
    for file in sorted(Path(__file__).parent.glob("rulings/*.toml")):
        cases = tomllib.loads(file.read_text(encoding="utf-8"))
        defaults = DEFAULTS | cases.pop("defaults", {})
        for name, case in cases.items():
            expect = {key: None if it == "none" else it for key, it in case.pop("expect").items()}
            options = defaults["options"] | case.get("options", {})
            record = composed(**defaults | case | {"options": options})
            if "hands" in expect:
                expect["hands"] = hands_of(expect["hands"], defaults["filler"])
            if "refused" in expect:
                expect["code"], expect["refused"] = expect["refused"], len(record["moves"]) - 1
            yield f"{file.stem}: {name}", record, expect
