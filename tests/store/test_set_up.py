"""A Redis on which nobody could play fails the check at the start, and is not ready."""

import subprocess

import pytest
from redis import Redis

from takkart.store.base import StoreError
from tests.faults.cluster import Cluster
from tests.store.waiting import eventually
from tests.support.process import LOOPBACK, PATIENCE, free_port
from tests.support.redis import RedisServer
from tests.support.servers import TAKKART, clean_environment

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


@pytest.mark.parametrize("policy", ["volatile-lru", "volatile-ttl", "allkeys-lfu"])
@pytest.mark.parametrize("rights", ["-config", "-info +config|get"])
async def test_a_redis_that_may_evict_is_refused(store, admin, policy, rights):
    admin.execute_command(f"ACL SETUSER game {rights}")
    admin.config_set("maxmemory-policy", policy)
    assert await store.check() == []  # It has no limit to reach.
    admin.config_set("maxmemory", "1gb")
    with pytest.raises(StoreError, match=f"{policy}.*set maxmemory-policy to noeviction"):
        await store.check()
    admin.config_set("maxmemory-policy", "noeviction")
    assert await store.check() == []


async def test_a_user_who_may_not_ask_about_eviction_is_refused(store, admin):
    admin.execute_command("ACL SETUSER game -info")
    with pytest.raises(StoreError, match=r"give the user \+info"):
        await store.check()


async def test_a_redis_that_has_no_way_to_say_is_a_warning(redis, connect):
    with RedisServer("--rename-command", "INFO", "", "--rename-command", "CONFIG", "") as silent:
        (warning,) = await (await connect(silent.url)).check()
    assert "noeviction" in warning


async def test_every_node_of_a_cluster_is_asked_about_eviction(redis, connect):
    with Cluster(spares=1) as cluster:
        first, *others = cluster.clients
        others[-1].cluster("REPLICATE", first.execute_command("CLUSTER", "MYID"))
        first.config_set("repl-ping-replica-period", 1)  # It is listed once it has had any data.
        await eventually(lambda: any(r[3:] for r in first.execute_command("CLUSTER", "SLOTS")))
        store = await connect(cluster.url)
        for node, client in zip(cluster.nodes[1:], others, strict=True):
            client.config_set("maxmemory", "1gb", "maxmemory-policy", "volatile-lru")
            with pytest.raises(StoreError, match=f":{node.port} has the maxmemory-policy"):
                await store.check()
            client.config_set("maxmemory-policy", "noeviction")
        assert await store.check() == []


def test_the_server_does_not_start_on_a_redis_that_may_evict(redis, admin, tmp_path):
    admin.config_set("maxmemory", "1gb", "maxmemory-policy", "volatile-lru")
    ended = subprocess.run(
        [*TAKKART, "serve", "--host", LOOPBACK, "--port", "0"],
        env=clean_environment() | {"TAKKART_REDIS_URL": redis.url},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert (ended.returncode, ended.stdout) == (1, "")
    assert "set maxmemory-policy to noeviction" in ended.stderr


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
