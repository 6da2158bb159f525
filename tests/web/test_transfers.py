"""Over real sockets and on both stores: transfers, history, and what a lost token is told."""

import logging

import pytest
import segno

from takkart.web.limits.by_address import JOINS_A_MINUTE, SEAT_REQUESTS_A_MINUTE
from tests.support.client import Client, request, seat_table
from tests.support.staged import Staged


@pytest.fixture(scope="module", params=["sqlite", "redis"])
def url(request):
    redis_url = request.getfixturevalue("redis_url") if request.param == "redis" else None
    with Staged(redis_url=redis_url) as server:
        yield server.url


def offer(client, token=None):
    headers = {"Authorization": f"Bearer {token or client.token}"}
    return request("POST", f"{client.url}/api/rooms/{client.code}/transfers", headers=headers)


def join(client, **body):
    return request("POST", f"{client.url}/api/rooms/{client.code}/players", json=body)


async def test_a_transfer_moves_a_hand_and_its_history_once_and_is_in_no_log(url, caplog):
    caplog.set_level(logging.DEBUG, "takkart")
    caplog.set_level(logging.DEBUG, "uvicorn")
    ann, bob = await seat_table(url)
    for number in range(7):
        await ann.do("pause", paused=number % 2 == 0)
    await bob.do("say", text="سلام")
    answer = await offer(bob)
    made = answer.json()
    assert (answer.status_code, answer.headers["cache-control"]) == (201, "no-store")
    assert made["url"].endswith(f"/r/{bob.code}#transfer={made['transfer']}")
    code = segno.make(made["url"], error="m", micro=False, mask=2)
    assert [bytearray(map(int, row)) for row in made["qr"]] == list(code.matrix)

    tablet = await Client.join(url, bob.code, transfer=made["transfer"])
    await bob.reader
    assert (bob.close_code, bob.socket.close_reason) == (4003, "seat_moved")
    assert (tablet.player, tablet.me["hand"]) == (bob.player, bob.me["hand"])
    assert tablet.frames[0]["history"][3:] == bob.events
    for refused in (await join(bob, transfer=made["transfer"]), await offer(bob)):
        assert (refused.status_code, refused.json()["code"]) == (401, "bad_token")
    assert made["transfer"] not in caplog.text
    for client in (ann, tablet):
        await client.close()


async def test_a_removed_token_is_a_bad_token_and_the_close_says_why(url):
    ann, bob = await seat_table(url)
    await bob.close()
    await ann.do("remove", player=bob.player)
    with pytest.raises(ConnectionError):
        await bob.connect()
    assert (bob.frames[-1]["code"], bob.socket.close_reason) == ("bad_token", "removed")
    await ann.close()


async def test_one_address_can_join_and_ask_only_so_often_in_one_room(monkeypatch):
    assert JOINS_A_MINUTE > 60
    monkeypatch.setattr("takkart.web.limits.by_address.JOINS_A_MINUTE", 3)
    with Staged(rate_limits=True) as server:
        ann, other = await Client.create(server.url), await Client.create(server.url)
        joins = [(await join(ann, watch=True)).status_code for _ in range(4)]
        assert joins == [201, 201, 201, 429] and (await join(other)).status_code == 201
        asks = [await join(ann, reclaim="p99") for _ in range(SEAT_REQUESTS_A_MINUTE + 1)]
        assert [ask.json()["code"] for ask in asks[-2:]] == ["player_not_found", "rate_limited"]
        for client in (ann, other):
            await client.close()
