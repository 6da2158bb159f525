"""The address at which phones on the local network can reach this machine."""

import os
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Likeliest first: home routers, then offices, then the range that container bridges also use.
PRIVATE = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))

# Bridges and tunnels, which have private addresses that no phone on the Wi-Fi can reach.
VIRTUAL_PREFIXES = (
    *("br-", "bridge", "cni", "docker", "flannel", "incus", "lxc", "lxd", "podman", "veth"),
    *("vbox", "virbr", "vmnet", "ipsec", "ppp", "tailscale", "tap", "tun", "utun", "wg", "zt"),
)
VIRTUAL_WORDS = ("hyper-v", "virtualbox", "vmware", "vpn", "wintun", "wireguard", "zerotier")


def lan_address() -> str | None:
    """Read from the network interfaces; nothing is sent anywhere."""
    if os.environ.get("container") == "takkart":  # noqa: SIM112 (systemd's name for it)
        return None  # Our image sets this. A container's own address is of no use to a phone.
    return likeliest(
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def likeliest(interfaces: Iterable[tuple[str, str]]) -> str | None:
    """The best of these (interface name, IPv4 address) pairs."""
    ranked = [
        (_is_virtual(name.lower()), _range_rank(address), text)
        for name, text in interfaces
        if not ((address := IPv4Address(text)).is_loopback or address.is_link_local)
    ]
    return min(ranked)[-1] if ranked else None


def _is_virtual(name: str) -> bool:
    return name.startswith(VIRTUAL_PREFIXES) or any(word in name for word in VIRTUAL_WORDS)


def _range_rank(address: IPv4Address) -> int:
    return next((rank for rank, block in enumerate(PRIVATE) if address in block), len(PRIVATE))
