"""The log's lines about rooms. They name a room by a tag, since its code lets anybody in."""

import hashlib
import logging

log = logging.getLogger("takkart.rooms")


def room_tag(code: str) -> str:
    """`takkart rooms` shows it beside the code. It has no digit, so it is not taken for one."""
    digest = hashlib.blake2s(code.encode(), digest_size=8).digest()
    return "".join("bcdfghjkmnpqrstvwxz"[byte % 19] for byte in digest)


def note(what: str, code: str, **fields: object) -> None:
    log.info(what, extra={"room": room_tag(code), **fields})


def fault(what: str, code: str | None, error: BaseException) -> None:
    log.error(what, exc_info=error, extra={"room": room_tag(code)} if code else None)
