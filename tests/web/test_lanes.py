"""Lanes and heavy work, on a clock that moves only as the test says."""

import asyncio

import pytest

from takkart.refusal import Refusal
from takkart.store.sqlite.store import SqliteStore
from takkart.web.limits import heavy
from takkart.web.limits.budgets import Budget, Budgets
from takkart.web.limits.lanes import BURST_SECONDS, SHARE, Lane
from tests.store.waiting import Clock, eventually

COST = 0.0005
BUDGET = Budget("steps", 1000)


async def let_the_loop_turn(times=50):
    for _ in range(times):
        await asyncio.sleep(0)


async def test_past_its_burst_an_address_gets_its_share_and_another_is_not_held_up():
    clock, done = Clock(), []
    greedy, other = Lane(clock), Lane(clock)

    async def work(name):
        clock.now += COST
        done.append(name)

    flood = [asyncio.create_task(greedy.run(work(n))) for n in range(500)]
    await let_the_loop_turn()
    assert len(done) <= BURST_SECONDS / (1 - SHARE) / COST + 1
    await other.run(work("other"))
    assert done.pop() == "other"

    began, before = clock.now, len(done)
    while len(done) < 40:
        clock.now += 0.002
        await asyncio.sleep(0.002)
    assert (len(done) - before - 1) * COST <= SHARE * (clock.now - began)
    assert done == list(range(len(done)))
    for task in flood:
        task.cancel()
    await asyncio.wait(flood)
    clock.now += 1
    await eventually(greedy.is_free)


async def test_long_work_waits_wherever_it_yields():
    clock, steps = Clock(), []

    async def work():
        while True:
            clock.now += COST
            steps.append(1)
            await asyncio.sleep(0)

    task = asyncio.create_task(Lane(clock).run(work()))
    await let_the_loop_turn()
    assert 1 < len(steps) < 10
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task


async def test_results_errors_and_time_outs_pass_through():
    async def work(error):
        with pytest.raises(TimeoutError):
            async with asyncio.timeout(0):
                await asyncio.Event().wait()
        if error:
            raise error
        return "result"

    assert await Lane().run(work(None)) == "result"
    with pytest.raises(KeyError):
        await Lane().run(work(KeyError()))


class Asker:
    def __init__(self, address):
        self.scope, self.has_gone = {"client": (address, 1)}, False

    async def is_disconnected(self):
        return self.has_gone


@pytest.fixture
async def run(tmp_path, monkeypatch):
    monkeypatch.setattr(heavy, "SLICE_SECONDS", 0.00001)
    store = await SqliteStore.open(tmp_path)
    yield heavy.Heavy(Budgets(store, enabled=True)).run
    await store.close()


def counting(log, name, steps):
    for _ in range(steps):
        log.append(name)
        yield
    return name


async def test_heavy_work_is_refused_by_its_cost_before_any_of_it_is_done(run):
    log, asker = [], Asker("home")
    for _ in range(5):
        assert await run(asker, BUDGET, 10, counting(log, "cheap", 1)) == "cheap"
    await run(asker, BUDGET, 2000, counting(log, "dear", 1))
    with pytest.raises(Refusal, match="rate limited"):
        await run(asker, BUDGET, 10, counting(log, "refused", 1))
    await run(Asker("next door"), BUDGET, 10, counting(log, "other", 1))
    assert log == ["cheap"] * 5 + ["dear", "other"]


async def test_an_address_does_one_thing_at_a_time_beside_the_others_until_it_goes(run):
    log, greedy = [], Asker("home")
    endless = [
        asyncio.create_task(run(greedy, BUDGET, 1, counting(log, n, 10**12))) for n in range(9)
    ]
    assert await run(Asker("next door"), BUDGET, 1, counting(log, "other", 500)) == "other"
    greedy.has_gone = True
    await asyncio.gather(*endless, return_exceptions=True)
    assert set(log) == {0, "other"}
