"""Kept tables over real sockets and HTTP, on each kind of store."""

import csv
import io
from contextlib import ExitStack
from http.cookies import SimpleCookie

import pytest

from takkart.web.limits.by_address import NEW_KEPT_TABLES
from takkart.web.site import invites
from tests.faults.cluster import Cluster
from tests.support.client import Client, catch_up, request
from tests.support.needs import need
from tests.support.staged import Staged

TITLE = 'جمعه‌ها <b>"$x"'


@pytest.fixture(scope="module")
def server():
    with Staged() as server:
        yield server


@pytest.fixture(params=["sqlite", "redis", "cluster"])
def any_server(request, server):
    with ExitStack() as started:
        if request.param == "sqlite":
            yield server
            return
        need("redis-server")
        is_cluster = request.param == "cluster"
        url = started.enter_context(Cluster()).url if is_cluster else None
        yield started.enter_context(
            Staged(2, redis_url=url or request.getfixturevalue("redis_url"))
        )


async def ask(client, path, method="GET", **headers):
    headers = {"Authorization": f"Bearer {client.token}"} | headers
    return await request(method, f"{client.url}/api/{path.format(client.code)}", headers=headers)


async def kept_table(server, *names):
    """The first has won one match."""
    clients = [await Client.create(server.url, name=names[0])]
    clients += [await Client.join(server.url, clients[0].code, name=name) for name in names[1:]]
    await clients[0].do("keep", title=TITLE)
    await win(server, clients)
    return clients


async def win(server, clients):
    owner, played = clients[0], clients[0].table and clients[0].table["round"]
    server.stage(owner.code, hands=["red-1"] * len(clients), discard="red-7", draw="red-2")
    await owner.until(lambda: owner.table and owner.table["round"] != played)
    await owner.move("play", card=owner.me["hand"][0]["id"])
    await catch_up(clients)


async def go_home(*clients):
    for client in clients:
        await client.do("leave")
        await client.reader


async def invitation(client):
    return (await ask(client, "rooms/{}/invite")).json()


async def test_a_table_is_kept_played_left_entered_by_key_and_deleted(any_server):
    ann, bob = await kept_table(any_server, "Ann", "Bob")
    room, store = f"{ann.url}/api/rooms/{ann.code}", any_server.hub.store
    invite = await invitation(bob)
    key = invite["key"]
    assert invite["url"].endswith(f"/r/{ann.code}#key={key}") and len(key) == 32
    await go_home(ann, bob)
    whole = any_server.run(store.whole_room(ann.code))
    assert 365 < (whole.expires - any_server.clock.now()) / 86400 < 367

    refused = await request("POST", f"{room}/players", json={"name": "Cy"})
    assert (refused.status_code, refused.json()["code"]) == (403, "room_locked")
    assert not {"Ann", "Bob", "title"} & set((await request("GET", room)).text.split('"'))
    cy = await Client.join(ann.url, ann.code, name="Cy", key=key)
    assert cy.room["title"] == TITLE
    standings = (await ask(ann, "rooms/{}/standings")).json()
    records = [(p["id"], p["name"], p["played"], p["won"]) for p in standings["players"]]
    assert records == [("p1", "Ann", 1, 1), ("p2", "Bob", 1, 0), ("p3", "Cy", 0, 0)]
    assert len(standings["matches"]) == 1 and (await bob.record(1)).status_code == 200

    await ann.connect()
    await bob.connect()
    await ann.do("start")
    await ann.do("remove", player=bob.player, forget=True)
    assert (await ann.record(1)).json()["players"][0] == "Ann"
    assert b"Bob" not in repr(any_server.run(store.whole_room(ann.code))).encode()
    await ann.do("delete")
    await cy.reader
    assert cy.close_code == 4004 and any_server.run(store.whole_room(ann.code)) is None


async def test_what_is_erased_is_in_no_file_of_sqlite():
    def files():
        return b"".join(file.read_bytes() for file in server.settings.data_dir.iterdir())

    with Staged() as server:
        ann, bob = await kept_table(server, "Annabelle", "Bobbington")
        await bob.do("say", text="something private")
        secrets = [b"Bobbington", b"something private", b"Annabelle", TITLE.encode()]
        assert all(secret in files() for secret in secrets)
        assert ann.token.encode() not in files()
        await bob.do("leave", forget=True)
        assert [secret in files() for secret in secrets] == [False, False, True, True]
        await ann.do("delete")
        assert not any(secret in files() for secret in secrets)


async def test_only_a_member_gets_the_standings_and_the_key(server):
    ann, bob = await kept_table(server, "Ann", "Bob")
    await go_home(bob)
    asker = await Client.join(server.url, ann.code, reclaim=bob.player)
    stranger = Client(server.url, {"code": ann.code, "player": "", "token": "x" * 32})
    ordinary = await Client.create(server.url)
    for client, code in [(asker, "not_seated"), (stranger, "bad_token"), (ordinary, "not_kept")]:
        assert list(await invitation(client)) == ["url"]
        for path in ("rooms/{}/standings", "rooms/{}/standings.csv"):
            assert (await ask(client, path)).json()["code"] == code
        assert (await ask(client, "tables/{}", "POST")).json()["code"] == code


@pytest.mark.parametrize(
    ("query", "played"),
    [
        ("period=tonight", 1),
        ("period=year&game=classic", 1),
        ("period=&game=", 1),
        ("game=flip", 0),
    ],
)
async def test_a_query_chooses_the_period_and_the_game(server, query, played):
    ann, _ = await kept_table(server, "Ann", "Bob")
    answer = (await ask(ann, "rooms/{}/standings?" + query)).json()
    assert answer["played"] == len(answer["matches"]) == answer["players"][0]["won"] == played
    for bad in ("period=week", "game=chess", "period=%00"):
        assert (await ask(ann, "rooms/{}/standings?" + bad)).json()["code"] == "bad_request"


