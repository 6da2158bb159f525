"""Takes commands to Redis: pipelined on one connection a node, and routed if it is a cluster.

This is built on redis-py's connections and not on its clients, whose pool, retries and hooks cost
more than all the rest of a save, and could send a command twice.
"""

import asyncio
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import hiredis
from redis.crc import key_slot
from redis.exceptions import (
    AskError,
    ClusterDownError,
    MovedError,
    ReadOnlyError,
    RedisError,
    ResponseError,
)

from takkart.store.base import StoreError
from takkart.store.batches import Batches
from takkart.store.redis.url import Address, RedisUrl

Command = tuple[bytes | str | int, ...]

# Its stub takes a tuple of one item.
pack = cast(Callable[[Command], bytes], hiredis.pack_command)

_REDIRECTS = 4
# A round trip costs both ends more than the saves in it, so a busy server waits for a few more.
_SPACING = 0.004


class Node:
    """One Redis server. Commands that are asked together go out in one write."""

    def __init__(self, url: RedisUrl, address: Address) -> None:
        self._connection = url.connection(address)
        self._batches = Batches(url.name(address), self._exchange, _SPACING)

    def ask(self, command: Command) -> asyncio.Future[Any]:
        """The reply; `ResponseError` if Redis refused, and `StoreError` if nothing came."""
        return self._batches.submit(pack(command))

    async def info(self) -> dict[str, str]:
        """What Redis says of itself."""
        text = str(await self.ask(("INFO",)), "latin-1")
        return dict(line.partition(":")[::2] for line in text.splitlines())

    async def close(self) -> None:
        await self._batches.close()
        await self._connection.disconnect(nowait=True)

    async def _exchange(self, commands: list[bytes]) -> list[Any]:
        connection = self._connection
        if connection.is_connected and await self._was_closed():
            await connection.disconnect(nowait=True)
        # If these fail or are cancelled, redis-py drops the connection, with any replies to come.
        await connection.send_packed_command(b"".join(commands), check_health=False)
        replies = []
        demoted = False
        for _ in commands:
            try:
                replies.append(await connection.read_response())
            except ResponseError as error:
                replies.append(error)
                demoted |= isinstance(error, ReadOnlyError)
        if demoted:  # After a failover, the same name leads to the new primary.
            await connection.disconnect(nowait=True)
        return replies

    async def _was_closed(self) -> bool:
        """Whether Redis closed the idle connection, which need not cost anyone a move."""
        try:
            return await self._connection.can_read()
        except RedisError:
            return True


class Nodes:
    """A single Redis, or the primaries of a cluster and the slots that each one serves."""

    def __init__(self, url: RedisUrl) -> None:
        self._url = url
        self._nodes = {url.address: Node(url, url.address)}
        self._first_slots = [0]
        self._owners = [url.address]
        self._refresh: asyncio.Task[None] | None = None
        self._closed = False
        self.clustered = False
        self.replicas: set[Address] = set()

    async def discover(self) -> None:
        """Find out whether the URL names a node of a cluster."""
        try:
            await self.node(self._url.address).ask(("PING",))
        except ResponseError as error:
            raise StoreError(str(error)) from None
        with suppress(ResponseError):  # A single server has no slots to list.
            await self._read_slots(self._url.address)
            self.clustered = True

    def owner(self, key: bytes) -> Address:
        if not self.clustered:
            return self._url.address
        return self._owners[bisect_right(self._first_slots, key_slot(key)) - 1]

    def primaries(self) -> set[Address]:
        return set(self._owners)

    async def ask(self, key: bytes, command: Command) -> Any:
        """Ask the node that holds the key. Only a command that did not run is sent again."""
        node = self.node(self.owner(key))
        for _ in range(_REDIRECTS):
            try:
                return await node.ask(command)
            except AskError as redirect:
                node = self.node((redirect.host or self._url.address[0], redirect.port))
                if isinstance(redirect, MovedError):
                    self.refresh_slots()
                else:  # The slot is on its way there. If this fails, so does the command.
                    node.ask(("ASKING",)).cancel()
            except (StoreError, ClusterDownError):
                self.refresh_slots()
                raise
        raise StoreError("The nodes of the Redis cluster disagree on who holds a room")

    def refresh_slots(self) -> asyncio.Task[None] | None:
        """Start to find out where the slots are now, after a failover or a resharding."""
        if self.clustered and not self._closed and (self._refresh is None or self._refresh.done()):
            self._refresh = asyncio.create_task(self._ask_all_nodes())
        return self._refresh

    async def close(self) -> None:
        self._closed = True
        if self._refresh is not None and self._refresh.cancel():
            await asyncio.wait([self._refresh])
        for node in self._nodes.values():
            await node.close()

    def node(self, address: Address) -> Node:
        node = self._nodes.get(address)
        if node is None:
            if self._closed:
                raise StoreError("The store is closed")
            node = self._nodes[address] = Node(self._url, address)
        return node

    async def _ask_all_nodes(self) -> None:
        """Ask every node at once, so that a dead one delays nothing, and use the first answer."""
        known = {self._url.address, *self._owners}
        asked = [asyncio.create_task(self._read_slots(address)) for address in known]
        try:
            for answer in asyncio.as_completed(asked):
                with suppress(StoreError, ResponseError):
                    return await answer
        finally:
            for task in asked:
                task.cancel()
            await asyncio.gather(*asked, return_exceptions=True)

    async def _read_slots(self, address: Address) -> None:
        ranges = sorted(await self.node(address).ask(("CLUSTER", "SLOTS")), key=lambda r: r[0])
        if not ranges:
            raise StoreError(f"{self._url.name(address)} is in a cluster that serves no slots")
        # A range is its first slot, its last, its primary and its replicas. A node that gives no
        # host is on the host that was asked.
        self._first_slots = [first for first, *_ in ranges]
        holders = [[((n[0] or b"").decode() or address[0], n[1]) for n in r[2:]] for r in ranges]
        self._owners = [primary for primary, *_ in holders]
        self.replicas = {replica for _, *replicas in holders for replica in replicas}
