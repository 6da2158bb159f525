"""The sockets that one process holds for one room, and what each is sent."""

from dataclasses import dataclass
from typing import Protocol

from msgspec import Raw

from takkart.live.frames import Scene, encode
from takkart.refusal import Refusal

TAKEN_OVER = 4001
NOT_A_MEMBER = 4003
NO_ROOM = 4004
OVER_LIMIT = 4008
TRY_AGAIN = 1013

STALLED = b'{"type":"stalled"}'


class Wire(Protocol):
    """A client's connection. Neither method waits or raises, so no client can hold up a room."""

    def push(self, frame: bytes) -> None: ...

    def hang_up(self, code: int, reason: str = "") -> None: ...


@dataclass(slots=True, eq=False)
class Socket:
    wire: Wire
    token: bytes
    build: str | None
    """Sent with the first frame."""
    number: int = 0
    phone_id: str = ""
    room_json: bytes = b""
    """The `room` that it was last sent."""


class Sockets:
    def __init__(self) -> None:
        self.open: list[Socket] = []
        self.stalled = False

    def numbers(self) -> dict[bytes, int]:
        return {socket.token: socket.number for socket in self.open}

    def drop(self, socket: Socket) -> None:
        if socket in self.open:
            self.open.remove(socket)

    def show(self, scene: Scene, sender: Socket | None = None, ack: str | None = None) -> None:
        self.stalled = False
        for socket in self.open.copy():
            self.show_one(scene, socket, ack if socket is sender else None)

    def show_one(self, scene: Scene, socket: Socket, ack: str | None) -> None:
        phones = scene.room.phones
        phone = phones.get(socket.phone_id)
        if phone is None or phone.token != socket.token:
            # It has left, been removed, or been given the seat that it asked for.
            socket.phone_id = scene.room.phone_with(socket.token) or socket.phone_id
            phone = phones.get(socket.phone_id)
        is_member = phone is not None and phone.token == socket.token
        is_newest = phone is not None and is_member and phone.socket <= socket.number
        if is_newest or ack:
            frame = scene.frame(socket.phone_id)
            frame.ack, frame.build, socket.build = ack, socket.build, None
            if scene.room_json and scene.room_json != socket.room_json:
                frame.room = Raw(scene.room_json)
                socket.room_json = scene.room_json
            socket.wire.push(encode(frame))
        if not is_newest:
            self.drop(socket)
            socket.wire.hang_up(TAKEN_OVER if is_member else NOT_A_MEMBER)

    def stall(self) -> None:
        if not self.stalled:
            self.stalled = True
            for socket in self.open:
                socket.wire.push(STALLED)

    def close_all(self, code: int, reason: str) -> None:
        closing, self.open = self.open, []
        for socket in closing:
            socket.wire.hang_up(code, reason)


def error_frame(refusal: Refusal, command_id: str | None) -> bytes:
    extras = {"option": refusal.option, "detail": refusal.detail}
    said = {key: value for key, value in extras.items() if value is not None}
    return encode({"type": "error", "id": command_id, "code": refusal.code, **said})