async def test_the_csv_has_persian_names_and_no_formula(server):
    plain = ["سارا", 'Ann, "A"', "a;b", "2Pac"]
    guarded = ["=1+1", "＝2+2", "@SUM(1)", "-1+2", "007", "1/2"]
    ann, *_ = await kept_table(server, *plain, *guarded)
    answer = await ask(ann, "rooms/{}/standings.csv")
    assert answer.headers["content-type"] == "text/csv; charset=utf-8"
    head = "\ufeffname,played,won,classic_played,classic_won\r\n" + '"سارا",1,1,1,1\r\n'
    assert answer.content.decode().startswith(head)
    rows = csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig")))
    assert [row["name"] for row in rows] == plain + [f"'{name}" for name in guarded]


async def test_the_door_has_the_title_only_with_the_key(server):
    ann, _ = await kept_table(server, "Ann", "Bob")
    key, route = (await invitation(ann))["key"], f"{server.url}/api/rooms/{ann.code}"
    for query in ("", "?key=", f"?key={key[::-1]}", "?key=%ff%00"):
        answer = await request("GET", route + query)
        assert answer.status_code == 200 and "جمعه‌ها" not in answer.text
    assert "جمعه‌ها" in (await request("GET", f"{route}?key={key}")).text


async def test_a_tables_link_has_its_key_and_the_language_of_whoever_shares_it(server, monkeypatch):
    monkeypatch.setattr(invites, "lan_address", lambda: None)
    ann, _ = await kept_table(server, "Ann", "Bob")
    route = f"{server.url}/api/rooms/{ann.code}/invite?lang=fa"
    headers = {"authorization": f"Bearer {ann.token}"}
    invite = (await request("GET", route, headers=headers)).json()
    assert invite["url"] == f"{server.url}/r/{ann.code}?lang=fa#key={invite['key']}"
    assert invite["qr"] == invites.qr_rows(invite["url"])


def cookies_of(answer):
    return SimpleCookie("\n".join(answer.headers.get_list("set-cookie")))


async def test_cookies_remember_several_tables_for_this_site_alone(server):
    owners = [(await kept_table(server, "Ann", "Bob"))[0] for _ in range(2)]
    jar = {}
    for owner in owners:
        [cookie] = cookies_of(await ask(owner, "tables/{}", "POST", Origin=server.url)).values()
        assert cookie["httponly"] and cookie["samesite"] == "strict" and not cookie["secure"]
        assert cookie["path"] == "/api/tables" and int(cookie["max-age"]) > 366 * 86400
        jar[cookie.key] = cookie.value

    async def tables(**headers):
        cookies = "; ".join(f"{name}={value}" for name, value in jar.items())
        headers["Cookie"] = f"other=1; takkart_12=x; {cookies}"
        return await request("GET", f"{server.url}/api/tables", headers=headers)

    seats = [(t["code"], t["token"], t["title"]) for t in (await tables()).json()["tables"]]
    assert seats == [(owner.code, owner.token, TITLE) for owner in owners]
    for foreign in ({"Origin": "http://127.0.0.1:1"}, {"Sec-Fetch-Site": "same-site"}):
        assert (await tables(**foreign)).json() == {"tables": []}
        assert not cookies_of(await ask(owners[0], "tables/{}", "POST", **foreign))

    secure = await ask(owners[0], "tables/{}", "POST", Origin=server.url.replace("http", "https"))
    assert all(cookie["secure"] for cookie in cookies_of(secure).values()) and cookies_of(secure)
    await owners[0].do("delete")
    answer = await tables()
    assert len(answer.json()["tables"]) == 1
    assert not cookies_of(answer)  # It may be restored, so its token stays in the browser.


async def test_a_join_sets_the_cookie_only_for_a_member_of_a_kept_table(server):
    ann = await Client.create(server.url)
    join = f"{server.url}/api/rooms/{ann.code}/players"
    assert not cookies_of(await request("POST", join))
    await ann.do("keep", title=TITLE)
    asking = await request("POST", join)
    assert asking.json()["asks"] and not cookies_of(asking)
    cookie = {"Cookie": f"takkart_{ann.code}={asking.json()['token']}"}
    assert (await request("GET", f"{server.url}/api/tables", headers=cookie)).json()["tables"] == []
    answer = await request("POST", join, json={"key": (await invitation(ann))["key"]})
    assert cookies_of(answer)[f"takkart_{ann.code}"].value == answer.json()["token"]


async def test_an_address_keeps_ten_tables_a_day_and_only_those_count():
    with Staged(rate_limits=True) as server:
        for _ in range(NEW_KEPT_TABLES.limit):
            refused, owner = await Client.create(server.url), await Client.create(server.url)
            assert (await refused.send("keep", title=""))["code"] == "bad_request"
            await owner.do("keep", title="One")
        answer = await refused.send("keep", title="One more")
        assert answer["code"] == "rate_limited" and "10 new tables a day" in answer["detail"]
        assert "title" not in refused.room
        await owner.do("keep", title="Renamed")


async def test_the_setting_turns_keeping_off_and_the_page_knows():
    with Staged(kept_tables=False) as server:
        ann = await Client.create(server.url)
        assert (await ann.send("keep", title=TITLE))["code"] == "keeping_off"
        assert '"keptTables":false' in (await request("GET", server.url)).text
