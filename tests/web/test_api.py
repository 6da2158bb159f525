"""The HTTP API, on a real server."""

import pytest

from takkart.engine.catalog import GAMES, describe
from takkart.engine.records import read_record
from takkart.engine.replay import outcome_of
from takkart.protocol.schema import socket_schema
from tests.support.client import Client, catch_up, play_round, request, seat_table
from tests.support.staged import Staged


@pytest.fixture(scope="module")
def url():
    with Staged() as server:
        yield server.url


def problem_in(response):
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]


async def test_a_room_can_be_made_with_every_preset_and_default_in_the_catalog(url):
    games = (await request("GET", f"{url}/api/catalog")).json()["games"]
    assert [game["id"] for game in games][:5] == ["classic", "flip", "liars", "haft", "nomercy"]
    for game in games:
        defaults = {name: option["default"] for name, option in game["options"].items()}
        for options in (defaults, *game["presets"].values()):
            body = {"game": game["id"], "options": options}
            assert (await request("POST", f"{url}/api/rooms", json=body)).status_code == 201


@pytest.mark.parametrize("body", [b"", b"{}", b'\xef\xbb\xbf{"name": null}\r\n'])
async def test_a_room_needs_no_details_and_is_found_by_a_code_in_persian_digits(url, body):
    ticket = (await request("POST", f"{url}/api/rooms", content=body)).json()
    code = ticket["code"]
    typed = f"\u200f{code[:3]} {code[3:]}".translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹"))
    assert (await request("POST", f"{url}/api/rooms/{typed}/players")).json()["code"] == code
    summary = (await request("GET", f"{url}/api/rooms/{typed}")).json()
    assert [summary[key] for key in ("game", "phase", "players")] == ["classic", "lobby", 2]


@pytest.mark.parametrize(
    ("method", "path", "body", "expected"),
    [
        ("POST", "/api/rooms", b"{", (400, "bad_request")),
        ("POST", "/api/rooms", b"[]", (400, "bad_request")),
        ("POST", "/api/rooms", b"\xff\xfe", (400, "bad_request")),
        ("POST", "/api/rooms", b'{"x": "\xff"}', (400, "bad_request")),
        ("POST", "/api/rooms", b'{"name": 7}', (400, "bad_request")),
        ("POST", "/api/rooms", b'{"name": "\\ud800"}', (400, "bad_request")),
        ("POST", "/api/rooms", b'{"avatar": "dragon"}', (400, "bad_request")),
        ("POST", "/api/rooms", b'{"x": ' + b"[" * 9000, (400, "bad_request")),
        ("POST", "/api/rooms", b"[" * 9000, (400, "bad_request")),
        ("POST", "/api/rooms", b" " * 17_000, (413, "too_large")),
        ("POST", "/api/rooms", b'{"name": "%s"}' % (b"x" * 25), (422, "name_too_long")),
        ("POST", "/api/rooms", b'{"options": {"stacking": []}}', (422, "invalid_option")),
        ("POST", "/api/rooms/000000/players", b"", (404, "room_not_found")),
        ("GET", "/api/rooms/nonsense", b"", (404, "room_not_found")),
        ("GET", "/api/rooms/000000/rounds/x", b"", (400, "bad_request")),
        ("GET", "/nowhere", b"", (404, "not_found")),
        ("DELETE", "/api/rooms", b"", (405, "method_not_allowed")),
    ],
    ids=lambda value: str(value)[:24],
)
async def test_bad_input_gets_a_problem_document(url, method, path, body, expected):
    assert problem_in(await request(method, url + path, content=body)) == expected


async def test_a_wrong_option_is_named(url):
    response = await request("POST", f"{url}/api/rooms", json={"options": {"mercy": 14}})
    assert response.json()["option"] == "mercy"


