"""What one client can make a connection hold is bounded, and no other client is cut off."""

import asyncio
import contextlib
import socket
from unittest.mock import Mock

import pytest
import uvicorn

from takkart.cli.serve import launch
from takkart.web.limits import visitors
from takkart.web.limits.proxies import Proxies
from takkart.web.limits.visitors import Visitors
from takkart.web.net import http_connection
from takkart.web.net.transport import UVICORN_OPTIONS
from tests.store.waiting import eventually
from tests.support.process import LOOPBACK, PATIENCE

UNFINISHED = b"POST / HTTP/1.1\r\nhost: a\r\n"
GET = b"GET / HTTP/1.1\r\n\r\n"
NEXT_DOOR, PROXY = "127.0.0.2", "127.0.0.3"


class Site:
    """Takes 40 connections. `/large` is 300 kB, and `/wait` is answered when the test says."""

    def __init__(self, writers):
        self.visitors = Visitors(Proxies([PROXY]), limited=True, capacity=40)
        self.listener, self.writers = launch.listen(LOOPBACK, 0), writers
        self.requests, self.may_answer = [], asyncio.Event()

    async def __call__(self, scope, receive, send):
        if scope["type"] == "lifespan":
            scope["state"]["visitors"] = self.visitors
            for _ in range(2):
                await send({"type": f"{(await receive())['type']}.complete"})
            return
        self.requests.append(dict(scope["headers"]))
        while (await receive()).get("more_body"):
            pass
        if scope["path"] == "/wait":
            await self.may_answer.wait()
        is_large = scope["path"] == "/large"
        await send({"type": "http.response.start", "status": 200 if is_large else 204})
        await send({"type": "http.response.body", "body": bytes(300_000 * is_large)})

    async def connect(self, data=b"", source=LOOPBACK):
        address = self.listener.getsockname()
        reader, writer = await asyncio.open_connection(*address, local_addr=(source, 0), limit=1000)
        self.writers.callback(lambda: writer.transport.abort())
        writer.write(data)
        return reader, writer

    async def status(self, data=GET, source=LOOPBACK):
        return await status_from((await self.connect(data, source))[0])

    @property
    def connections(self):
        return list(self.server.server_state.connections)


@pytest.fixture
async def site():
    with contextlib.ExitStack() as writers:
        site = Site(writers)
        site.server = uvicorn.Server(uvicorn.Config(site, log_config=None, **UVICORN_OPTIONS))
        serving = asyncio.create_task(site.server.serve([site.listener]))
        yield site
    site.may_answer.set()
    site.server.should_exit = True
    await serving


async def status_from(reader):
    return int((await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), PATIENCE)).split()[1])


async def until_closed(reader):
    with contextlib.suppress(ConnectionResetError):
        return await asyncio.wait_for(reader.read(), PATIENCE)
    return b""


@pytest.mark.parametrize("sent", [b"", UNFINISHED, b"\r\n"])
async def test_a_client_that_stalls_is_closed(site, monkeypatch, sent):
    monkeypatch.setattr(http_connection, "HEAD_SECONDS", 0.1)
    reader, _ = await site.connect(sent)
    assert await until_closed(reader) == b""


async def test_the_clock_starts_again_for_the_next_request(site, monkeypatch):
    head = UNFINISHED + b"expect: 100-continue\r\ncontent-length: 1\r\n\r\n"
    reader, writer = await site.connect(head)
    assert await status_from(reader) == 100
    monkeypatch.setattr(http_connection, "HEAD_SECONDS", 0.1)
    writer.write(b"x")
    assert await status_from(reader) == 204
    writer.write(UNFINISHED)
    assert await until_closed(reader) == b""


async def test_an_idle_connection_outlasts_a_proxys_90_seconds_and_has_no_nagle_delay(site):
    assert await site.status() == 204
    (connection,) = site.connections
    await eventually(lambda: connection.task is None)
    assert connection.head_timer is None
    assert connection.timeout_keep_alive_task.when() > asyncio.get_running_loop().time() + 100
    accepted = connection.transport.get_extra_info("socket")
    assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_windows_gets_the_selector_loop():
    config = uvicorn.Config(None, loop=launch.event_loop("win32"), log_config=None)
    assert config.get_loop_factory() is asyncio.SelectorEventLoop


@pytest.mark.parametrize(
    "head",
    [
        UNFINISHED.ljust(http_connection.MAX_HEAD_BYTES + 1, b"x"),
        UNFINISHED + b"a: b\r\n" * 101 + b"\r\n",
        b"GET /" + b"a" * 8192 + b" HTTP/1.1\r\n\r\n",
    ],
    ids=["endless", "many headers", "long URL"],
)
async def test_too_large_a_head_is_refused(site, head):
    assert await site.status(head) == 400
    assert site.requests == []


async def test_neither_bodies_nor_earlier_requests_count_as_headers(site):
    reader, writer = await site.connect()
    head = UNFINISHED + b"cookie: " + b"x" * 40_000 + b"\r\ncontent-length: 300000\r\n\r\n"
    for _ in range(3):
        writer.write(head + bytes(300_000))
        assert await status_from(reader) == 204


async def test_the_application_is_spared_long_headers(site):
    long = b"".join(b"%s: %s\r\n" % (name, b"a," * 2000) for name in (b"referer", b"origin"))
    assert await site.status(UNFINISHED + long + b"\r\n") == 204
    assert site.requests == [{b"host": b"a", b"origin": b"null"}]


