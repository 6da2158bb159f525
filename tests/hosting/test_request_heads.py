"""A client that never finishes its headers is cut off, and no other is."""

import asyncio
import contextlib
import socket

import pytest
import uvicorn

from takkart.web import request_heads
from tests.support.process import LOOPBACK, PATIENCE

UNFINISHED = b"POST / HTTP/1.1\r\nhost: a\r\n"


async def read_then_answer(scope, receive, send):
    while (await receive()).get("more_body"):
        pass
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})


@pytest.fixture
async def connect():
    config = uvicorn.Config(
        read_then_answer, http=request_heads.HttpProtocol, lifespan="off", log_config=None
    )
    server, listener = uvicorn.Server(config), socket.create_server((LOOPBACK, 0))
    serving = asyncio.create_task(server.serve([listener]))
    with contextlib.ExitStack() as writers:

        async def open_and_send(data):
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            writers.callback(writer.close)
            writer.write(data)
            return reader, writer

        yield open_and_send
    server.should_exit = True
    await serving


async def until_closed(reader):
    return await asyncio.wait_for(reader.read(), PATIENCE)


@pytest.mark.parametrize("sent", [b"", UNFINISHED])
async def test_a_client_that_stalls_is_closed(connect, monkeypatch, sent):
    monkeypatch.setattr(request_heads, "HEAD_SECONDS", 0.1)
    reader, _ = await connect(sent)
    with contextlib.suppress(ConnectionResetError):
        assert await until_closed(reader) == b""


async def test_the_clock_starts_again_for_the_next_request(connect, monkeypatch):
    reader, writer = await connect(
        UNFINISHED + b"expect: 100-continue\r\ncontent-length: 1\r\n\r\n"
    )
    await reader.readuntil(b"\r\n\r\n")
    monkeypatch.setattr(request_heads, "HEAD_SECONDS", 0.1)
    writer.write(b"x")
    assert b" 204 " in await reader.readuntil(b"\r\n\r\n")
    writer.write(UNFINISHED)
    with contextlib.suppress(ConnectionResetError):
        assert await until_closed(reader) == b""


async def test_endless_headers_are_refused(connect):
    reader, _ = await connect(UNFINISHED.ljust(request_heads.MAX_HEAD_BYTES + 1, b"x"))
    assert b"headers are too large" in await until_closed(reader)


async def test_neither_bodies_nor_earlier_requests_count_as_headers(connect):
    reader, writer = await connect(b"")
    head = UNFINISHED + b"cookie: " + b"x" * 40_000 + b"\r\ncontent-length: 300000\r\n\r\n"
    for _ in range(3):
        writer.write(head + bytes(300_000))
        assert b" 204 " in await reader.readuntil(b"\r\n\r\n")
