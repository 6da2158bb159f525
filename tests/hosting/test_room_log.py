"""What the log says of rooms."""

import asyncio
import json
import logging

import pytest

from takkart.cli.serve.logs import JsonFormatter
from takkart.live import room as live_room
from tests.hosting.owner import Owner
from tests.support.client import PATIENCE, Client


@pytest.fixture
def entries(caplog):
    caplog.set_level(logging.INFO, "takkart")
    return lambda: [json.loads(JsonFormatter().format(record)) for record in caplog.records]


async def tag_of(server, code):
    return (await Owner.of(server).rooms())[code]["tag"]


async def test_rooms_made_and_closed_are_noted_by_their_tags(serve, entries):
    server = serve("sqlite")
    left, closed = [await Client.create(server.url) for _ in range(2)]
    tags = [await tag_of(server, client.code) for client in (left, closed)]
    await left.send("leave")
    await Owner.of(server).do("close", closed.code)
    await asyncio.wait_for(closed.reader, PATIENCE)
    assert [(entry["message"], entry["room"]) for entry in entries()] == [
        (message, tag) for message in ("room made", "room closed") for tag in tags
    ]


async def test_a_tag_is_that_of_takkart_rooms_and_tells_nothing_without_the_store(serve, entries):
    codes, tags = set(), set()
    for store in ("sqlite", "redis"):
        server = serve(store)
        code = (await Client.create(server.url)).code
        assert entries()[-1]["room"] == await tag_of(server, code)
        codes.add(code), tags.add(entries()[-1]["room"])
    assert (len(codes), len(tags)) == (1, 2)


async def test_a_fault_is_logged_with_its_message_and_its_room(serve, entries, monkeypatch):
    server = serve("sqlite")
    host = await Client.create(server.url)

    def fail(*_):
        raise IndexError("seat 4 does not hold red-7")

    monkeypatch.setattr(live_room, "apply_command", fail)
    assert (await host.send("start"))["code"] == "internal_error"
    (fault,) = (entry for entry in entries() if entry["level"] == "error")
    assert fault["room"] == await tag_of(server, host.code)
    assert fault["exception"].endswith("IndexError: seat 4 does not hold ***")
