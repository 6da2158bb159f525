from contextlib import ExitStack

import pytest

from tests.support.needs import need
from tests.support.redis import RedisServer
from tests.support.staged import Staged


@pytest.fixture
def serve():
    """Starts servers, each on a store of its own: `serve("redis")` or `serve("sqlite")`."""
    with ExitStack() as started:

        def serve(store, seed=1, **settings):
            if store == "redis":
                need("redis-server")
                settings["redis_url"] = started.enter_context(RedisServer()).url
            return started.enter_context(Staged(seed, **settings))

        yield serve


@pytest.fixture(params=["sqlite", "redis"])
def server(request, serve):
    return serve(request.param)
