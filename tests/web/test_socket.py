"""The socket, on a real server."""

import asyncio
import json
import re

import pytest
from websockets.asyncio.client import connect
from websockets.frames import Frame, Opcode

from bench.speed.network import UPGRADE
from takkart.web.net import transport
from tests.support.client import Client, catch_up, request, seat_table
from tests.support.staged import Staged


@pytest.fixture(scope="module")
def server():
    with Staged() as server:
        yield server


@pytest.fixture
async def pair(server):
    ann, bob = await seat_table(server.url)
    server.stage(ann.code, hands=["red-1 blue-2", "green-1 green-2"], discard="red-7", draw="red-9")
    for client in (ann, bob):
        await client.until(lambda client=client: client.table["pile"] == 1)
    yield ann, bob
    await ann.close()
    await bob.close()


async def answer_to(client, frame):
    since = len(client.frames)
    await client.socket.send(frame)
    return (await client.until(lambda: client.frames[since:]))[0]


async def test_a_player_gets_their_own_hand_and_nothing_of_anybody_elses(pair):
    ann, bob = pair
    red = ann.me["hand"][0]
    assert ann.me["moves"] == [{"do": "play", "card": [red["id"]]}, {"do": "draw"}, {"do": "uno"}]
    await ann.move("draw")
    await catch_up(pair)
    assert set(re.findall(r"[a-z]+-\d", json.dumps(bob.frames[-1]))) == {
        "red-7",
        "green-1",
        "green-2",
    }


async def test_the_room_and_the_build_are_not_sent_again_until_they_change(pair):
    ann, _ = pair
    assert {"room", "build"} <= set(ann.frames[0])
    assert not {"room", "build"} & set(await ann.move("uno"))
    assert (await ann.do("rename", name="Ann"))["room"]["names"][0] == "Ann"


async def test_a_ping_needs_no_id(pair):
    assert await answer_to(pair[0], '{"type": "ping"}') == {"type": "pong"}


async def test_a_refused_move_says_why_and_changes_nothing(pair):
    ann, bob = pair
    version, (red, blue) = ann.state["v"], (card["id"] for card in ann.me["hand"])
    for client, move, code in [
        (bob, {"do": "draw"}, "not_your_turn"),
        (ann, {"do": "play", "card": blue}, "no_match"),
        (ann, {"do": "play", "card": bob.me["hand"][0]["id"]}, "card_not_held"),
        (ann, {"do": "play", "card": -1}, "card_not_held"),
        (ann, {"do": "play", "card": red, "color": "blue"}, "illegal_move"),
        (ann, {"do": "catch", "target": 10**30}, "illegal_move"),
        (ann, {"do": "play", "card": str(red)}, "bad_request"),
        (ann, {"do": "dance"}, "bad_request"),
    ]:
        assert (await client.move(**move))["code"] == code
    assert (await ann.move("draw"))["v"] == version + 1


@pytest.mark.parametrize(
    ("frame", "id"),
    [
        ("", None),
        ("{", None),
        ("[]", None),
        (b'{"type": "ping"}', None),
        ('{"type": "start"}', None),
        ('{"type": "start", "id": "%s"}' % ("x" * 33), None),
        ('{"type": "dance", "id": "c1"}', "c1"),
        ('{"type": "move", "id": "c2"}', "c2"),
        ('{"type": "hello", "token": "again"}', None),
    ],
)
async def test_a_malformed_frame_gets_an_error_and_the_socket_lives_on(pair, frame, id):
    ann, _ = pair
    answer = await answer_to(ann, frame)
    assert (answer["type"], answer["id"], answer["code"]) == ("error", id, "bad_request")
    assert (await ann.move("draw"))["type"] == "state"


@pytest.mark.parametrize(
    ("code", "first", "error", "close"),
    [
        (None, {"type": "hello", "token": "wrong"}, "bad_token", 4003),
        (None, {"type": "ping"}, "bad_request", 4003),
        ("000000", {"type": "hello", "token": "wrong"}, "room_not_found", 4004),
    ],
)
async def test_a_wrong_hello_is_told_why_and_closed(server, pair, code, first, error, close):
    async with connect(f"ws{server.url[4:]}/ws/{code or pair[0].code}", proxy=None) as socket:
        await socket.send(json.dumps(first))
        assert json.loads(await socket.recv())["code"] == error
        await socket.wait_closed()
        assert socket.close_code == close


