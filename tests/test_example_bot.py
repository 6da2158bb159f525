"""examples/bot.py, run as its reader would run it, against a real server."""

import asyncio
import json
import runpy
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from takkart.engine.catalog import GAMES
from tests.support.client import Client
from tests.support.process import PATIENCE
from tests.support.servers import Server, clean_environment

BOT = Path(__file__).parents[1] / "examples/bot.py"
LINKS = [
    "http://{host}/r/{code}",
    "http://{host}/r/{code}/?lang=de",
    " <HTTP://{host}/r/{code}?utm_source=chat> ",
    "Come and play: http://{host}/r/{code}#top",
    "{host}/r/{code}",
]


@pytest.fixture(scope="module")
def server():
    with Server(env={"TAKKART_RATE_LIMITS": "false"}) as running:
        yield running


@contextmanager
def bot(*arguments):
    environment = clean_environment() | {"no_proxy": "*"}
    command = [sys.executable, BOT, *arguments]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


async def deal_with_bot(host):
    await host.until(lambda: [p["online"] for p in host.room["players"]] == [True, True], PATIENCE)
    await host.do("start")
    return host.room["players"][1]


@pytest.mark.parametrize(("game", "link"), list(zip(GAMES, LINKS, strict=True)))
async def test_it_joins_by_a_pasted_link_and_plays_a_round_to_its_end(server, game, link):
    host = await Client.create(server.url, game=game, options={"turn_seconds": 0})
    with bot(link.format(host=f"127.0.0.1:{server.port}", code=host.code), "ربات") as process:
        guest = await deal_with_bot(host)
        await host.play()
        assert guest["name"] == "ربات" and host.table["winners"] and process.poll() is None
        assert not {"timed_out", "stand_in"} & {event["type"] for event in host.events}
        moves = (await host.record(1)).json()["moves"]
        assert any(move.startswith(f"{guest['seat']} ") for move in moves)
    await host.close()


async def test_it_plays_on_after_a_pause_and_ends_when_it_is_removed(server):
    host = await Client.create(server.url, options={"turn_seconds": 0})
    with bot(f"{server.url}/r/{host.code}") as process:
        guest = await deal_with_bot(host)
        for paused in (True, False):
            await host.do("pause", paused=paused)
        await host.play()
        await host.do("remove", player=guest["id"])
        said = await asyncio.to_thread(process.stderr.read)
        assert "4003" in said and "Traceback" not in said
    await host.close()


@pytest.mark.parametrize(
    ("link", "told"), [("482913", "a room's link"), ("{url}/r/000000", "room_not_found")]
)
def test_it_says_why_it_cannot_join(server, link, told):
    with bot(link.format(url=server.url)) as process:
        said = process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 1 and told in said and "Traceback" not in said


@pytest.mark.parametrize("tail", ["#key=a-B_9", "/?key=a-B_9", "?from=chat&key=a-B_9#top"])
def test_it_keeps_https_a_path_and_the_key_of_a_link(monkeypatch, tail):
    def refuse(request, timeout):
        raise ConnectionRefusedError(request.full_url, json.loads(request.data)["key"])

    monkeypatch.setattr("urllib.request.urlopen", refuse)
    with pytest.raises(ConnectionRefusedError) as asked:
        runpy.run_path(BOT)["play"](f"https://cards.test/play/r/482913{tail}")
    assert asked.value.args == ("https://cards.test/play/api/rooms/482913/players", "a-B_9")
