"""Who may have a hint."""

from takkart.coach.hints import Hint, hint
from takkart.coach.seen import Observer
from takkart.engine.views import view_from
from takkart.refusal import Refusal
from takkart.rooms.play.shared_phone import shown_seat
from takkart.rooms.state.model import Room


def seat_to_advise(room: Room, phone_id: str) -> int:
    """The phone's seat, if it plays alone against bots. Somebody who is away is still a person."""
    seated = (room.people.players.get(who) for who in room.seat_order())
    people = [player for player in seated if player and not player.bot]
    if any(person.id != phone_id for person in people):
        raise Refusal("hint_not_allowed", "hints are only for a table of one person and bots")
    if room.play.state is None:
        raise Refusal("no_game")
    if room.match.phase != "playing":
        raise Refusal("round_over")
    if not people:
        raise Refusal("not_seated")
    seat = shown_seat(room.people.phones[phone_id], [room.match.seats.index(phone_id)])
    if seat is None:
        raise Refusal("curtain_down")
    return seat


def hint_for(room: Room, phone_id: str, observer: Observer | None) -> Hint:
    """Without an observer that has followed the round, the advice is a little weaker."""
    seat = seat_to_advise(room, phone_id)
    advice = hint(
        observer or Observer(room.rules, seat, len(room.match.seats)), view_from(room.game, seat)
    )
    if advice is None:
        raise Refusal("not_your_turn")
    return advice
