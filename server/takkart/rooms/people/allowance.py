"""How often one phone may make the room send everybody a state, apart from its moves.

An allowance holds `FULL_SECONDS` and refills in real time. It is saved as the time at which it
will be full again, so it holds across sockets and processes.
"""

from typing import NamedTuple

from takkart.protocol import commands as wire
from takkart.refusal import Refusal
from takkart.rooms.state.change import Change
from takkart.rooms.state.players import Phone

FULL_SECONDS = 10.0
"""Seconds of the waits below that may be used at once, in a burst."""
CHAT_SECONDS = 2.0
"""Seconds between a player's messages, or between any commands of a spectator."""
SPECTATORS_SECONDS = 0.25
"""Seconds between the commands of all the spectators together."""
# A state lists every player and goes to every phone, so a change costs this much for each pair.
PAIR_SECONDS = 0.005
LEAST_CHANGE_SECONDS = 0.05
"""Seconds between a phone's other commands that are not moves, its new sockets and its transfers,
with 3 people in the room. The wait grows with the room.
"""
MOST_CHANGE_SECONDS = 2.5
"""The same with 23 people or more."""
MOST_HOST_SECONDS = 0.5
"""The longest such wait for the host."""


class Cost(NamedTuple):
    """Seconds from each allowance."""

    chat: float = 0
    changes: float = 0
    spectators: float = 0


FREE = Cost()


def for_command(change: Change, phone_id: str, command: wire.Command) -> Cost:
    """What a command will cost if it is carried out. Refuses one that the phone cannot pay for."""
    people = change.room.people
    if isinstance(command, (wire.MoveCommand, wire.LeaveCommand)):
        return FREE
    if phone_id != people.host and phone_id not in people.player_phones():
        return _affordable(change, phone_id, Cost(chat=CHAT_SECONDS, spectators=SPECTATORS_SECONDS))
    if isinstance(command, wire.SayCommand):
        return _affordable(change, phone_id, Cost(chat=CHAT_SECONDS))
    # These can be repeated only as often as the play, or somebody's arrival, makes them possible.
    if isinstance(command, wire.RemoveCommand | wire.ApproveCommand) or (
        isinstance(command, wire.LiftCommand) and people.phones[phone_id].lifted is None
    ):
        return FREE
    return for_change(change, phone_id)


def for_change(change: Change, phone_id: str) -> Cost:
    people = change.room.people
    seconds = max(LEAST_CHANGE_SECONDS, PAIR_SECONDS * len(people.players) * len(people.phones))
    most = MOST_HOST_SECONDS if phone_id == people.host else MOST_CHANGE_SECONDS
    return _affordable(change, phone_id, Cost(changes=min(seconds, most)))


def spend(change: Change, phone: Phone, cost: Cost) -> None:
    if cost is FREE and not (phone.chat_full_at or phone.changes_full_at):
        return  # As for nearly every move.
    full_at = _full_at_after(change, phone, cost)
    phone.chat_full_at, phone.changes_full_at, change.room.people.spectators_full_at = full_at


def _affordable(change: Change, phone_id: str, cost: Cost) -> Cost:
    if not change.context.rate_limits:
        return FREE
    full_at = _full_at_after(change, change.room.people.phones[phone_id], cost)
    if any(
        paid and when > change.now + FULL_SECONDS for paid, when in zip(cost, full_at, strict=True)
    ):
        raise Refusal("rate_limited")
    return cost


def _full_at_after(change: Change, phone: Phone, cost: Cost) -> list[float]:
    """0 for an allowance that is full, so that it takes no space in the saved room."""
    now = change.now
    before = phone.chat_full_at, phone.changes_full_at, change.room.people.spectators_full_at
    return [
        # A time too far ahead was saved before the clock was set back.
        (when if now < when <= now + FULL_SECONDS else now) + paid if paid or when > now else 0
        for when, paid in zip(before, cost, strict=True)
    ]
