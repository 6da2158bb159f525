"""A Redis on which nobody could play fails the check at the start, and is not ready."""

import pytest
from redis import Redis

from takkart.store.base import StoreError
from tests.store.waiting import eventually
from tests.support.process import LOOPBACK, free_port
from tests.support.redis import RedisServer

ENOUGH = "~takkart:* &takkart:* +@all -@admin"


@pytest.fixture
def admin(redis):
    with Redis.from_url(redis.url) as admin:
        admin.execute_command(f"ACL SETUSER game on >sesame {ENOUGH}")
        yield admin


@pytest.fixture
async def store(redis, admin, connect):
    return await connect(redis.url.replace("//", "//game:sesame@"))


async def test_a_good_redis_passes_and_keeps_nothing(store, admin):
    assert await store.check() == []
    await store.ping()
    assert admin.keys() == []


async def test_a_policy_that_evicts_is_a_warning(store, admin):
    admin.config_set("maxmemory-policy", "volatile-lru")
    (warning,) = await store.check()
    assert "volatile-lru" in warning
    admin.execute_command("ACL SETUSER game -info")
    assert await store.check() == []


@pytest.mark.parametrize(
    ("fault", "says"),
    [
        (f"REPLICAOF {LOOPBACK} {{unused}}", "read-only replica; set TAKKART_REDIS_URL"),
        ("CONFIG SET maxmemory 1", "is full; raise"),
        ("CONFIG SET min-replicas-to-write 1", "lacks replicas"),
        ("ACL SETUSER game -@scripting", ENOUGH),
        ("ACL SETUSER game resetchannels", ENOUGH),
        ("ACL SETUSER game -subscribe", ENOUGH),
        ("ACL SETUSER game -publish", ENOUGH),
        ("ACL SETUSER game resetkeys", ENOUGH),
    ],
)
async def test_a_fault_is_named_with_its_cure(store, admin, fault, says):
    admin.execute_command(fault.format(unused=free_port()))
    with pytest.raises(StoreError):
        await store.ping()
    with pytest.raises(StoreError) as error:
        await store.check()
    (line,) = str(error.value).splitlines()
    assert says in line
    assert "sesame" not in line


class Sentinel(RedisServer):
    def command(self):
        (self.dir / "sentinel.conf").write_text(f"bind {LOOPBACK}\nport {self.port}\n")
        return ["redis-server", "sentinel.conf", "--sentinel"]


async def test_a_sentinel_is_named(redis, connect):
    with Sentinel() as sentinel, pytest.raises(StoreError, match="is a Sentinel"):
        await (await connect(sentinel.url)).check()


async def test_a_cluster_without_sharded_channels_is_too_old(redis, connect):
    with RedisServer("--cluster-enabled", "yes", "--rename-command", "SSUBSCRIBE", "") as node:
        with Redis.from_url(node.url) as admin:
            admin.execute_command("CLUSTER ADDSLOTSRANGE 0 16383")
            await eventually(lambda: b"state:ok" in admin.execute_command("CLUSTER", "INFO"))
        with pytest.raises(StoreError, match="older than Redis 7"):
            await (await connect(node.url)).check()
