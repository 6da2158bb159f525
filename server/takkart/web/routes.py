"""The HTTP API."""

import asyncio
import gzip
from functools import cache
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Header, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from takkart import metrics
from takkart.bots import LEVELS
from takkart.engine.catalog import GAMES, Rules, describe
from takkart.engine.records import Record
from takkart.engine.replay import Replay
from takkart.live.frames import encode
from takkart.refusal import Refusal
from takkart.rooms.codes import read_code
from takkart.rooms.commands import REACTIONS, Strict
from takkart.rooms.members import reclaimable
from takkart.rooms.text import read_name
from takkart.web.address import address_of
from takkart.web.assets import Asset
from takkart.web.invites import invite_url, qr_code
from takkart.web.pages import send
from takkart.web.services import code_in, services_of

MOST_BODY_BYTES = 16 * 1024
BODY_SECONDS = 10
GZIP_ABOVE = 500

router = APIRouter()
Body = TypeVar("Body", bound=Strict)


class NewRoom(Strict):
    name: str | None = None
    game: str | None = None
    options: dict[str, Any] | None = None


class NewPlayer(Strict):
    name: str | None = None
    watch: bool | None = None
    reclaim: str | None = None


def takes(body: type[Strict]) -> dict[str, Any]:
    return {"requestBody": {"content": {"application/json": {"schema": body.model_json_schema()}}}}


async def read_body(request: Request, shape: type[Body]) -> Body:
    """FastAPI would read a body of any size before looking at it."""
    body = b""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MOST_BODY_BYTES:
                    raise Refusal("too_large", f"a body has {MOST_BODY_BYTES} bytes at most")
    except TimeoutError:
        raise Refusal("bad_request", "the body did not arrive in time") from None
    return shape.model_validate_json(body.removeprefix(b"\xef\xbb\xbf").strip() or b"{}")


def answer(request: Request, body: bytes, status: int = 200) -> Response:
    headers = {"Cache-Control": "no-store", "Vary": "Accept-Encoding"}
    if len(body) > GZIP_ABOVE and "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = gzip.compress(body, 4), "gzip"
    return Response(body, status, headers, "application/json")


@cache
def catalog_json() -> bytes:
    games = [describe(game) for game in GAMES.values()]
    return encode({"games": games, "bots": LEVELS, "reactions": REACTIONS})


@router.get("/api/catalog")
async def catalog(request: Request) -> Response:
    return answer(request, catalog_json())


@router.post("/api/rooms", status_code=201, openapi_extra=takes(NewRoom))
async def create_room(request: Request) -> Response:
    services = services_of(request)
    body = await read_body(request, NewRoom)
    rules = Rules("classic" if body.game is None else body.game, body.options or {})
    name = read_name(body.name, ())
    await services.limits.new_room(address_of(request.scope))
    return answer(request, encode(await services.hub.create(rules, name)), 201)


@router.post("/api/rooms/{code}/players", status_code=201, openapi_extra=takes(NewPlayer))
async def join_room(request: Request, code: str) -> Response:
    services = services_of(request)
    body = await read_body(request, NewPlayer)
    async with services.limits.guess(address_of(request.scope)):
        ticket = await services.hub.join(code_in(code), body.name, bool(body.watch), body.reclaim)
    return answer(request, encode(ticket), 201)


@router.get("/api/rooms/{code}")
async def look_at_room(request: Request, code: str) -> Response:
    services = services_of(request)
    async with services.limits.guess(address_of(request.scope)):
        room = await services.hub.look(code_in(code))
    summary = {
        "code": room.code,
        "game": room.game,
        "phase": room.phase,
        "players": len(room.contenders()),
        "locked": room.locked,
        "away": [{"id": player.id, "name": player.name} for player in reclaimable(room)],
    }
    return answer(request, encode(summary))


def link_to(request: Request, typed: str) -> str:
    """Does not ask the store, so it tells nothing about which rooms exist."""
    code = read_code(typed)
    if code is None:
        raise Refusal("not_found")
    return invite_url(request, services_of(request).settings, code)


@router.get("/api/rooms/{code}/invite")
def invite(request: Request, code: str) -> Response:
    return answer(request, encode({"url": link_to(request, code)}))


@router.get("/api/rooms/{code}/qr.svg")
def invite_picture(request: Request, code: str) -> Response:
    picture = Asset(qr_code(link_to(request, code)), ".svg")
    return send(request, picture, {"cache-control": "no-store"})


async def finished_round(request: Request, code: str, n: int, authorization: str) -> Record:
    services = services_of(request)
    scheme, _, token = authorization.strip().partition(" ")
    async with services.token_or_guess(request.scope):
        bearer = token.strip() if scheme.lower() == "bearer" else ""
        return await services.hub.record(code_in(code), bearer, n)


@router.get("/api/rooms/{code}/rounds/{n}")
async def round_record(
    request: Request, code: str, n: int, authorization: Annotated[str, Header()] = ""
) -> Response:
    return answer(request, encode(await finished_round(request, code, n, authorization)))


@router.get("/api/rooms/{code}/rounds/{n}/steps")
async def round_steps(
    request: Request, code: str, n: int, authorization: Annotated[str, Header()] = ""
) -> Response:
    record = await finished_round(request, code, n, authorization)
    services = services_of(request)
    await services.limits.replay(address_of(request.scope))
    steps = []
    # One replay at a time, in slices, so that no number of them holds up anybody's move.
    async with services.replaying:
        for step in Replay(record).snapshots():
            steps.append(step)
            if len(steps) % 20 == 0:
                await asyncio.sleep(0)
        shown = {key: getattr(record, key) for key in ("game", "players", "seed", "seed_hash")}
        return await asyncio.to_thread(answer, request, encode({**shown, "steps": steps}))


@router.get("/healthz")
async def alive(request: Request) -> Response:
    return answer(request, b'{"status":"ok"}')


@router.get("/readyz")
async def ready(request: Request) -> Response:
    await services_of(request).hub.store.ping()
    return await alive(request)


@router.get("/metrics")
def measurements() -> Response:
    return Response(metrics.exposition(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
