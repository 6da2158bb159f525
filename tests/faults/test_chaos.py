"""The chaos run of `bench/chaos`, with each kind of fault once."""

import pytest

from bench.chaos.audit import compare
from bench.chaos.run import run
from bench.chaos.standings import Counted, audit_standings
from takkart.engine.notation import parse_line
from tests.support.needs import need


async def test_no_move_is_lost_or_doubled_and_no_table_is_stuck():
    need("redis-server")
    report = await run(faults=9, seed=1)
    assert report.problems == []
    assert len(report.faults) == 9
    assert len(+report.rounds) == 5


@pytest.mark.parametrize(
    ("recorded", "complaint"),
    [
        ("play red-1, believe, uno", None),
        ("believe, play red-1*, believe, believe, uno", None),
        ("play red-1, believe", "is not in the record"),
        ("play red-1, uno", "the record has"),
        ("play red-2, believe, uno", "the record has"),
        ("play red-1, believe, uno, uno", "where nothing was acknowledged"),
    ],
)
def test_the_audit_sees_a_lost_changed_or_doubled_move(recorded, complaint):
    made = [("play", "red-1"), ("believe", None), ("uno", None)]
    lines = [parse_line(f"0 {text}") for text in recorded.split(", ")]
    problem = compare([{"do": do, "face": face} for do, face in made], lines)
    assert complaint in problem if complaint else problem is None


@pytest.mark.parametrize(("times", "problems"), [(0, 3), (1, 0), (2, 3)])
def test_the_audit_sees_a_lost_or_doubled_match(times, problems):
    players = [{"name": "Ann", "won": True}, {"name": "Bob", "won": False}]
    standings = {
        "played": times,
        "players": [{"name": "Ann", "played": times, "won": times}],
        "matches": [{"last_round": 1, "players": players}] * times,
    }
    counted = [Counted(1, frozenset({"Ann", "Bob"}), frozenset({"Ann"}))]
    assert len(list(audit_standings(standings, counted))) == problems
