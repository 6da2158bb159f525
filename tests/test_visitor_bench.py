"""The one-visitor benchmark still runs, and tries everything. Nothing here looks at a time."""

from bench import kept
from bench.visitor import costly_rooms, run
from bench.visitor.inputs import all_inputs
from takkart.rooms.commands import HANDLERS


def test_every_command_and_route_is_an_input():
    names = set(all_inputs())
    assert {f"command {kind.__struct_config__.tag}" for kind in HANDLERS} <= names
    assert {"POST /api/rooms/{code}/transfers", "GET /api/rooms/{code}/rounds/{n}/review"} <= names


async def test_the_tables_play_beside_the_visitor(monkeypatch):
    monkeypatch.setattr(costly_rooms, "LENGTHS", (20, 10))
    monkeypatch.setattr(kept, "MATCHES", 5)
    name = "requests back to back, unread, on one connection"
    alone, beside = [row async for row in run.run(True, [name], tables=2, seconds=1)]
    assert (alone.answers, beside.answers) == ({}, {"opened": 1})
    assert beside.moves >= 2
