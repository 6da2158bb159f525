"""What the log says of rooms."""

import asyncio
import json
import logging

import pytest

from takkart.cli.closed_rooms import note_closed_rooms
from takkart.cli.logs import JsonFormatter
from takkart.live import room as live_room
from takkart.live.room_log import room_tag
from tests.hosting.owner import Owner
from tests.store.waiting import eventually
from tests.support.client import PATIENCE, Client


@pytest.fixture
def entries(caplog):
    caplog.set_level(logging.INFO, "takkart")
    return lambda: [json.loads(JsonFormatter().format(record)) for record in caplog.records]


async def test_rooms_made_and_closed_are_noted_by_their_tags(serve, entries):
    server = serve("sqlite")
    left, closed = [await Client.create(server.url) for _ in range(2)]
    await left.send("leave")
    await Owner.of(server).do("close", closed.code)
    await asyncio.wait_for(closed.reader, PATIENCE)
    assert [(entry["message"], entry["room"]) for entry in entries()] == [
        (message, room_tag(client.code))
        for message in ("room made", "room closed")
        for client in (left, closed)
    ]


async def test_a_room_that_is_closed_with_nobody_in_it_is_noted_once(server, entries):
    empty, in_use = [await Client.create(server.url) for _ in range(2)]
    await empty.close()
    await eventually(lambda: empty.code not in server.hub.rooms)
    for client in (in_use, empty):
        await Owner.of(server).do("close", client.code)
    await asyncio.wait_for(in_use.reader, PATIENCE)

    def closed():
        server.run(note_closed_rooms(server.hub.store))
        return sorted(entry["room"] for entry in entries() if entry["message"] == "room closed")

    await eventually(lambda: len(closed()) >= 2)
    assert closed() == sorted([room_tag(empty.code), room_tag(in_use.code)])


async def test_a_fault_is_logged_with_its_message_and_its_room(serve, entries, monkeypatch):
    host = await Client.create(serve("sqlite").url)

    def fail(*_):
        raise IndexError("seat 4 does not hold red-7")

    monkeypatch.setattr(live_room, "apply_command", fail)
    assert (await host.send("start"))["code"] == "internal_error"
    (fault,) = (entry for entry in entries() if entry["level"] == "error")
    assert fault["room"] == room_tag(host.code)
    assert fault["exception"].endswith("IndexError: seat 4 does not hold ***")
