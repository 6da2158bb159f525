"""The WebSocket endpoint: a hello, then commands until the socket closes."""

import asyncio
import time
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

from fastapi import WebSocket
from pydantic import TypeAdapter, ValidationError

from takkart import metrics
from takkart.live import connections
from takkart.live.connections import Socket, Wire, error_frame
from takkart.live.room import Channel
from takkart.refusal import Refusal
from takkart.rooms.codes import token_hash
from takkart.rooms.commands import Command, Hello, Incoming, MakeMove, Ping
from takkart.web.address import address_of
from takkart.web.pages import build
from takkart.web.problems import as_refusal
from takkart.web.services import code_in, services_of
from takkart.web.transport import WIRE

MOST_FRAME_BYTES = 4096
HELLO_SECONDS = 5
COMMANDS_A_SECOND = 20
COMMAND_BURST = 40
MOST_REFUSED = 200

CLOSE_CODES = {
    "bad_request": connections.NOT_A_MEMBER,
    "bad_token": connections.NOT_A_MEMBER,
    "room_not_found": connections.NO_ROOM,
    "room_unreadable": connections.NO_ROOM,
    "room_too_new": connections.NO_ROOM,
    "hello_timeout": connections.OVER_LIMIT,
    "rate_limited": connections.OVER_LIMIT,
    "too_many_sockets": connections.OVER_LIMIT,
    "too_large": 1009,
}
PONG = b'{"type":"pong"}'

parse = TypeAdapter[Incoming](Incoming).validate_json


class Closed(Exception):
    """The client has gone."""


class Allowance:
    """A token bucket for one socket's commands."""

    __slots__ = ("filled_at", "left", "refused")

    def __init__(self) -> None:
        self.left, self.filled_at, self.refused = float(COMMAND_BURST), time.monotonic(), 0

    def take(self) -> bool:
        now = time.monotonic()
        self.left = min(COMMAND_BURST, self.left + (now - self.filled_at) * COMMANDS_A_SECOND)
        self.filled_at = now
        if self.left < 1:
            self.refused += 1
            return False
        self.left, self.refused = self.left - 1, max(0, self.refused - 1)
        return True


async def room_socket(websocket: WebSocket) -> None:
    services = services_of(websocket)
    if not is_own_origin(websocket, services.settings.public_url):
        await websocket.close()
        return
    wire: Wire | None = websocket.scope["extensions"][WIRE].get("wire")
    if wire is None:  # The client has gone already.
        return
    await websocket.accept()
    try:
        async with services.limits.socket(address_of(websocket.scope)), AsyncExitStack() as stack:
            socket = Socket(wire, await read_hello(websocket), build())
            async with services.token_or_guess(websocket.scope):
                code = code_in(websocket.path_params["code"])
                channel = await stack.enter_async_context(services.hub.channel(code))
                await channel.connect(socket)
            metrics.SOCKETS.inc()
            try:
                # A task of its own, or every wake-up would pass through all the middleware.
                limited = services.settings.rate_limits
                await asyncio.create_task(serve(websocket, channel, socket, limited))
            finally:
                metrics.SOCKETS.dec()
                await channel.disconnect(socket)
    except Closed:
        pass
    except Exception as error:
        refusal = as_refusal(error)
        wire.push(error_frame(refusal, None))
        wire.hang_up(CLOSE_CODES.get(refusal.code, connections.TRY_AGAIN), refusal.code)


def is_own_origin(websocket: WebSocket, public_url: str | None) -> bool:
    """Browsers name the page that opens a socket. Other clients name none, and need not."""
    origin = websocket.headers.get("origin")
    if origin is None:
        return True
    own = [f"//{websocket.headers.get('host', '')}", public_url or ""]
    try:
        return site_of(origin) in map(site_of, own) and site_of(origin)[0] is not None
    except ValueError:
        return False


def site_of(url: str) -> tuple[str | None, int | None]:
    """The scheme is left out, because a proxy that ends TLS hides it."""
    parts = urlsplit(url)
    return parts.hostname, None if parts.port in (80, 443) else parts.port


async def receive(websocket: WebSocket) -> bytes:
    message = await websocket.receive()
    if message["type"] == "websocket.disconnect":
        raise Closed
    frame: bytes = message["bytes"]
    if len(frame) > MOST_FRAME_BYTES:
        raise Refusal("too_large", f"a frame has {MOST_FRAME_BYTES} bytes at most")
    return frame


async def read_hello(websocket: WebSocket) -> bytes:
    """The hash of the token in the first frame."""
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            hello = parse(await receive(websocket))
    except TimeoutError:
        raise Refusal("hello_timeout") from None
    if not isinstance(hello, Hello):
        raise Refusal("bad_request", "the first frame must be hello")
    return token_hash(hello.token)


async def serve(websocket: WebSocket, channel: Channel, socket: Socket, limited: bool) -> None:
    allowance = Allowance()
    while allowance.refused < MOST_REFUSED:
        frame = await receive(websocket)
        try:
            if limited and not allowance.take():
                raise Refusal("rate_limited")
            await carry_out(parse(frame), channel, socket)
        except Exception as error:
            socket.wire.push(error_frame(as_refusal(error), id_in(frame)))
    raise Refusal("rate_limited")


async def carry_out(command: Command | Hello | Ping, channel: Channel, socket: Socket) -> None:
    if isinstance(command, Command):
        began = time.perf_counter()
        await channel.obey(socket, command)
        if isinstance(command, MakeMove):
            metrics.MOVE_SECONDS.observe(time.perf_counter() - began)
    elif isinstance(command, Ping):
        socket.wire.push(PONG)
    else:
        raise Refusal("bad_request", "hello comes only once")


def id_in(frame: bytes) -> str | None:
    """Even a malformed command is answered under its id, if it has one."""
    try:
        return Command.model_validate_json(frame).id
    except ValidationError:
        return None
