import pytest

from takkart.web.limits.proxies import Proxies


def client(peer, *forwarded, proxies=None):
    headers = [(b"x-forwarded-for", value.encode()) for value in forwarded]
    return (proxies or Proxies(["10.0.0.0/8", "::1/128"])).client(peer, headers)


@pytest.mark.parametrize(
    ("peer", "forwarded", "expected"),
    [
        ("10.0.0.1", [], "10.0.0.1"),
        ("10.0.0.1", ["203.0.113.9"], "203.0.113.9"),
        ("::ffff:10.0.0.1", ["203.0.113.9:50000"], "203.0.113.9"),
        ("::1", ["[2001:db8::7]:443"], "2001:db8::7"),
        ("10.0.0.1", ["192.0.2.1, 203.0.113.9", "10.0.0.2"], "203.0.113.9"),
        ("10.0.0.1", ["192.0.2.1, unknown"], "10.0.0.1"),
        ("198.51.100.1", ["203.0.113.9"], "198.51.100.1"),
    ],
)
def test_the_client_is_the_nearest_address_that_is_not_trusted(peer, forwarded, expected):
    assert client(peer, *forwarded) == expected


def test_a_proxy_that_is_not_trusted_is_named_once(caplog):
    proxies = Proxies(["10.0.0.0/8"])
    for _ in range(3):
        client("198.51.100.1", proxies=proxies)
        client("10.0.0.1", "203.0.113.9", proxies=proxies)
        client("::ffff:172.18.0.1", "203.0.113.9", proxies=proxies)
        client("10.0.0.1", "203.0.113.9, 198.51.100.7", proxies=proxies)
    gateway, cdn = caplog.messages
    assert "add 172.18.0.1 to TAKKART_TRUSTED_PROXIES" in gateway
    assert "add 198.51.100.7 to TAKKART_TRUSTED_PROXIES" in cdn
