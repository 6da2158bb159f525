"""Reads `TAKKART_REDIS_URL`. No message from here repeats the URL, which may hold a password."""

import re
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio.connection import AbstractConnection, Connection, parse_url
from redis.exceptions import RedisError

from takkart.store.base import StoreError

Address = tuple[str, int]

# Replies stay bytes in the plain protocol, and the store keeps the time itself.
_FIXED = {"protocol": 2, "decode_responses": False, "socket_timeout": None}


class RedisUrl:
    """The server that the URL names, and how to connect to it or to a node of its cluster."""

    def __init__(self, url: str) -> None:
        self._options: dict[str, Any] = _parse(url.strip()) | _FIXED
        self._kind: type[AbstractConnection] = self._options.pop("connection_class", Connection)
        self._path: str | None = self._options.get("path")
        self.address: Address = (
            self._options.pop("host", "localhost"),
            self._options.pop("port", 6379),
        )
        self.database: int = self._options.get("db", 0)
        try:
            self.connection(self.address)
        except (TypeError, ValueError, RedisError):
            raise StoreError("TAKKART_REDIS_URL has an unknown option after its '?'") from None

    def connection(self, address: Address) -> AbstractConnection:
        """A connection that is not open yet, and never sends a command twice."""
        where: dict[str, Any] = {} if self._path else {"host": address[0], "port": address[1]}
        return self._kind(**self._options, **where)

    def name(self, address: Address) -> str:
        return f"Redis at {self._path or f'{address[0]}:{address[1]}'}"


def _parse(url: str) -> dict[str, Any]:
    try:
        parts = urlsplit(url)
        # An '@' past the host means that the password was cut short, and a part taken for the host.
        whole = "@" not in parts.path + parts.query + parts.fragment
        path = r".+" if parts.scheme == "unix" else r"/?\d*/?"
        if whole and re.fullmatch(path, parts.path):
            options = dict(parse_url(url))
            return {name: value for name, value in options.items() if "retry" not in name}
    except ValueError:
        pass
    raise StoreError(
        "TAKKART_REDIS_URL must look like redis://:PASSWORD@HOST:6379/0 (rediss:// for TLS),"
        " with any punctuation in the password percent-encoded"
    )
