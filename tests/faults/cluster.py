"""A real Redis Cluster on loopback."""

import re
from contextlib import ExitStack
from typing import Self

from redis import Redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS

from tests.support.process import LOOPBACK, wait_until
from tests.support.redis import RedisServer


class Cluster:
    """Three primaries, and `spares` more nodes that serve no slot. `url` names the first."""

    def __init__(self, *arguments: str, spares: int = 0) -> None:
        settings = ("--cluster-enabled", "yes", "--repl-diskless-sync-delay", "0", *arguments)
        self.nodes = [RedisServer(*settings) for _ in range(3 + spares)]
        self.clients = [Redis(LOOPBACK, node.port, retry=None) for node in self.nodes]
        self.url = self.nodes[0].url

    def __enter__(self) -> Self:
        with ExitStack() as started:
            for node, client in zip(self.nodes, self.clients, strict=True):
                started.enter_context(node)
                started.enter_context(client)
            for n, client in enumerate(self.clients):
                if n < 3:
                    client.cluster("ADDSLOTSRANGE", n * SLOTS // 3, (n + 1) * SLOTS // 3 - 1)
                client.cluster("SET-CONFIG-EPOCH", n + 1)
            for n, client in enumerate(self.clients):
                for other in self.nodes[:n]:
                    client.cluster("MEET", LOOPBACK, other.port)
            wait_until(lambda: all(map(self._has_formed, self.clients)), "the cluster to form")
            wait_until(self.has_one_epoch, "the nodes to hear of each other's epochs")
            self._started = started.pop_all()
        return self

    def __exit__(self, *exception) -> None:
        self._started.close()

    def owner(self, slot: int) -> Redis:
        ranges = self.clients[0].execute_command("CLUSTER", "SLOTS")
        port = next(primary[1] for first, last, primary, *_ in ranges if first <= slot <= last)
        return self.clients[[node.port for node in self.nodes].index(port)]

    def has_one_epoch(self) -> bool:
        """Until then, a node that takes slots may pick an epoch that the others do not yield to."""
        infos = [client.execute_command("CLUSTER", "INFO") for client in self.clients]
        return len({re.search(rb"cluster_current_epoch:(\d+)", info)[1] for info in infos}) == 1

    def _has_formed(self, client: Redis) -> bool:
        nodes = client.execute_command("CLUSTER", "NODES")
        known = nodes.count(b" connected") == len(self.nodes) and b"handshake" not in nodes
        return known and b"cluster_state:ok" in client.execute_command("CLUSTER", "INFO")
