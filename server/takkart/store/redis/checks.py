"""Finds a Redis on which nobody could play, or that may lose rooms, and names the cure."""

import re
from collections.abc import Mapping
from contextlib import suppress

from redis.exceptions import NoPermissionError, ResponseError

from takkart.store.base import StoreError
from takkart.store.redis.nodes import Node, Nodes
from takkart.store.redis.url import RedisUrl

_URL = "TAKKART_REDIS_URL"
_SENTINEL = f"is a Sentinel, which holds no data; set {_URL} to the primary itself"
_NO_EVICTION = "set maxmemory-policy to noeviction, in redis.conf or in its provider's settings"

_NOISE = re.compile(r"^ failed:|Redis refused a command:| script: \w{40}.*|\(call to f_\w+\)")

# By what the error says. The first that fits is taken.
_CAUSES = {
    r"read.?only": f"is a read-only replica; set {_URL} to the primary",
    r"maxmemory": "is full; raise its maxmemory, or delete other data from it",
    r"MISCONF": "cannot write to its disk; make room there, and see its log",
    r"replicas to write|NOREPLICAS": "lacks replicas; start them, or lower min-replicas-to-write",
    r"unknown command .SSUBSCRIBE": "is a cluster older than Redis 7; upgrade it",
    r"unknown command .EVAL": "does not run scripts; use one that has EVAL and EVALSHA",
    r"permission|NOPERM|ACL|can't (run|access|publish)": (
        "does not let this user run scripts, or use its keys or channels; give the user"
        " ~takkart:* &takkart:* +@all -@admin"
    ),
    r"without any password|no password is set": f"has no password; take it out of {_URL}",
    r"authenticat|password|NOAUTH|WRONGPASS": (
        f"needs another user or password; write them in {_URL}, as in redis://USER:PASSWORD@HOST"
    ),
    r"hostname mismatch|address mismatch": (
        f"has a certificate for another name; use that name in {_URL},"
        " or add ?ssl_check_hostname=false"
    ),
    r"certificate.verify": (
        f"has a certificate that is not trusted; add ?ssl_ca_certs=FILE to {_URL},"
        " or ?ssl_cert_reqs=none to accept any"
    ),
    r"DB index|SELECT is not allowed": f"has no such database; end {_URL} with /0",
    r"loading": "is still loading its data; start again when it has finished",
    r"CLUSTERDOWN|cluster is down|serves no slots": (
        "is in a cluster that is down; see `redis-cli cluster info`"
    ),
}


def with_cure(error: StoreError, name: str, info: Mapping[str, str] | None = None) -> StoreError:
    """One line for the owner. `info` is what INFO answered."""
    if info and "sentinel" in (info.get("redis_mode"), info.get("server_mode")):
        return StoreError(f"{name} {_SENTINEL}")
    said = " ".join(_NOISE.sub("", str(error).removeprefix(name)).split()).rstrip(".")
    # The host's own name may hold any of the words.
    words = said.replace(name.rpartition(" ")[2], "")
    for pattern, cause in _CAUSES.items():
        if re.search(pattern, words, re.IGNORECASE):
            return StoreError(f"{name} {cause} ({said})")
    cure = f"check that it is running, and the host, port and redis:// or rediss:// in {_URL}"
    return StoreError(f"{name} cannot be used ({said}); {cure}")


async def check_eviction(url: RedisUrl, nodes: Nodes) -> list[str]:
    """Every room has an expiry, so every policy but `noeviction` may take one. Returns warnings."""
    warnings = []
    for address in sorted(nodes.primaries() | nodes.replicas):
        name = url.name(address)
        try:
            memory = await _memory_settings(nodes.node(address))
        except NoPermissionError:
            raise StoreError(
                f"{name} does not tell this user whether it evicts keys; give the user +info"
            ) from None
        except StoreError:
            if address in nodes.replicas:  # Play does not need it.
                continue
            raise
        policy = memory.get("maxmemory_policy")
        if policy is None:
            warnings.append(f"{name} does not say whether it evicts keys; {_NO_EVICTION}")
        elif policy != "noeviction" and memory.get("maxmemory") != "0":
            raise StoreError(
                f"{name} has the maxmemory-policy {policy}, so it deletes rooms and kept tables"
                f" when it is full; {_NO_EVICTION}"
            )
    return warnings


async def _memory_settings(node: Node) -> Mapping[str, str]:
    """Most providers forbid CONFIG, so INFO is asked first."""
    denied = None
    try:
        if "maxmemory_policy" in (info := await node.info()):
            return info
    except ResponseError as error:
        denied = error if isinstance(error, NoPermissionError) else None
    with suppress(ResponseError):
        words = [word.decode() for word in await node.ask(("CONFIG", "GET", "maxmemory*"))]
        return {
            name.replace("-", "_"): value
            for name, value in zip(words[::2], words[1::2], strict=True)
        }
    if denied:
        raise denied
    return {}
