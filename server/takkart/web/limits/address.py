"""Who a request is from, as the limits count it."""

from ipaddress import IPv6Address, IPv6Network

from starlette.types import Scope


def address_of(scope: Scope) -> str:
    """The client's IPv4 address, or its IPv6 /64, since one subscriber owns all of that.

    `HttpProtocol` has put the forwarded address here, if the peer is a trusted proxy.
    """
    client = scope.get("client")
    host: str = client[0] if client else ""
    if ":" not in host:
        return host
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
