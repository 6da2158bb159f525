"""Errors as RFC 9457 problem documents."""

import json
import logging
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from takkart import metrics
from takkart.protocol.errors import CODES
from takkart.refusal import Refusal
from takkart.store.base import StoreError

log = logging.getLogger(__name__)

_HTTP_CODES = {404: "not_found", 405: "method_not_allowed"}
_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "60"},
    503: {"Retry-After": "1"},
}


def as_refusal(error: Exception) -> Refusal:
    """What a client is told of any failure."""
    match error:
        case Refusal():
            return error
        case ValidationError() | RequestValidationError():
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            return Refusal("bad_request", f"{where}: {first['msg']}".removeprefix(": ")[:200])
        case HTTPException():
            return Refusal(_HTTP_CODES.get(error.status_code, "bad_request"))
        case ClientDisconnect():
            return Refusal("bad_request")
        case StoreError():
            metrics.STORE_ERRORS.inc()
            log.warning("the store failed: %s", error)
            return Refusal("store_unavailable", "try again in a moment")
        case _:
            log.error("a request failed", exc_info=error)
            return Refusal("internal_error")


def problem(refusal: Refusal, headers: Mapping[str, str] | None = None) -> Response:
    status = CODES[refusal.code]
    body = {"title": HTTPStatus(status).phrase, "status": status, "code": refusal.code}
    body["detail"] = str(refusal)
    if refusal.option is not None:
        body["option"] = refusal.option
    headers = {**_HEADERS.get(status, {}), **(headers or {})}
    return Response(json.dumps(body), status, headers, "application/problem+json")


def install(app: FastAPI) -> None:
    async def answer(_: Request, error: Exception) -> Response:
        return problem(as_refusal(error), getattr(error, "headers", None))

    for kind in (
        Refusal,
        ValidationError,
        RequestValidationError,
        HTTPException,
        ClientDisconnect,
        StoreError,
        Exception,
    ):
        app.add_exception_handler(kind, answer)
