"""The manual's own backup and restore commands bring back a game in mid-round."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import yaml

from tests.support.client import catch_up, play_round, request, seat_table
from tests.support.needs import ROOT, need
from tests.support.redis import RedisServer
from tests.support.servers import Server

UNLIMITED = {"TAKKART_RATE_LIMITS": "false"}


def run_from_manual(word, folder, programs):
    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    (line,) = (line for line in manual.splitlines() if word in line)
    here = re.sub(r"^docker compose .*? redis ", "", line)
    env = os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(here, shell=True, cwd=folder, env=env, check=True)


async def check_that_it_comes_back(server, back_up, restore):
    clients = await seat_table(server.url, options={"turn_seconds": 300})
    back_up()
    hands = [client.me["hand"] for client in clients]
    await play_round(clients)
    later = (await request("POST", f"{server.url}/api/rooms")).json()["code"]

    server.kill()
    restore()
    server.start()
    assert (await request("GET", f"{server.url}/api/rooms/{later}")).status_code == 404
    for client in clients:
        await client.connect()
    await catch_up(clients)
    assert [client.me["hand"] for client in clients] == hands
    await play_round(clients)
    assert (await clients[0].record(1)).status_code == 200


async def test_on_redis_as_compose_runs_it(tmp_path):
    need("redis-server")
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
    _, *flags = compose["services"]["redis"]["command"]
    with (
        RedisServer(*flags) as redis,
        Server(env=UNLIMITED | {"TAKKART_REDIS_URL": redis.url}) as server,
    ):
        cli = tmp_path / "redis-cli"
        cli.write_text(f'#!/bin/sh\n{shlex.quote(need("redis-cli"))} -p {redis.port} "$@"')
        cli.chmod(0o755)

        def restore():
            redis.kill()
            run_from_manual("< games.rdb", redis.dir, tmp_path)
            redis.start().restart()

        await check_that_it_comes_back(
            server, lambda: run_from_manual("> games.rdb", redis.dir, tmp_path), restore
        )


async def test_on_the_embedded_store():
    with Server(env=UNLIMITED) as server:
        where = server.env["TAKKART_DATA_DIR"], Path(sys.executable).parent
        await check_that_it_comes_back(
            server,
            lambda: run_from_manual(".backup(", *where),
            lambda: run_from_manual("cp games.sqlite3", *where),
        )
