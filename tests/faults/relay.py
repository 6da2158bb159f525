"""A loopback TCP relay to put in front of a test's own Redis, and to break in chosen ways."""

import asyncio
from contextlib import suppress
from typing import Self

from tests.support.process import LOOPBACK, free_port


class _Connection:
    """One relayed connection."""

    def __init__(self, *ends: asyncio.StreamWriter) -> None:
        self.ends = ends
        self.subscriber = False
        self.silent = False
        self.doomed = False

    def cut(self) -> None:
        for end in self.ends:
            end.transport.abort()


class Relay:
    def __init__(self, redis_port: int) -> None:
        self._redis_port = redis_port
        self._port = free_port()
        self._connections: dict[_Connection, asyncio.Task] = {}
        self._lose_reply_to: bytes | None = None
        self.replies_lost = 0
        self.refuse_subscribers = False
        self.url = f"redis://{LOOPBACK}:{self._port}"

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._relay, LOOPBACK, self._port)
        return self

    async def __aexit__(self, *exception) -> None:
        self._server.close()
        self.cut()
        await asyncio.gather(*self._connections.values())

    def lose_reply(self, to: bytes | None = b"takkart:room:") -> None:
        """Let the next save that holds these bytes reach Redis, and drop its answer."""
        self._lose_reply_to = to

    def cut(self, subscribers_only: bool = False) -> None:
        for connection in self._connections:
            if connection.subscriber or not subscribers_only:
                connection.cut()

    def silence(self, subscribers_only: bool = False) -> None:
        """Leave the connections open and pass nothing more on, as a dead router does."""
        for connection in self._connections:
            connection.silent |= connection.subscriber or not subscribers_only

    async def _relay(self, from_client, to_client) -> None:
        try:
            from_redis, to_redis = await asyncio.open_connection(LOOPBACK, self._redis_port)
        except OSError:
            to_client.transport.abort()
            return
        connection = _Connection(to_client, to_redis)
        self._connections[connection] = asyncio.current_task()
        await asyncio.gather(
            self._pass_on(connection, from_client, to_redis, self._passes_commands),
            self._pass_on(connection, from_redis, to_client, self._passes_replies),
        )
        del self._connections[connection]

    async def _pass_on(self, connection, reader, writer, passes) -> None:
        with suppress(OSError):
            while (data := await reader.read(1 << 16)) and passes(connection, data):
                if not connection.silent and not writer.is_closing():
                    writer.write(data)
        connection.cut()

    def _passes_commands(self, connection: _Connection, data: bytes) -> bool:
        connection.subscriber |= b"SUBSCRIBE\r\n" in data
        if self._lose_reply_to and b"EVAL" in data and self._lose_reply_to in data:
            self._lose_reply_to = None
            connection.doomed = True
        return not (connection.subscriber and self.refuse_subscribers)

    def _passes_replies(self, connection: _Connection, data: bytes) -> bool:
        # A save whose script Redis did not know is sent again, and that is the reply to lose.
        lost = connection.doomed and not data.startswith(b"-NOSCRIPT")
        self.replies_lost += lost
        return not lost
