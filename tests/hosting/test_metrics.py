"""Who may read `/metrics`."""

import httpx
import pytest

from takkart.web.limits.proxies import is_from_this_machine
from tests.support.staged import Staged

TOKEN = "for-prometheus"
FORWARDED = {"x-forwarded-for": "203.0.113.9"}


@pytest.fixture(scope="module", params=["", "127.0.0.1"], ids=["no proxy", "a trusted proxy"])
def http(request):
    with (
        Staged(metrics_token=TOKEN, trusted_proxies=request.param) as server,
        httpx.Client(base_url=server.url, trust_env=False) as http,
    ):
        yield http


def test_this_machine_needs_no_token(http):
    assert "takkart_sockets" in http.get("/metrics").text


@pytest.mark.parametrize(
    "header",
    [
        *("X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "Forwarded", "Via"),
        *("X-Real-IP", "CF-Connecting-IP", "True-Client-IP", "Fly-Client-IP"),
    ],
)
@pytest.mark.parametrize("value", ["127.0.0.1", ""])
def test_a_forwarded_request_finds_no_such_route(http, header, value):
    answer = http.get("/metrics", headers={header: value})
    assert (answer.status_code, answer.json()) == (404, http.get("/api/none").json())


@pytest.mark.parametrize(
    ("given", "status"), [(TOKEN, 200), (TOKEN[:-1], 404), (TOKEN + "x", 404), ("رمز", 404)]
)
def test_the_token_opens_it_from_anywhere(http, given, status):
    headers = FORWARDED | {"authorization": f"Bearer {given}".encode()}
    assert http.get("/metrics", headers=headers).status_code == status


def test_with_no_token_set_an_empty_one_opens_nothing():
    with Staged() as server:
        headers = FORWARDED | {"authorization": "Bearer"}
        answer = httpx.get(f"{server.url}/metrics", headers=headers, trust_env=False)
        assert answer.status_code == 404


def test_only_loopback_is_this_machine():
    peers = ["127.0.0.1", "::1", "::ffff:127.0.0.1", "192.168.1.5", "172.17.0.1", "fe80::1", ""]
    assert [peer for peer in peers if is_from_this_machine(peer, [])] == peers[:3]
