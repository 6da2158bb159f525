"""Every ruling as a position, some moves and what must come of them."""

import json
from pathlib import Path

import msgspec
import pytest

from takkart.engine.records import read_record
from takkart.engine.replay import outcome_of
from tests.engine.positions import rulings


def whole_records():
    for file in sorted(Path(__file__).parent.glob("cases/*.json")):
        for case in json.loads(file.read_bytes()):
            yield f"{file.stem}: {case['name']}", case["record"], case["expect"]


CASES = [pytest.param(*case, id=name) for name, *case in (*whole_records(), *rulings())]


@pytest.mark.parametrize(("record", "expect"), CASES)
def test_case(record, expect):
    outcome = msgspec.to_builtins(outcome_of(read_record(json.dumps(record).encode())))
    refused = outcome["refused"] or {}
    found = outcome | {
        "hands": [sorted(hand) for hand in outcome["hands"]],
        "counts": [len(hand) for hand in outcome["hands"]],
        "refused": refused.get("move"),
        "code": refused.get("code"),
    }
    wanted = {"refused": None} | expect
    if "hands" in wanted:
        wanted["hands"] = [sorted(hand.split()) for hand in wanted["hands"]]
    assert {key: found[key] for key in wanted} == wanted
