"""A round's steps are limited by what they cost."""

import httpx

from bench.visitor import costly_rooms
from takkart.store import open_store
from takkart.web.api import steps
from takkart.web.limits.budgets import Budget
from tests.support.staged import Staged


async def test_short_rounds_are_many_and_long_ones_few(monkeypatch):
    monkeypatch.setattr(costly_rooms, "LENGTHS", (1000, 3))
    monkeypatch.setattr(steps, "REPLAYED_MOVES", Budget("replayed moves", 10_000))
    with Staged(rate_limits=True) as server:
        store = await open_store(None, server.settings.data_dir, "write")
        ticket = await costly_rooms.with_long_rounds(store)
        await store.close()
        member = {"authorization": f"Bearer {ticket.token}"}
        with httpx.Client(base_url=server.url, headers=member, trust_env=False) as http:

            def get(number, coding="gzip"):
                path = f"/api/rooms/{ticket.code}/rounds/{number}/steps"
                return http.get(path, headers={"accept-encoding": coding})

            assert {get(2).status_code for _ in range(70)} == {200}
            packed, plain = get(1), get(1, "gzip;q=0")
            assert [get(1).status_code for _ in range(2)] == [200, 429]

    assert (packed.headers["content-encoding"], plain.headers.get("content-encoding")) == (
        "gzip",
        None,
    )
    assert packed.content == plain.content
    assert len(plain.json()["steps"]) == 1 + 1000 + 1
