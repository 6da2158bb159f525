from contextlib import AsyncExitStack

import pytest

from takkart.store import open_store
from tests.store.waiting import Clock
from tests.support.needs import need
from tests.support.redis import RedisServer


@pytest.fixture
async def connect(tmp_path):
    """Opens stores, and closes them after the test."""
    async with AsyncExitStack() as opened:

        async def connect(url=None):
            store = await open_store(url, tmp_path)
            opened.push_async_callback(store.close)
            return store

        yield connect


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def redis():
    """A Redis of the test's own."""
    need("redis-server")
    with RedisServer("--appendonly", "yes", "--appendfsync", "always") as redis:
        yield redis
