"""A phone that several people share shows one hand at a time, and only when asked."""

from msgspec.structs import replace

from takkart.engine.events import SecretEvent
from takkart.engine.moves import CALLS, Verb
from takkart.refusal import Refusal
from takkart.rooms.change import Change
from takkart.rooms.model import Phone, Room

MOST_SECRETS = 4


def open_seat(phone: Phone, seats: list[int]) -> int | None:
    """The seat whose hand the phone shows."""
    return seats[0] if len(seats) == 1 else phone.lifted


def needs_no_hand(room: Room, seat: int, verb: Verb) -> bool:
    return verb in CALLS or (room.table.state.decision.public and seat in room.table.waiting())


def asked_in_private(room: Room, seats: list[int]) -> list[int]:
    if room.phase != "playing" or len(seats) < 2 or room.table.state.decision.public:
        return []
    return [seat for seat in room.table.waiting() if seat in seats]


def curtain(room: Room, phone: Phone, seats: list[int]) -> int | None:
    """The seat that has to take the phone now."""
    asked = asked_in_private(room, seats)
    return asked[0] if asked and phone.lifted is None else None


def lift(change: Change, phone_id: str, seat: int) -> None:
    room = change.room
    phone, seats = room.phones[phone_id], room.seats_by_phone.get(phone_id, [])
    if seat not in (curtain(room, phone, seats), phone.lifted):
        raise Refusal("not_your_turn")
    phone.lifted = seat
    player = room.players[room.seats[seat]]
    change.events += player.secrets
    player.secrets = []


def mover(room: Room, phone_id: str, named: int | None, verb: Verb) -> int:
    """The seat for which a phone's move is made."""
    seats = room.seats_by_phone.get(phone_id)
    if not seats or (named is not None and named not in seats):
        raise Refusal("not_seated")
    showing = open_seat(room.phones[phone_id], seats)
    if named is not None and (named == showing or needs_no_hand(room, named, verb)):
        return named
    if named is None and showing is not None:
        return showing
    raise Refusal("curtain_down" if asked_in_private(room, seats) else "not_your_turn")


def draw_curtains(change: Change) -> None:
    """Drop the curtain on whoever is done, and put by the secrets of those behind one."""
    room = change.room
    for phone_id, seats in room.seats_by_phone.items():
        phone = room.phones[phone_id]
        if phone.lifted is not None and phone.lifted not in asked_in_private(room, seats):
            phone.lifted = None
        if len(seats) < 2:
            continue
        for event in change.events:
            if not isinstance(event, SecretEvent):
                continue
            for seat in event.only:
                if seat in seats and seat != phone.lifted:
                    player = room.players[room.seats[seat]]
                    player.secrets = [*player.secrets, replace(event, only=[seat])][-MOST_SECRETS:]
