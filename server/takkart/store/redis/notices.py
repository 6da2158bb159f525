"""Receives other processes' saves through pub/sub, and reports whatever it may have missed."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterable

from takkart.store.base import ANSWER_SECONDS, Listener, StoreError
from takkart.store.redis.nodes import Nodes, pack
from takkart.store.redis.url import Address, RedisUrl

PING_SECONDS = 2.0
"""A link is dead once a ping has had no answer for this long."""

_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 1.0

log = logging.getLogger(__name__)


class Link:
    """One subscriber connection to one node. Once broken it stays so, and a new one is made."""

    def __init__(
        self,
        url: RedisUrl,
        address: Address,
        sharded: bool,
        on_notice: Callable[[bytes, bytes], None],
        on_lost: Callable[[Iterable[bytes]], None],
    ) -> None:
        self._name = url.name(address)
        self._connection = url.connection(address)
        self._prefix = "S" if sharded else ""
        self._on_notice = on_notice
        self._on_lost = on_lost
        self._channels: set[bytes] = set()
        self._unconfirmed: deque[tuple[bytes, asyncio.Future[None]]] = deque()
        self._outbox: list[bytes] = []
        self._has_commands = asyncio.Event()
        self._heard = True
        self._why = "the store is closed"
        self.task = asyncio.create_task(self._run())
        self.task.add_done_callback(self._fail)

    def subscribe(self, channel: bytes) -> asyncio.Future[None]:
        confirmed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._unconfirmed.append((channel, confirmed))
        self._send(self._prefix + "SUBSCRIBE", channel)
        return confirmed

    def unsubscribe(self, channel: bytes) -> None:
        asked = [confirmed for name, confirmed in self._unconfirmed if name == channel]
        if asked or channel in self._channels:
            self._channels.discard(channel)
            self._send(self._prefix + "UNSUBSCRIBE", channel)
        for confirmed in asked:
            if not confirmed.done():
                confirmed.set_result(None)

    def _send(self, *command: str | bytes) -> None:
        self._outbox.append(pack(command))
        self._has_commands.set()

    async def _run(self) -> None:
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                await self._connection.connect_check_health(check_health=False)
            async with asyncio.TaskGroup() as tasks:
                for job in (self._write, self._read, self._watch):
                    tasks.create_task(job())
        except* Exception as errors:
            self._why = str(errors.exceptions[0]) or "it did not answer"
            if self._channels:
                log.warning("Lost the subscriptions to %s: %s", self._name, self._why)
        finally:
            await self._connection.disconnect(nowait=True)

    def _fail(self, _: object) -> None:
        for _channel, confirmed in self._unconfirmed:
            if not confirmed.done():
                confirmed.set_exception(StoreError(f"Cannot listen to {self._name}: {self._why}"))
        self._on_lost(self._channels)

    async def _write(self) -> None:
        # Sending on a closed connection would quietly open a new one, with no subscriptions.
        while await self._has_commands.wait() and self._connection.is_connected:
            self._has_commands.clear()
            commands, self._outbox = self._outbox, []
            await self._connection.send_packed_command(b"".join(commands), check_health=False)

    async def _read(self) -> None:
        while True:
            reply = await self._connection.read_response()
            self._heard = True
            match reply:
                case [b"message" | b"smessage", channel, notice]:
                    self._on_notice(channel, notice)
                case [b"subscribe" | b"ssubscribe", _, _]:
                    channel, confirmed = self._unconfirmed.popleft()
                    if not confirmed.done():
                        self._channels.add(channel)
                        confirmed.set_result(None)
                case [b"sunsubscribe", channel, _] if channel in self._channels:
                    # Nobody asked for this: the channel's slot has moved to another node.
                    self._channels.remove(channel)
                    self._on_lost([channel])

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            if not self._heard:
                raise TimeoutError
            self._heard = False
            self._send("PING")


class Notices:
    """Keeps every listener subscribed, on whichever node serves its channel."""

    def __init__(self, url: RedisUrl, nodes: Nodes) -> None:
        self._url = url
        self._nodes = nodes
        self._listeners: dict[bytes, Listener] = {}
        self._links: dict[Address, Link] = {}
        self._lost: set[bytes] = set()
        self._repairer: asyncio.Task[None] | None = None
        self._closed = False

    async def listen(self, channel: bytes, listener: Listener) -> None:
        self._listeners[channel] = listener
        try:
            try:
                await self._subscribe(channel)
            except StoreError:
                if (refresh := self._nodes.refresh_slots()) is None:
                    raise
                await asyncio.wait([refresh])
                await self._subscribe(channel)
        except BaseException:
            self.unlisten(channel, listener)
            raise

    def unlisten(self, channel: bytes, listener: Listener) -> None:
        if self._listeners.get(channel) is listener:
            del self._listeners[channel]
            self._lost.discard(channel)
            for link in self._links.values():
                link.unsubscribe(channel)

    async def close(self) -> None:
        self._closed = True
        self._listeners.clear()
        tasks = [link.task for link in self._links.values()]
        if self._repairer is not None:
            tasks.append(self._repairer)
        await asyncio.gather(*(task for task in tasks if task.cancel()), return_exceptions=True)

    async def _subscribe(self, channel: bytes) -> None:
        if self._closed:
            raise StoreError("The store is closed")
        if channel not in self._listeners:
            return
        address = self._nodes.owner(channel)
        if address not in self._links or self._links[address].task.done():
            self._links = {at: link for at, link in self._links.items() if not link.task.done()}
            self._links[address] = Link(
                self._url, address, self._nodes.clustered, self._deliver, self._report_gap
            )
        await self._links[address].subscribe(channel)

    def _deliver(self, channel: bytes, notice: bytes) -> None:
        if listener := self._listeners.get(channel):
            try:
                listener.on_notice(notice)
            except Exception:  # One room's trouble must not break the link that all of them share.
                log.exception("A room failed on a notice")

    def _report_gap(self, channels: Iterable[bytes]) -> None:
        self._lost.update(channel for channel in channels if channel in self._listeners)
        if self._lost and (self._repairer is None or self._repairer.done()):
            self._repairer = asyncio.create_task(self._repair())

    async def _repair(self) -> None:
        pause = _FIRST_PAUSE
        while self._lost:
            self._nodes.refresh_slots()
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)
            lost, self._lost = self._lost, set()
            await asyncio.gather(*map(self._resubscribe, lost))

    async def _resubscribe(self, channel: bytes) -> None:
        try:
            await self._subscribe(channel)
        except StoreError:
            self._report_gap([channel])
        # Also after a failure: the room then plays on by polling, or finds that Redis is down.
        if listener := self._listeners.get(channel):
            listener.on_gap()
