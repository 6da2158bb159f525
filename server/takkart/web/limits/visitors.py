"""What each address holds in this process: its connections, their bytes, and its share of time."""

import asyncio
import logging
import sys
from collections.abc import Callable, Coroutine
from typing import Any, Protocol

from takkart.web.limits.lanes import Lane, OpenLane
from takkart.web.limits.proxies import Proxies

log = logging.getLogger(__name__)

CONNECTIONS = 1000
"""Connections to a process, or half of the process's own limit if that is less. A phone has a
socket, and up to six more while it loads the page. Past it the longest idle one is closed, or with
none idle the answer is 429.
"""
HELD_BYTES = 8_000_000
"""Bytes of unfinished requests and unread answers. Past it, its largest connections are closed."""
REQUESTS_AT_ONCE = 8
"""Or a slow store would answer hundreds together, and all their work would come at one moment."""
PLACE_SECONDS = 0.1
"""A request that takes longer, such as for a slow body, no longer keeps the others waiting."""

_OTHER_FILES = 64
"""Files that a process keeps for itself. It takes as many connections as it may open other files,
up to `ulimit -Hn`, or 448 on Windows. Past that it closes the longest idle one, and logs it.
"""
_WINDOWS_SOCKETS = 512
_RECOUNT_BYTES = HELD_BYTES // 8
_READ_AT_ONCE_BYTES = 1_000_000


class Counted(Protocol):
    """A TCP connection."""

    visitor: "Visitor"

    def held_bytes(self) -> int: ...

    def read_only_in_turn(self) -> None: ...

    def abort(self) -> None: ...


class Visitor:
    """One address. Its moves have a lane of their own, so they never wait for its downloads."""

    def __init__(self, address: str | None) -> None:
        self.address = address
        """None for connections that no limit by address applies to."""
        lane = OpenLane if address is None else Lane
        self.requests, self.commands = lane(), lane()
        self.connections: dict[Counted, None] = {}
        self.holders: dict[Counted, None] = {}
        """Those of them that held bytes at the last count, or have had traffic since."""
        self._traffic = self._read = 0
        self._places: asyncio.Semaphore | None = None

    async def answer(self, request: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Run a request in its turn."""
        if self.address is None:
            return await request()
        places = self._places = self._places or asyncio.Semaphore(REQUESTS_AT_ONCE)
        await places.acquire()
        timer = None

        def give_up_place() -> None:
            nonlocal timer
            if timer:
                timer.cancel()
                timer = None
                places.release()

        timer = asyncio.get_running_loop().call_later(PLACE_SECONDS, give_up_place)
        try:
            return await self.requests.run(request())
        finally:
            give_up_place()

    def note_read(self, connection: Counted, count: int) -> None:
        """The event loop reads every connection that has data before it goes on to any move."""
        if self.address is not None:
            self.note_traffic(connection, count)
            self._read += count
            if self._read > _READ_AT_ONCE_BYTES:
                self._read = 0
                for each in self.connections:
                    each.read_only_in_turn()

    def note_traffic(self, connection: Counted, count: int) -> None:
        """Held bytes cannot grow faster than the traffic, so they are counted only now and then."""
        if self.address is not None:
            self.holders[connection] = None
            self._traffic += count
            if self._traffic > _RECOUNT_BYTES:
                self._traffic = 0
                self._close_largest_holders()

    def _close_largest_holders(self) -> None:
        held = {holder: size for holder in self.holders if (size := holder.held_bytes())}
        excess = sum(held.values()) - HELD_BYTES
        if excess > 0:
            log_limit("unread bytes", self.address)
            for holder in sorted(held, key=held.__getitem__, reverse=True):
                excess -= held.pop(holder)
                holder.abort()
                if excess <= 0:
                    break
        self.holders = dict.fromkeys(held)


class Visitors:
    def __init__(self, proxies: Proxies, limited: bool, capacity: int | None = None) -> None:
        self.proxies = proxies
        self.capacity = capacity or _capacity()
        self.for_one_address = min(CONNECTIONS, self.capacity // 2)
        self.unlimited = Visitor(None)
        self.idle: dict[Counted, None] = {}
        """Connections with no request under way, the longest idle first."""
        self._limited = limited
        self._by_address: dict[str, Visitor] = {}
        self._count = 0

    def admit(self, connection: Counted, address: str | None) -> bool:
        """Count a connection for this address. At a cap, an idle one is closed in its favour."""
        visitor = self._by_address.get(address or "")
        if visitor and len(visitor.connections) >= self.for_one_address:
            log_limit("connections", visitor.address)
            if not self._close(next(filter(self.idle.__contains__, visitor.connections), None)):
                return False
        if self._count >= self.capacity:
            log.warning(
                "the process is at its limit of %d connections; raise its limit of open files"
                " (ulimit -n), or run more workers",
                self.capacity,
            )
            if not self._close(next(iter(self.idle), None)):
                return False
        if address is None or not self._limited:
            visitor = self.unlimited
        elif (visitor := self._by_address.get(address)) is None:
            visitor = self._by_address[address] = Visitor(address)
        connection.visitor = visitor
        visitor.connections[connection] = None
        self._count += 1
        return True

    def hand_over(self, old: Counted, new: Counted) -> None:
        """The same TCP connection goes on as a socket."""
        new.visitor = old.visitor
        new.visitor.connections[new] = None
        self._count += 1
        self.release(old)

    def release(self, connection: Counted) -> None:
        visitor = connection.visitor
        self.idle.pop(connection, None)
        visitor.holders.pop(connection, None)
        if connection in visitor.connections:
            del visitor.connections[connection]
            self._count -= 1
            if not visitor.connections and visitor.address is not None:
                del self._by_address[visitor.address]

    def _close(self, connection: Counted | None) -> bool:
        if connection is not None:
            self.release(connection)
            connection.abort()
        return connection is not None


def log_limit(what: str, address: str | None) -> None:
    log.warning(
        f"an address is at its limit of {what}; if all players come through it, as through a proxy"
        " or Docker's gateway, see TAKKART_TRUSTED_PROXIES in docs/host/install.md",
        extra={"address": address},
    )


def _capacity() -> int:
    """How many connections the process can have. Past its limit of files it could accept none."""
    if sys.platform == "win32":
        files = _WINDOWS_SOCKETS  # What Python's `select` takes there.
    else:
        import resource

        files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        files = sys.maxsize if files == resource.RLIM_INFINITY else files
    return max(files - _OTHER_FILES, files // 2)
