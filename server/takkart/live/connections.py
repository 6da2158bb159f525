"""The sockets that one process holds in one room, and what each is sent."""

from dataclasses import dataclass
from typing import Protocol

from takkart.live.frames import FrameBuilder
from takkart.protocol.codec import encode, verbatim
from takkart.protocol.errors import NO_ROOM, NOT_A_MEMBER, TAKEN_OVER, TRY_AGAIN
from takkart.protocol.events import AnyEvent
from takkart.protocol.frames import RoomView, StalledFrame
from takkart.rooms.people.members import exit_reason
from takkart.rooms.state.model import Room


class Socket(Protocol):
    """A client's socket. Neither method waits or raises, so no client can delay a room."""

    def send_text(self, text: bytes) -> None: ...

    def close(self, code: int, reason: str = "") -> None: ...


@dataclass(slots=True, eq=False)
class Connection:
    """A socket, and what the room knows of it."""

    socket: Socket
    token_hash: bytes
    build: str | None
    """Sent with the first state."""
    number: int = 0
    """Its place among the sockets that its phone has opened."""
    phone_id: str = ""
    room_json: bytes = b""
    """The `room` that it was last sent."""
    was_asker: bool = False
    """When it was last sent a `room`."""
    history: list[AnyEvent] | None = None
    """For its first state, with everybody's private events."""


class Connections:
    def __init__(self) -> None:
        self.open: list[Connection] = []
        self.stalled = False
        """They were told that the store is down, and have had no state since."""

    def numbers(self) -> dict[bytes, int]:
        return {connection.token_hash: connection.number for connection in self.open}

    def broadcast(self, frames: FrameBuilder, sender: Connection | None, ack: str | None) -> None:
        """Send everybody a state. A sender that is new joins the open connections."""
        self.stalled = False
        if sender and sender not in self.open:
            self.open.append(sender)
        for connection in self.open.copy():
            self.answer(frames, connection, ack if connection is sender else None)

    def answer(self, frames: FrameBuilder, connection: Connection, ack: str | None) -> None:
        """Send one connection a state, and close it if it no longer speaks for a phone."""
        room = frames.room
        phone = room.people.phones.get(connection.phone_id)
        if phone is None or phone.token_hash != connection.token_hash:
            # It is new, has left, has been removed, or has been given the seat that it asked for.
            phone_id = room.people.phone_with(connection.token_hash)
            connection.phone_id = phone_id or connection.phone_id
            phone = room.people.phones[phone_id] if phone_id else None
        is_newest = phone is not None and phone.socket_number <= connection.number
        if is_newest or ack:
            frame = frames.state_for(connection.phone_id, ack)
            if connection.history is not None:  # Its first state.
                frame.build = connection.build
                frame.history = frames.seen_by(frame.me, connection.history)
                connection.history = None
            room_json = frames.room_json_for(connection.phone_id)
            # An asker who gives up is answered, and must not be shown the room then either.
            if room_json != connection.room_json and (phone or not connection.was_asker):
                frame.room = verbatim(room_json, RoomView)
                connection.room_json = room_json
                connection.was_asker = phone is not None and phone.request is not None
            connection.socket.send_text(encode(frame))
        if not is_newest:
            if connection in self.open:
                self.open.remove(connection)
            connection.socket.close(*_why_closed(room, connection, was_answered=bool(ack)))

    def stall(self) -> None:
        if not self.stalled:
            self.stalled = True
            for connection in self.open:
                connection.socket.send_text(encode(StalledFrame()))

    def close_all(self, code: int, reason: str) -> None:
        closing, self.open = self.open, []
        for connection in closing:
            connection.socket.close(code, reason)


def _why_closed(room: Room, connection: Connection, was_answered: bool) -> tuple[int, str]:
    if room.is_deleted:
        return NO_ROOM, "room_not_found"
    if phone_id := room.people.phone_with(connection.token_hash):
        return NOT_A_MEMBER if room.people.phones[phone_id].has_left else TAKEN_OVER, ""
    reason = exit_reason(room, connection.token_hash)
    if room.kind.has_roster and not (reason or was_answered):
        return TRY_AGAIN, ""  # Another process may have taken this member for absent.
    return NOT_A_MEMBER, reason or ""
