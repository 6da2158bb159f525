"""Passwords, TLS and Unix sockets, and the one line that a wrong URL gets."""

import subprocess
from urllib.parse import quote

import pytest

from takkart.store.base import Saved, StoreError, Write
from tests.store.waiting import Recorder
from tests.support.needs import need
from tests.support.process import free_port
from tests.support.redis import RedisServer

PASSWORD = "sesame/@#?% ok"


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """A Redis with a password, on a plain port, a TLS port and a Unix socket."""
    need("redis-server")
    folder = tmp_path_factory.mktemp("tls")
    key, certificate, port = str(folder / "key.pem"), str(folder / "cert.pem"), free_port()
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    names = ("-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate)
    subprocess.run([need("openssl"), *request.split(), *names], check=True, capture_output=True)
    with RedisServer(
        *("--requirepass", PASSWORD, "--unixsocket", "redis.sock"),
        *("--user", "takkart", "on", ">sesame", "~takkart:*", "&takkart:*", "+@all", "-@admin"),
        *("--tls-port", str(port), "--tls-auth-clients", "no"),
        *("--tls-cert-file", certificate, "--tls-key-file", key),
    ) as redis:
        yield {
            "password": quote(PASSWORD, safe=""),
            "plain": f"127.0.0.1:{redis.port}",
            "tls": f"127.0.0.1:{port}",
            "unix": redis.dir / "redis.sock",
            "certificate": certificate,
            "nobody": f"127.0.0.1:{free_port()}",
        }


@pytest.mark.parametrize(
    "url",
    [
        "redis://:{password}@{plain}",
        " REDIS://default:{password}@{plain}/1?decode_responses=1&protocol=3\n",
        "redis://takkart:sesame@{plain}/2",
        "rediss://:{password}@{tls}/3?ssl_ca_certs={certificate}",
        "unix://:{password}@{unix}?db=4",
    ],
)
async def test_it_saves_and_listens(guarded, connect, url):
    store, recorder = await connect(url.format(**guarded)), Recorder()
    await store.listen("1", recorder)
    assert await store.save(Write("1", 0, 1, b"room", notice=b"news"))
    assert await store.load("1") == Saved(1, b"room")
    await recorder.hears(b"news")


@pytest.mark.parametrize(
    ("url", "says"),
    [
        ("redis://:sesame@{nobody}", "Redis at 127.0.0.1"),
        ("redis://:sesame@{plain}", "password"),
        ("redis://{plain}", "Authentication required"),
        ("redis://:{password}@{plain}/99", "out of range"),
        ("redis://:{password}@{tls}", "Redis at 127.0.0.1"),
        ("rediss://:{password}@{tls}", "certificate"),
        ("rediss://:{password}@{tls}?ssl_ca_certs=missing.pem", "No such file"),
        ("redis://:{password}@{plain}?sesame=1", "unknown option"),
        ("redis://:{password}@{plain}/one", "must look like"),
        ("redis://:sesame/x@{plain}", "percent-encoded"),
        ("redis://:12#sesame@{plain}", "percent-encoded"),
        ("redis://:sesame@127.0.0.1:port", "must look like"),
        ("redis://:sesame@[::1", "must look like"),
        ("sesame@{plain}", "must look like"),
    ],
)
async def test_a_wrong_url_gets_one_line_without_the_password(guarded, connect, url, says):
    with pytest.raises(StoreError, match=says) as raised:
        await connect(url.format(**guarded))
    assert "sesame" not in str(raised.value)
    assert "\n" not in str(raised.value)
