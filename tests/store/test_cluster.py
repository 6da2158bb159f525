"""A cluster that changes under the store."""

import asyncio

import pytest
from redis.crc import key_slot

from takkart.store.base import Saved, Write
from takkart.store.redis.store import room_key
from tests.faults.cluster import Cluster
from tests.store.waiting import GAP, Recorder, eventually, new_code
from tests.support.needs import need
from tests.support.process import LOOPBACK


@pytest.fixture(scope="module")
def cluster():
    need("redis-server")
    with Cluster(spares=1) as cluster:
        yield cluster


def name_of(client):
    return client.execute_command("CLUSTER", "MYID")


async def test_rooms_and_their_channels_are_spread_over_the_nodes(cluster, connect):
    store = await connect(cluster.url)
    for code in map(str, range(30)):
        await store.save(Write(code, 0, 1, b""))
        await store.listen(code, Recorder())
    primaries = {cluster.owner(key_slot(room_key(str(n)))) for n in range(30)}
    assert len(primaries) == 3
    for client in primaries:
        assert client.pubsub_shardchannels()
        assert not client.pubsub_channels()
        assert len(client.client_list("pubsub")) == 1


async def test_a_room_is_followed_while_its_slot_moves(cluster, connect):
    store, unaware = await connect(cluster.url), await connect(cluster.url)
    code, recorder, late = new_code(), Recorder(), Recorder()
    await store.save(Write(code, 0, 1, b"", "before "))
    await store.listen(code, recorder)
    slot = key_slot(room_key(code))
    source = cluster.owner(slot)
    target = next(client for client in cluster.clients if client is not source)

    target.cluster("SETSLOT", slot, "IMPORTING", name_of(source))
    source.cluster("SETSLOT", slot, "MIGRATING", name_of(target))
    keys = source.execute_command("CLUSTER", "GETKEYSINSLOT", slot, 100)
    source.migrate(LOOPBACK, cluster.nodes[cluster.clients.index(target)].port, keys, 0, 60_000)
    assert await store.save(Write(code, 1, 2, b"", "during ", notice=b"during"))

    for client in (target, *cluster.clients[:3]):
        client.cluster("SETSLOT", slot, "NODE", name_of(target))
    await eventually(lambda: target.pubsub_shardnumsub(f"takkart:0:{{{code}}}")[0][1])
    await unaware.listen(code, late)
    assert await store.save(Write(code, 2, 3, b"", "after", finished_round=1, notice=b"after"))
    await asyncio.gather(recorder.hears(GAP), recorder.hears(b"after"), late.hears(b"after"))
    assert await unaware.journal(code, 1) == "before during after"


async def test_play_goes_on_when_a_replica_takes_over_from_the_urls_own_node(cluster, connect):
    store, recorder = await connect(cluster.url), Recorder()
    primary, replica = cluster.clients[0], cluster.clients[3]
    code = next(c for c in iter(new_code, "") if cluster.owner(key_slot(room_key(c))) is primary)
    await store.save(Write(code, 0, 1, b"copied"))
    await store.listen(code, recorder)
    replica.cluster("REPLICATE", name_of(primary))
    await eventually(lambda: replica.info("replication")["master_link_status"] == "up")
    await eventually(cluster.has_one_epoch)

    cluster.nodes[0].kill()
    replica.cluster("FAILOVER", "TAKEOVER")
    await eventually(replica.pubsub_shardchannels)
    await recorder.hears(GAP)
    assert await eventually(lambda: store.load(code)) == Saved(1, b"copied")
    assert await store.save(Write(code, 1, 2, b"", notice=b"back"))
    await recorder.hears(b"back")
    await store.ping()
