"""`takkart serve` as a process: how it starts, refuses to start, and ends."""

import contextlib
import json
import signal
import socket
import subprocess
import sys

import httpx
import psutil
import pytest

from tests.support.client import play_round, seat_table
from tests.support.needs import need
from tests.support.process import LOOPBACK, PATIENCE, free_port, wait_until
from tests.support.redis import RedisServer
from tests.support.servers import TAKKART, Server


def refusal(*flags, **settings):
    """All that a server says when it cannot start, which has to be one line."""
    server = Server(*flags, env={f"TAKKART_{k.upper()}": str(v) for k, v in settings.items()})
    try:
        assert server.start(wait=False).process.wait(PATIENCE) == 1
        (line,) = server.log.splitlines()
    finally:
        server.stop()
    assert line.startswith("takkart: ")
    return line


def test_a_port_in_use_is_one_line():
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal("--port", str(port))


def test_a_bad_setting_is_one_line():
    assert "TAKKART_RATE_LIMITS must be true or false" in refusal(rate_limits="maybe")


def test_an_unreachable_redis_is_one_line_without_the_password():
    port = free_port()
    line = refusal(redis_url=f"redis://:secret@{LOOPBACK}:{port}")
    assert f"Redis at {LOOPBACK}:{port}" in line
    assert "secret" not in line


def test_workers_are_refused_on_the_embedded_store():
    assert "set TAKKART_REDIS_URL" in refusal("--workers", "2")


def test_a_second_server_on_the_same_folder_is_refused():
    with Server() as first:
        assert "Another Takkart" in refusal(data_dir=first.env["TAKKART_DATA_DIR"])
        first.process.send_signal(signal.SIGINT)
        assert first.process.wait(PATIENCE) == 0
        assert "Traceback" not in first.log


def test_the_other_commands_do_not_import_the_web_stack():
    code = "import sys, takkart.cli; print(*{'fastapi', 'uvicorn', 'redis'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows another process's limits")
def test_it_starts_in_a_shell_with_poor_defaults():
    env = {"PYTHONIOENCODING": "ascii", "TAKKART_PUBLIC_URL": "https://بازی.test"}
    shell = ("sh", "-c", 'ulimit -S -n 128; exec "$@"', "sh", *TAKKART)
    with Server(env=env, program=shell) as server:
        soft, hard = psutil.Process(server.pid).rlimit(psutil.RLIMIT_NOFILE)
        assert soft == hard
        assert "embedded store" in server.log


async def test_the_log_of_a_round_is_json_and_holds_no_secret():
    need("redis-server")
    with RedisServer("--requirepass", "hunter2") as redis:
        url = redis.url.replace("//", "//:hunter2@")
        with Server(env={"TAKKART_REDIS_URL": url, "TAKKART_RATE_LIMITS": "false"}) as server:
            clients = await seat_table(server.url)
            hand = [card["face"] for card in clients[0].me["hand"]]
            await play_round(clients)
            seed = (await clients[0].record(1)).json()["seed"]
            redis.kill()
            assert (await clients[0].send("start"))["code"] == "store_unavailable"
            assert server.terminate() == 0
            log = server.log

    for secret in ("hunter2", seed, *hand, *(client.token for client in clients)):
        assert secret not in log
    _, _, after_banner = log.partition("\n\n{")
    entries = [json.loads(line) for line in f"{{{after_banner}".splitlines()]
    assert {"started", "stopped"} <= {entry["message"] for entry in entries}


async def test_sigterm_waits_neither_for_a_frozen_redis_nor_for_a_slow_client():
    need("redis-server")
    with RedisServer() as redis, Server(env={"TAKKART_REDIS_URL": redis.url}) as server:
        host, _ = await seat_table(server.url)
        with socket.create_connection((LOOPBACK, server.port)) as slow:
            slow.sendall(b"POST /api/rooms HTTP/1.1\r\nhost: a\r\ncontent-length: 9\r\n\r\n{")
            redis.process.send_signal(signal.SIGSTOP)
            await host.socket.send('{"type":"say","id":"1","text":"hello"}')
            assert server.terminate() == 0
        assert "Traceback" not in server.log


def metric(server, name):
    lines = httpx.get(f"{server.url}/metrics", trust_env=False).text.splitlines()
    return sum(float(line.split()[1]) for line in lines if line.startswith(f"{name} "))


def workers_of(server):
    workers = []
    for child in psutil.Process(server.pid).children():
        with contextlib.suppress(psutil.NoSuchProcess):
            if "--multiprocessing-fork" in child.cmdline():
                workers.append(child)
    return workers


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def two_workers():
    need("redis-server")
    with RedisServer() as redis:
        env = {"TAKKART_REDIS_URL": redis.url, "TAKKART_RATE_LIMITS": "false"}
        with Server("--workers", "2", env=env) as server:
            yield server, redis


async def test_metrics_add_up_over_workers_and_forget_a_dead_one(two_workers):
    server, _ = two_workers
    first, second = workers_of(server)
    # With one worker paused, the other takes every new connection.
    first.suspend()
    await seat_table(server.url, players=2)
    second.suspend()
    first.resume()
    await seat_table(server.url, players=3)
    second.resume()
    assert metric(server, "takkart_sockets") == 5

    second.kill()
    wait_until(lambda: metric(server, "takkart_sockets") == 3, "the gauge to fall")
    assert metric(server, "takkart_rooms_made_total") == 2
    wait_until(lambda: len(workers_of(server)) == 2, "a new worker")
    workers = workers_of(server)

    first.suspend()  # SIGTERM has to end a hung worker too.
    assert server.terminate() == 0
    wait_until(lambda: all(map(ended, workers)), "the workers to end")


def test_workers_outlast_a_dead_redis_but_not_a_dead_parent(two_workers):
    server, redis = two_workers
    redis.kill()
    workers_of(server)[0].kill()
    wait_until(lambda: server.log.count("replacing a worker") > 1, "a new worker to fail")
    redis.start()
    server.wait_ready()

    workers = workers_of(server)
    server.process.kill()
    wait_until(lambda: all(map(ended, workers)), "the workers to end")


@pytest.mark.parametrize(("trusted", "scheme"), [("", "http"), ("127.0.0.0/8", "https")])
def test_forwarded_headers_count_only_from_a_trusted_proxy(trusted, scheme):
    env = {"TAKKART_TRUSTED_PROXIES": trusted, "FORWARDED_ALLOW_IPS": "*"}
    with Server(env=env) as server, httpx.Client(base_url=server.url, trust_env=False) as http:
        headers = {"host": "cards.test", "x-forwarded-proto": "https"}
        invite = http.get("/api/rooms/123456/invite", headers=headers).json()
        assert invite["url"] == f"{scheme}://cards.test/r/123456"

        forged = [{"x-forwarded-for": f"203.0.113.{n}"} for n in range(40)]
        statuses = {http.get("/api/rooms/123456", headers=each).status_code for each in forged}
        assert statuses == ({404} if trusted else {404, 429})
