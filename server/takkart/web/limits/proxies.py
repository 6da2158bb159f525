"""Who a request is from when a proxy has passed it on."""

import logging
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

log = logging.getLogger(__name__)

Headers = Sequence[tuple[bytes, bytes]]

_MAX_HOPS = 8
_PEERS_NAMED = 10
_SIGNS_OF_A_PROXY = {b"x-forwarded-for", b"x-real-ip", b"forwarded", b"cf-connecting-ip"}
_FORWARDED_HEADER = re.compile(rb"forwarded|^via$|-ip$")
"""Wider than those signs: also what a proxy adds that names no client, and each CDN's own."""


class Proxies:
    def __init__(self, trusted: Iterable[str]) -> None:
        self._networks = [ip_network(network) for network in trusted]
        self._named: set[str] = set()

    def trusts(self, host: str) -> bool:
        address = _address_in(host) if self._networks else None
        return address is not None and any(address in network for network in self._networks)

    def client(self, peer: str, headers: Headers) -> str:
        """The nearest address on the request's way that is no trusted proxy."""
        if not self.trusts(peer):
            if any(name in _SIGNS_OF_A_PROXY for name, _ in headers):
                self._name(peer)
            return peer
        hops = b",".join(value for name, value in headers if name == b"x-forwarded-for")
        earlier = [hop for hop in hops.decode("latin-1").rsplit(",", _MAX_HOPS) if hop.strip()]
        client = peer
        while earlier and self.trusts(client):
            address = _address_in(earlier.pop().strip()[:100])
            if address is None:
                return client
            client = str(address)
        if earlier:
            self._name(client)
        return client

    def is_secure(self, peer: str, headers: Headers) -> bool:
        """Whether a trusted proxy says that the browser used HTTPS."""
        said = [value for name, value in headers if name == b"x-forwarded-proto"]
        return bool(said) and self.trusts(peer) and said[-1].startswith((b"https", b"wss"))

    def _name(self, peer: str) -> None:
        peer = str(_address_in(peer) or peer)
        if peer not in self._named and len(self._named) < _PEERS_NAMED:
            self._named.add(peer)
            log.warning(
                f"{peer} passes on requests for others, who all share its limits; if it is your"
                f" proxy, tunnel or CDN, add {peer} to TAKKART_TRUSTED_PROXIES",
            )


def is_from_this_machine(peer: str, headers: Headers) -> bool:
    """A tunnel or a proxy on this machine connects from loopback too, but for somebody else."""
    address = _address_in(peer)
    is_forwarded = any(_FORWARDED_HEADER.search(name) for name, _ in headers)
    return address is not None and address.is_loopback and not is_forwarded


@lru_cache(maxsize=1024)
def _address_in(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add a port, and a listener on `::` sees an IPv4 peer as `::ffff:…`."""
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    try:
        address = ip_address(text.partition(":")[0] if text.count(":") == 1 else text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