async def test_a_second_tab_takes_over(server, pair):
    ann, bob = pair
    tab = await Client(server.url, vars(ann)).connect()
    await ann.reader
    assert (ann.close_code, tab.me["hand"]) == (4001, ann.me["hand"])
    await tab.move("draw")
    await catch_up([tab, bob])
    assert bob.room["players"][0]["online"]
    await tab.close()


async def test_of_two_who_want_the_last_seat_one_gets_it(server):
    host = await Client.create(server.url, game="liars")
    for _ in range(4):
        await host.do("add_bot")
    joins = [request("POST", f"{server.url}/api/rooms/{host.code}/players") for _ in range(2)]
    assert sorted(answer.status_code for answer in await asyncio.gather(*joins)) == [201, 409]
    await host.close()


async def test_of_two_who_jump_in_at_once_one_gets_there(server):
    clients = await seat_table(server.url, 3, options={"jump_in": True})
    hands = ["blue-1 blue-2", "red-7 green-1 green-2", "red-7 green-3 green-4"]
    server.stage(clients[0].code, hands=hands, discard="red-7", draw="red-9")
    for client in clients:
        await client.until(lambda client=client: client.table["pile"] == 1)
    jumps = [client.move("play", card=client.me["hand"][0]["id"]) for client in clients[1:]]
    assert {answer.get("code") for answer in await asyncio.gather(*jumps)} == {None, "stale"}
    for client in clients:
        await client.close()


async def test_a_socket_that_falls_silent_is_dropped_and_a_quiet_one_kept(server, monkeypatch):
    monkeypatch.setattr(transport, "PING_AFTER", 0.1)
    monkeypatch.setattr(transport, "DEAD_AFTER", 2)
    ann = await Client.create(server.url)
    bob = await Client.join(server.url, ann.code)
    await catch_up([ann, bob])
    bob.socket.transport.pause_reading()
    await ann.until(lambda: not ann.room["players"][1]["online"])
    assert (await ann.do("back"))["type"] == "state"
    bob.socket.transport.abort()
    await ann.close()


@pytest.mark.parametrize("opcodes", [b"\x8a", b"\x89", b"\x01\x00"], ids=["pong", "ping", "part"])
async def test_a_flood_of_frames_that_are_no_commands_ends_the_socket(pair, opcodes):
    ann, bob = pair
    first, rest = (bytes([opcode, 0x80, 0, 0, 0, 0]) for opcode in (opcodes[0], opcodes[-1]))
    ann.socket.transport.write(first + rest * 5000)
    await bob.until(lambda: not bob.room["players"][0]["online"], seconds=5)


async def test_commands_that_arrive_in_one_lump_are_all_answered_in_order(pair):
    ann, _ = pair
    for number in range(300):
        await ann.socket.send(json.dumps({"type": "dance", "id": str(number), "pad": "x" * 99}))
    await ann.until(lambda: ann.frames[-1].get("id") == "299")
    assert [frame["id"] for frame in ann.frames[-300:]] == [str(n) for n in range(300)]


@pytest.mark.parametrize("length", [0, 125, 126, 65535, 65536])
def test_a_frame_is_written_as_the_websockets_library_writes_it(length):
    text = b"x" * length
    assert transport.text_header(length) + text == Frame(Opcode.TEXT, text).serialize(mask=False)


async def test_a_bad_frame_that_comes_before_the_handshake_is_answered_is_no_fault(server, caplog):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    accept = transport.SocketProtocol.handle_connect

    def with_an_early_frame(protocol, event):
        accept(protocol, event)
        protocol.unparsed += b"\xff\xff" * 20

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(transport.SocketProtocol, "handle_connect", with_an_early_frame)
        writer.write(f"GET /ws/123456 HTTP/1.1\r\nHost: a\r\n{UPGRADE}".encode())
        answer = await asyncio.wait_for(reader.read(), 20)
    writer.close()
    assert answer.startswith(b"HTTP/1.1 101")
    assert (1002).to_bytes(2) in answer.partition(b"\r\n\r\n")[2]
    assert "Error" not in caplog.text
