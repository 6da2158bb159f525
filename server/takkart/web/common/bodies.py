"""Reading a request's body and sending an answer's, and the errors that many routes share."""

import asyncio
import gzip
from typing import TypeVar

from fastapi import Request, Response
from msgspec.json import Decoder

from takkart.protocol.codec import decode
from takkart.refusal import Refusal
from takkart.web.common.negotiation import codings

MAX_BODY_BYTES = 16 * 1024
"""Bytes in a request's body. More is `too_large`."""
BODY_SECONDS = 10
"""Seconds to send it. More is `bad_request`."""
GZIP_ABOVE_BYTES = 500

BODY_ERRORS = ("bad_request", "too_large", "name_too_long")
STORE_ERRORS = ("rate_limited", "store_unavailable")
ROOM_ERRORS = (*STORE_ERRORS, "not_found", "room_not_found", "room_unreadable", "room_too_new")

Body = TypeVar("Body")


async def read_body(request: Request, body_type: type[Body]) -> Body:
    """FastAPI would read a body of any size before looking at it."""
    body = b""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise Refusal("too_large", f"a body has {MAX_BODY_BYTES} bytes at most")
    except TimeoutError:
        raise Refusal("bad_request", "the body did not arrive in time") from None
    return decode(body.removeprefix(b"\xef\xbb\xbf").strip() or b"{}", Decoder(body_type))


def json_response(request: Request, body: bytes, status: int = 200) -> Response:
    headers = {"Cache-Control": "no-store", "Vary": "Accept-Encoding"}
    if len(body) > GZIP_ABOVE_BYTES and "gzip" in codings(request):
        body, headers["Content-Encoding"] = gzip.compress(body, 4), "gzip"
    return Response(body, status, headers, "application/json")
