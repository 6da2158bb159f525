"""A serving process collects garbage by time, even if the number of objects never grows."""

import asyncio
import gc
import weakref

import pytest

from takkart.cli.serve import garbage
from takkart.cli.serve.workers import serving_app
from takkart.settings import Settings
from tests.store.waiting import eventually


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def serving(tmp_path, monkeypatch):
    monkeypatch.setenv("TAKKART_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("TAKKART_REDIS_URL", raising=False)
    monkeypatch.setattr(garbage, "YOUNG_SECONDS", 0.01)
    app, thresholds = serving_app(Settings(), "127.0.0.1"), gc.get_threshold()
    gc.disable()
    yield app.router.lifespan_context(app)
    gc.set_threshold(*thresholds)
    gc.enable()


def old_garbage():
    cycle = Cycle()
    gc.collect()
    return weakref.ref(cycle)


async def test_young_garbage_is_collected_with_no_walk_over_old_objects(serving):
    async with serving:
        old, young = old_garbage(), weakref.ref(Cycle())
        await eventually(lambda: young() is None)
        assert old() is not None


async def test_old_garbage_is_collected_in_the_end(serving, monkeypatch):
    monkeypatch.setattr(garbage, "FULL_SECONDS", 0.05)
    async with serving:
        old = old_garbage()
        assert old() is not None
        await eventually(lambda: old() is None)


async def test_a_busy_process_puts_a_full_collection_off_until_it_is_quiet(serving, monkeypatch):
    monkeypatch.setattr(garbage, "FULL_SECONDS", 0.02)
    async with serving, asyncio.TaskGroup() as sockets:
        closed = asyncio.Event()
        for _ in range(garbage.QUIET_TASKS):
            sockets.create_task(closed.wait())
        old = old_garbage()
        for _ in range(6):  # Three times the wait for a full one.
            young = weakref.ref(Cycle())
            await eventually(lambda young=young: young() is None)
        was_kept = old() is not None
        closed.set()
        await eventually(lambda: old() is None)
    assert was_kept
