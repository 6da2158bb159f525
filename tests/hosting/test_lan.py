import pytest

from takkart.web.site.lan import lan_address, likeliest

LOOPBACK = ("lo", "127.0.0.1")
DOCKER = ("docker0", "172.17.0.1")


@pytest.mark.parametrize(
    ("others", "best"),
    [
        ([DOCKER, ("virbr0", "192.168.122.1"), ("tun0", "10.8.0.2")], ("eth0", "172.20.4.9")),
        ([("eth0", "10.0.0.4"), ("eth1", "203.0.113.7")], ("wlan0", "192.168.1.5")),
        ([("utun3", "10.2.0.2"), ("bridge100", "192.168.64.1")], ("en0", "10.9.0.7")),
        ([("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1")], ("Intel Wi-Fi", "10.0.0.7")),
        ([DOCKER], ("eth0", "203.0.113.7")),
        ([("eth0", "169.254.3.3")], ("tailscale0", "100.64.0.5")),
    ],
)
def test_the_address_that_a_phone_can_reach_is_chosen(others, best):
    assert likeliest([LOOPBACK, *others, best]) == best[1]
    assert likeliest([best, *others, LOOPBACK]) == best[1]


def test_a_machine_with_no_network_has_no_address():
    assert likeliest([LOOPBACK, ("eth0", "169.254.3.3")]) is None


def test_our_container_does_not_offer_its_own_address(monkeypatch):
    monkeypatch.setattr("takkart.web.site.lan.likeliest", lambda _: "172.18.0.3")
    monkeypatch.delenv("container", raising=False)
    assert lan_address() == "172.18.0.3"
    monkeypatch.setenv("container", "takkart")
    assert lan_address() is None
