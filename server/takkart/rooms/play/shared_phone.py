"""A phone that several people share shows one hand at a time, and only when asked."""

from msgspec.structs import replace

from takkart.engine.events import Drew, SecretEvent
from takkart.engine.moves import CALLS, Move, Verb
from takkart.refusal import Refusal
from takkart.rooms.play.rounds import make_move
from takkart.rooms.state.change import Change
from takkart.rooms.state.model import Room
from takkart.rooms.state.players import Phone, Player

MAX_UNSEEN_EVENTS = 4


def has_curtain(phone: Phone, seats: list[int]) -> bool:
    return len(seats) > 1 or (phone.was_shared and bool(seats))


def shown_seat(phone: Phone, seats: list[int]) -> int | None:
    """The seat whose hand the phone shows."""
    return seats[0] if len(seats) == 1 and not phone.was_shared else phone.lifted


def people_on_show(room: Room, phone_id: str) -> list[Player]:
    """Those whom a tap on this phone may come from. In a round, one person holds it at a time."""
    people = room.people.on_phone(phone_id)
    if len(people) < 2 or room.match.phase != "playing":
        return people
    seat = shown_seat(room.people.phones[phone_id], room.seats_of(phone_id))
    return [] if seat is None else [room.player_at(seat)]


def needs_no_hand(room: Room, seat: int, verb: Verb) -> bool:
    return verb in CALLS or (room.game.state.decision.public and seat in room.game.waiting())


def curtain_seat(room: Room, phone: Phone, seats: list[int]) -> int | None:
    """The seat that has to take the phone now."""
    if phone.lifted is not None:
        return None
    return next(iter(seats if phone.was_shared else _asked_in_private(room, seats)), None)


def _asked_in_private(room: Room, seats: list[int]) -> list[int]:
    if room.match.phase != "playing" or len(seats) < 2 or room.game.state.decision.public:
        return []
    return [seat for seat in room.game.waiting() if seat in seats]


def lift_curtain(change: Change, phone_id: str, seat: int) -> None:
    room = change.room
    phone, seats = room.people.phones[phone_id], room.seats_of(phone_id)
    if seat not in (curtain_seat(room, phone, seats), phone.lifted):
        raise Refusal("not_your_turn")
    phone.lifted = seat
    player = room.player_at(seat)
    change.events += player.unseen_events
    player.unseen_events = []


def moving_seat(room: Room, phone_id: str, named: int | None, verb: Verb) -> int:
    """The seat for which a phone's move is made. `named` is the one in the move, if any."""
    phone, seats = room.people.phones[phone_id], room.seats_of(phone_id)
    if not seats or (named is not None and named not in seats):
        raise Refusal("not_seated")
    shown = shown_seat(phone, seats)
    if named is not None and (named == shown or needs_no_hand(room, named, verb)):
        return named
    if named is None and shown is not None:
        return shown
    must_lift = phone.was_shared or _asked_in_private(room, seats)
    raise Refusal("curtain_down" if must_lift else "not_your_turn")


def make_move_noting_draws(change: Change, seat: int, move: Move) -> None:
    """The curtain may fall with this move, before its player has seen what they drew."""
    game = change.room.game
    # Cards that come from other hands, as in a swap, were not drawn.
    held_before = {card for hand in game.state.hands for card in hand}
    make_move(change, seat, move)
    if any(isinstance(event, Drew) and event.seat == seat for event in change.events):
        drawn = [card for card in game.state.hands[seat] if card not in held_before]
        change.drawn_faces = [game.faces[card].name for card in drawn]


def note_departure(room: Room, player: Player) -> None:
    """A player who stops playing may still hold the phone, and must not see the next hand."""
    if player.phone and room.match.has_in_round(player):
        room.people.phones[player.phone].was_shared = True


def lower_curtains(room: Room) -> None:
    """Hide the hand of whoever has finished."""
    for phone_id, phone in room.people.phones.items():
        if phone.lifted is None and not phone.was_shared:
            continue
        seats = room.seats_of(phone_id)
        if phone.was_shared:
            is_hidden = len(seats) == 1 and phone.lifted != seats[0]
            phone.was_shared = is_hidden and room.match.phase == "playing"
        if phone.lifted not in _asked_in_private(room, seats):
            phone.lifted = None


def keep_private_events(change: Change) -> None:
    """Those for a person behind a curtain wait until that person lifts it."""
    room = change.room
    for event in change.events:
        if not isinstance(event, SecretEvent):
            continue
        for phone_id, seats in room.seats_by_phone().items():
            hidden = set(seats) - {shown_seat(room.people.phones[phone_id], seats)}
            for seat in set(event.only) & hidden:
                player = room.player_at(seat)
                unseen = [*player.unseen_events, replace(event, only=[seat])]
                player.unseen_events = unseen[-MAX_UNSEEN_EVENTS:]
