"""The log's lines about rooms. They name a room by a tag, since its code lets anybody in."""

import logging

from takkart.store.secret import Secret

log = logging.getLogger("takkart.rooms")

_secret = Secret()


def tag_with(secret: Secret) -> None:
    """Like the log itself, this is for the whole process."""
    global _secret
    _secret = secret


def room_tag(code: str, secret: Secret) -> str:
    """`takkart rooms` shows it beside the code. It has no digit, so it is not taken for one."""
    digest = secret.digest("log", code)
    return "".join("bcdfghjkmnpqrstvwxz"[byte % 19] for byte in digest)


def note(what: str, code: str, **fields: object) -> None:
    log.info(what, extra={"room": room_tag(code, _secret), **fields})


def fault(what: str, code: str | None, error: BaseException) -> None:
    log.error(what, exc_info=error, extra={"room": room_tag(code, _secret)} if code else None)
