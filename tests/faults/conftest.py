import pytest

from tests.support.needs import need
from tests.support.redis import RedisServer


@pytest.fixture
def redis():
    need("redis-server")
    with RedisServer("--appendonly", "yes", "--appendfsync", "always") as redis:
        yield redis
