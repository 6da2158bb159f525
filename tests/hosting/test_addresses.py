"""`--host`: where the server listens, and what its invitations name."""

import socket

import httpx
import pytest

from takkart.cli.serve import launch
from takkart.web.site import invites
from tests.support.process import LOOPBACK


@pytest.mark.parametrize(
    ("bound_to", "host"),
    [
        ("127.0.0.1", "localhost"),
        ("::1", "localhost"),
        ("::", "192.168.1.5"),
        ("10.0.0.7", "10.0.0.7"),
        ("fd00::7", "[fd00::7]"),
    ],
)
def test_an_invitation_names_an_address_where_it_listens(serve, monkeypatch, bound_to, host):
    monkeypatch.setattr(invites, "lan_address", lambda: "192.168.1.5")
    server = serve("sqlite")
    server.app.state.services.bound_to = bound_to
    url, headers = f"{server.url}/api/rooms/482913/invite", {"host": "localhost:8000"}
    link = httpx.get(url, headers=headers, trust_env=False).json()["url"]
    assert link == f"http://{host}:8000/r/482913"


@pytest.mark.parametrize(("host", "with_ipv4"), [("::", True), ("[::]", True), ("::1", False)])
def test_every_ipv6_address_takes_ipv4_too(monkeypatch, host, with_ipv4):
    asked, create_server = {}, socket.create_server

    def on_loopback(_, **options):
        asked.update(options)
        return create_server((LOOPBACK, 0))

    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    monkeypatch.setattr(socket, "create_server", on_loopback)
    launch.listen(host, 0).close()
    assert (asked["family"], asked["dualstack_ipv6"]) == (socket.AF_INET6, with_ipv4)
