"""A minimal HTTP and WebSocket client, since the load shares its cores with the server."""

import asyncio
import re
import struct
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from typing import Any

import msgspec
from websockets.frames import apply_mask

from tests.support.process import LOOPBACK

TEXT, CLOSE, PING, PONG = 0x81, 0x88, 0x89, 0x8A
MASK = b"\x5a\x17\xc3\x9e"
UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: dGFra2FydC1zcGVlZC0xNg==\r\n\r\n"
)

Post = Callable[[str, object], Awaitable[Any]]


class InvalidRun(Exception):
    """Something happened that makes the run's figures worthless."""


def request_head(method: str, port: int, path: str) -> str:
    return f"{method} {path} HTTP/1.1\r\nHost: {LOOPBACK}:{port}\r\n"


def bound_to(source: str) -> tuple[str, int] | None:
    """On Linux, a client can be any address in 127.0.0.0/8."""
    return None if source == LOOPBACK else (source, 0)


@asynccontextmanager
async def posting(port: int, source: str = LOOPBACK) -> AsyncIterator[Post]:
    """One connection for several JSON requests."""
    reader, writer = await asyncio.open_connection(LOOPBACK, port, local_addr=bound_to(source))

    async def post(path: str, fields: object) -> Any:
        body = msgspec.json.encode(fields)
        about = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.write((request_head("POST", port, path) + about).encode() + body)
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
        if not head.startswith(b"HTTP/1.1 2"):
            raise InvalidRun(f"POST {path} got {answer!r}")
        return msgspec.json.decode(answer)

    with closing(writer):
        yield post


class WebSocket(asyncio.Protocol):
    """Whole text frames under 64 kB, and pings. It offers no compression."""

    transport: asyncio.Transport | None = None

    async def open(self, port: int, path: str, source: str = LOOPBACK) -> None:
        loop = asyncio.get_running_loop()
        self.unread = b""
        self.upgraded = False
        self.answered, self.closed = asyncio.Event(), asyncio.Event()
        await loop.create_connection(lambda: self, LOOPBACK, port, local_addr=bound_to(source))
        self.transport.write((request_head("GET", port, path) + UPGRADE).encode())
        await self.answered.wait()
        if not self.upgraded:
            raise InvalidRun(f"{path} was not upgraded: {self.unread[:100]!r}")

    def on_text(self, text: bytes) -> None:
        raise NotImplementedError

    def on_close(self, why: str) -> None:
        raise NotImplementedError

    def send(self, payload: bytes, kind: int = TEXT) -> None:
        size = len(payload)
        head = bytes((kind, 0x80 | size)) if size < 126 else struct.pack("!BBH", kind, 0xFE, size)
        self.transport.write(head + MASK + apply_mask(payload, MASK))

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport = transport

    def connection_lost(self, error: Exception | None) -> None:
        self.answered.set()
        self.closed.set()
        self.on_close(f"a socket was closed: {error!r}")

    def data_received(self, data: bytes) -> None:
        if self.unread:
            data = self.unread + data
        at = 0 if self.upgraded else self.read_upgrade(data)
        while self.upgraded and at + 2 <= len(data):
            kind, size, start = data[at], data[at + 1], at + 2
            if size == 126:
                size, start = int.from_bytes(data[start : start + 2]), start + 2
            elif size > 126:
                raise InvalidRun("a frame is masked or too long")
            if start + size > len(data):
                break
            at = start + size
            if kind == TEXT:
                self.on_text(data[start:at])
            else:
                self.on_control(kind, data[start:at])
        self.unread = data[at:]

    def read_upgrade(self, data: bytes) -> int:
        """Where the frames begin."""
        head, blank_line, _ = data.partition(b"\r\n\r\n")
        if blank_line:
            self.upgraded = head.startswith(b"HTTP/1.1 101")
            self.answered.set()
        return len(head + blank_line) if self.upgraded else 0

    def on_control(self, kind: int, payload: bytes) -> None:
        if kind == PING:
            self.send(payload, PONG)
        elif kind == CLOSE:
            self.on_close(f"the server closed a socket with {int.from_bytes(payload[:2])}")
            self.send(payload[:2], CLOSE)
            self.transport.close()
        else:
            raise InvalidRun(f"a frame of kind {kind:#x}")