@pytest.mark.parametrize(
    "one",
    [
        GET,
        UNFINISHED + b"content-length: 6\r\n\r\n\r\n\r\n{}",
        UNFINISHED + b"transfer-encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\n\r\n",
    ],
    ids=["no body", "counted", "chunked"],
)
async def test_requests_sent_back_to_back_are_taken_one_at_a_time(site, one):
    reader, _ = await site.connect(one.replace(b" / ", b" /wait ") + one * 150)
    await eventually(lambda: site.requests)
    (connection,) = site.connections
    assert (len(site.requests), len(connection.pipeline)) == (1, 0)
    site.may_answer.set()
    assert [await status_from(reader) for _ in range(151)] == [204] * 151


async def test_requests_with_bare_line_feeds_cannot_pile_up(site):
    assert await site.status(GET.replace(b"\r", b"") * 100) == 400


async def test_a_client_that_reads_nothing_gets_few_answers_and_is_closed(site, monkeypatch):
    monkeypatch.setattr(http_connection, "UNREAD_SECONDS", 0.2)
    await site.connect(GET.replace(b" / ", b" /large ") * 50_000)
    await eventually(lambda: site.requests and not site.connections)
    assert len(site.requests) < 10


async def test_the_bytes_that_an_address_holds_are_bounded(site, monkeypatch):
    monkeypatch.setattr(visitors, "HELD_BYTES", 200_000)
    monkeypatch.setattr(visitors, "_RECOUNT_BYTES", 0)
    neighbour, _ = await site.connect(UNFINISHED.ljust(60_000, b"x"), NEXT_DOOR)
    for _ in range(10):
        await site.connect(UNFINISHED.ljust(60_000, b"x"))
    await eventually(lambda: len(site.connections) == 1 + 3)
    assert not neighbour.at_eof()


async def test_silent_connections_make_way_and_the_cap_is_logged(site, caplog):
    for _ in range(60):
        await site.connect()
    assert [await site.status(source=source) for source in (LOOPBACK, NEXT_DOOR)] == [204, 204]
    await eventually(lambda: len(site.connections) == 20 + 1)
    assert {record.address for record in caplog.records} == {LOOPBACK}

    for n in range(60):
        await site.connect(source=f"127.0.1.{n + 1}")
    assert await site.status() == 204
    await eventually(lambda: len(site.connections) == 40)
    assert "limit of 40 connections" in caplog.text


@pytest.mark.parametrize("source", [LOOPBACK, PROXY])
async def test_an_address_has_only_so_many_requests_under_way_even_if_it_hangs_up(site, source):
    def request(path, client):
        return f"GET {path} HTTP/1.1\r\nx-forwarded-for: {client}\r\n\r\n".encode()

    for count in range(1, 21):
        _, writer = await site.connect(request("/wait", "203.0.113.1"), source)
        await eventually(lambda count=count: len(site.requests) == count)
        writer.transport.abort()
    reader, _ = await site.connect(request("/", "203.0.113.1") if source == PROXY else b"", source)
    assert await status_from(reader) == 429
    assert await site.status(request("/", "203.0.113.2"), PROXY) == 204

    site.may_answer.set()
    await eventually(lambda: not site.server.server_state.tasks)
    assert await site.status(request("/", "203.0.113.1"), source) == 204


async def test_a_few_of_an_addresss_requests_run_at_once_and_none_for_a_client_that_has_gone(
    site, monkeypatch
):
    monkeypatch.setattr(visitors, "PLACE_SECONDS", PATIENCE)
    waits = [await site.connect(GET.replace(b" / ", b" /wait ")) for _ in range(18)]
    await eventually(lambda: sum(bool(each.task) for each in site.connections) == 18)
    assert await site.status(source=NEXT_DOOR) == 204
    await eventually(lambda: len(site.requests) == visitors.REQUESTS_AT_ONCE + 1)

    for _, writer in waits:
        writer.transport.abort()
    await eventually(lambda: len(site.connections) == 1)
    site.may_answer.set()
    await eventually(lambda: not site.server.server_state.tasks)
    assert len(site.requests) == visitors.REQUESTS_AT_ONCE + 1


def test_a_recount_of_held_bytes_looks_only_at_connections_that_may_hold_some(monkeypatch):
    monkeypatch.setattr(visitors, "_RECOUNT_BYTES", 0)
    everybody, crowd = Visitors(Proxies([]), limited=True), [Mock() for _ in range(100)]
    for connection in crowd:
        connection.held_bytes.return_value = 0
        everybody.admit(connection, LOOPBACK)
        connection.visitor.note_traffic(connection, 1)
    assert [connection.held_bytes.call_count for connection in crowd] == [1] * 100


async def test_an_address_that_sends_much_at_once_is_read_in_turn_and_loses_nothing(
    site, monkeypatch
):
    monkeypatch.setattr(visitors, "_READ_AT_ONCE_BYTES", 10)
    crowd = [await site.connect() for _ in range(10)]
    await eventually(lambda: len(site.connections) == 10)
    turns, lane = [], site.connections[0].visitor.requests
    with monkeypatch.context() as busy:
        busy.setattr(type(lane), "is_free", lambda _: False)
        busy.setattr(type(lane), "queue", lambda _, work: turns.append(work))
        for _, writer in crowd:
            writer.write(GET)
        await eventually(lambda: turns)
        assert [each.unparsed for each in site.connections if each.unparsed] == [GET]
        assert not any(each.transport.is_reading() for each in site.connections)
    for turn in turns:
        turn()
    assert [await status_from(reader) for reader, _ in crowd] == [204] * 10
