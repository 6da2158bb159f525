"""The server collects old reference cycles only once an hour, so a visitor must leave none."""

import gc
import socket

import pytest
from websockets.server import ServerProtocol

from bench.speed.network import UPGRADE
from takkart.web.limits import visitors
from takkart.web.net.paced import PacedProtocol
from tests.support.process import LOOPBACK, PATIENCE, wait_until
from tests.support.staged import Staged

OPENING = f"GET /ws/111111 HTTP/1.1\r\nHost: a\r\n{UPGRADE}".encode()
UNFINISHED = b"POST /api/rooms HTTP/1.1\r\nContent-Length: 9\r\n\r\n{"


def frame(text):
    return bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text


@pytest.fixture(scope="module")
def server():
    with Staged(rate_limits=True) as server:
        yield server


def alive():
    return sum(issubclass(type(each), PacedProtocol | ServerProtocol) for each in gc.get_objects())


@pytest.fixture
def all_is_freed():
    gc.collect()
    gc.disable()
    before = alive()
    yield lambda: wait_until(lambda: alive() <= before, "the connections to be freed", 20)
    gc.enable()


def test_a_connection_that_is_refused_is_freed(server, all_is_freed):
    for messages in [
        [b"GET /api/rooms/111111 HTTP/1.1\r\n\r\n"],
        [b"no request\r\n\r\n"],
        [OPENING.replace(b"Version: 13", b"Version: 1")],
        [OPENING, frame(b'{"type":"hello","token":"wrong"}')],
        [OPENING, frame(b"no JSON")],
        [OPENING, b"\xff" * 40],
    ]:
        with socket.create_connection((LOOPBACK, server.port), PATIENCE) as client:
            for message in messages:
                client.sendall(message)
                assert client.recv(9999)
    all_is_freed()


def test_a_request_whose_client_goes_before_its_turn_is_freed(server, all_is_freed, monkeypatch):
    monkeypatch.setattr(visitors, "PLACE_SECONDS", PATIENCE)
    state, count = server.server.server_state, visitors.REQUESTS_AT_ONCE + 1
    clients = []
    for number in range(1, count + 1):
        clients.append(socket.create_connection((LOOPBACK, server.port)))
        clients[-1].sendall(UNFINISHED)
        wait_until(lambda number=number: len(state.tasks) == number, "the request to begin")
    clients.pop().close()
    wait_until(lambda: len(state.connections) < count, "the server to notice")
    for client in clients:
        client.close()
    all_is_freed()