@pytest.mark.parametrize("game", GAMES)
async def test_a_finished_rounds_record_replays_to_the_end_that_was_played(url, game):
    clients = await seat_table(url, 3, game=game)
    host = clients[0]
    assert problem_in(await host.record(1)) == (404, "round_not_found")
    await play_round(clients)
    record = read_record((await host.record(1)).content)
    outcome, seats = outcome_of(record), host.table["seats"]
    assert (outcome.refused, outcome.winners) == (None, host.table["winners"])
    assert [sorted(hand) for hand in outcome.hands] == [seat["hand"] for seat in seats]
    assert record.seed_hash == host.room["seed_hash"]
    steps = (await host.record(1, "/steps")).json()["steps"]
    assert len(steps) == len(record.moves) + 1 and steps[-1]["turn"] is None
    for client in clients:
        await client.close()


async def test_a_record_is_for_members_only(url):
    ann, bob = await seat_table(url)
    await ann.do("end")
    stranger = await Client.create(url)
    stranger.code = ann.code
    await ann.do("remove", player=bob.player)
    assert (await ann.record(1)).status_code == 200
    for client in (stranger, bob):
        assert problem_in(await client.record(1)) == (401, "bad_token")
    response = await request("GET", f"{url}/api/rooms/{ann.code}/rounds/1/steps")
    assert problem_in(response) == (401, "bad_token")
    assert problem_in(await ann.record(10**30)) == (404, "round_not_found")
    for client in (ann, bob, stranger):
        await client.close()


@pytest.mark.parametrize("path", ["/healthz", "/readyz", "/api/catalog", "/"])
async def test_head_is_answered_as_get_is(url, path):
    head, get = [await request(method, url + path) for method in ("HEAD", "GET")]
    assert (head.status_code, head.content) == (200, b"")
    assert head.headers["content-length"] == get.headers["content-length"]


@pytest.mark.parametrize(
    ("accepted", "coding"),
    [("gzip", "gzip"), ("GZIP; q=0.5", "gzip"), ("gzip;q=0", None), ("x-gzip-2, gzip;q=0.0", None)],
)
async def test_gzip_is_sent_only_to_a_client_that_takes_it(url, accepted, coding):
    response = await request("GET", f"{url}/api/catalog", headers={"accept-encoding": accepted})
    assert response.headers.get("content-encoding") == coding


async def test_a_tv_makes_a_room_without_a_seat_and_the_first_player_is_its_host(url):
    tv = await Client.create(url, watch=True)
    assert (await request("GET", f"{url}/api/rooms/{tv.code}")).json()["players"] == 0
    ann, bob = [await Client.join(url, tv.code) for _ in range(2)]
    await ann.do("start")
    await catch_up([tv, ann, bob])
    assert (tv.room["host"], tv.room["seats"]) == (ann.player, [ann.player, bob.player])
    assert tv.me["seat"] is None
    for client in (tv, ann, bob):
        await client.close()


async def test_an_avatar_is_chosen_at_the_door(url):
    catalog = (await request("GET", f"{url}/api/catalog")).json()
    first, last = catalog["avatars"][0], catalog["avatars"][-1]
    ann = await Client.create(url, avatar=last)
    code = ann.code
    await request("POST", f"{url}/api/rooms/{code}/players", json={"name": "Bo", "avatar": last})
    summary = (await request("GET", f"{url}/api/rooms/{code}")).json()
    assert summary["avatars"] == [first, last]
    assert [away["avatar"] for away in summary["away"]] == [first]
    await ann.close()


async def test_the_catalog_leaves_out_nothing_that_the_engine_describes(url):
    games = (await request("GET", f"{url}/api/catalog")).json()["games"]
    assert games == [describe(game) for game in GAMES.values()]


async def test_the_sockets_schema_is_served(url):
    response = await request("GET", f"{url}/api/schema")
    assert response.headers["content-type"].startswith("application/json")
    assert response.json() == socket_schema()
    assert {"ClientFrame", "ServerFrame"} <= response.json()["$defs"].keys()
