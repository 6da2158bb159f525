"""Who is told what, while their page is closed or hidden.

A phone has one waiting message at most, which is saved with the change that causes it. `push/`
sends it afterwards, and reports back to `settle`.
"""

import hashlib
from typing import Literal, NamedTuple

from takkart.protocol.events import MatchOver
from takkart.refusal import Refusal
from takkart.rooms.clocks import slow_clock
from takkart.rooms.people import roles
from takkart.rooms.phones import presence
from takkart.rooms.state import roster
from takkart.rooms.state.change import Change, Work
from takkart.rooms.state.model import Room
from takkart.rooms.state.players import Phone, Player
from takkart.rooms.state.subscribers import Message, MessageKind, Subscriber, key_of, part_of

WORK = "push"
"""Its kind in the index of due times, where `CODE:KEY` names the entry."""
CALL_SECONDS = 600
"""Seconds between two calls of a table."""
TRIES = 8
"""Tries to hand a notification to its push service. The waits grow from 3 s to over half an hour.
"""
_FIRST_WAIT_SECONDS = 3


# Subscribing


def digest_of(subscription: bytes) -> bytes:
    return hashlib.blake2b(subscription, digest_size=6).digest()


def subscribe(change: Change, token_hash: bytes, subscription: bytes) -> None:
    """In place of the phone's earlier one. What it has been told stays told."""
    room, key, digest = change.room, key_of(token_hash), digest_of(subscription)
    roles.require(roles.Role.MEMBER, room, presence.holder_of(room, token_hash))
    subscriber = room.subscribers.setdefault(key, Subscriber(digest))
    subscriber.digest, subscriber.is_unreached = digest, False
    change.parts[part_of(key)] = subscription


def unsubscribe(change: Change, key: str) -> None:
    if change.room.subscribers.pop(key, None):
        change.parts[part_of(key)] = b""


def by_phone(room: Room) -> dict[str, Subscriber]:
    phones = roster.phones(room).items() if room.subscribers else ()
    found = {who: room.subscribers.get(key_of(phone.token_hash)) for who, phone in phones}
    return {who: subscriber for who, subscriber in found.items() if subscriber}


def set_hidden(room: Room, phone_id: str, is_hidden: bool, seen_step: int | None) -> None:
    """The page says what it has shown, since a turn may come while this command is on its way."""
    phone = room.people.phones[phone_id]
    subscriber = room.subscribers.get(key_of(phone.token_hash))
    if subscriber is None:
        return
    if seen_step == room.play.step != subscriber.told_step:
        subscriber.told_step, subscriber.was_reminded = room.play.step, False
    subscriber.hidden_socket = phone.socket_number if is_hidden else 0


def _is_looking(phone: Phone, subscriber: Subscriber) -> bool:
    return phone.process is not None and phone.socket_number != subscriber.hidden_socket


# Telling


def call_table(change: Change, caller: Player) -> None:
    room, now = change.room, change.now
    # A call in the future was made before the clock was set back.
    if abs(now - room.clocks.called_at) < CALL_SECONDS:
        raise Refusal("rate_limited", "a table can be called once in ten minutes")
    room.clocks.called_at = now
    for who, phone in roster.phones(room).items():
        key = key_of(phone.token_hash)
        subscriber = room.subscribers.get(key)
        if subscriber and who != caller.id and not _is_looking(phone, subscriber):
            _tell(change, key, "call", [caller.id])


def follow_room(change: Change) -> None:
    """It goes by how the room stands, and not by what happened. So a phone whose socket was dead
    when its turn came is told as soon as that is known.
    """
    room = change.room
    phones = {key_of(phone.token_hash): (who, phone) for who, phone in roster.phones(room).items()}
    awaited = _awaited_phones(room)
    has_result = room.kind.plays_unattended and any(isinstance(e, MatchOver) for e in change.events)
    for key, subscriber in list(room.subscribers.items()):
        if key not in phones:
            unsubscribe(change, key)
            continue
        who, phone = phones[key]
        if _is_looking(phone, subscriber):
            # The socket may be new, and its page still hidden. So a turn may be told again, and
            # any other message stays.
            if _is_of_turn(subscriber.message):
                subscriber.message, subscriber.told_step = None, 0
        elif has_result:
            _tell(change, key, "result", room.match.champions)
        elif who in awaited:
            _tell_of_turn(change, key, subscriber)
        elif _is_of_turn(subscriber.message):
            subscriber.message = None


def _is_of_turn(message: Message | None) -> bool:
    return message is not None and message.kind in ("turn", "reminder")


def _awaited_phones(room: Room) -> set[str | None]:
    """Not for a claim's own clock, which is too short to come back in."""
    if room.match.phase != "playing" or room.clocks.paused:
        return set()
    if room.game.state.decision.seconds(room.game) is not None:
        return set()
    players = map(room.player_at, room.game.waiting())
    return {player.phone for player in players if not player.is_played_by_bot}


def _tell_of_turn(change: Change, key: str, subscriber: Subscriber) -> None:
    room = change.room
    is_late = room.kind.plays_unattended and change.now >= slow_clock.reminder_at(room)
    if subscriber.told_step != room.play.step or (is_late and not subscriber.was_reminded):
        _tell(change, key, "reminder" if is_late else "turn", [])
    subscriber.told_step, subscriber.was_reminded = room.play.step, is_late


def _tell(change: Change, key: str, kind: MessageKind, people: list[str]) -> None:
    if change.context.push:
        subscriber = change.room.subscribers[key]
        due = max(change.now, subscriber.quiet_until)
        subscriber.message = Message(kind, list(people), change.now, due)
        change.work += (Work(WORK, f"{change.room.code}:{key}", due),)


def waiting_work(room: Room) -> list[Work]:
    return [
        Work(WORK, f"{room.code}:{key}", subscriber.message.due)
        for key, subscriber in room.subscribers.items()
        if subscriber.message
    ]


# What the push service said


class Outcome(NamedTuple):
    kind: Literal["done", "gone", "again", "refused"]
    """`refused` is an answer that no other try would change."""
    retry_after: float = 0


def settle(change: Change, key: str, sent: Subscriber, outcome: Outcome) -> None:
    """`sent` is the subscriber as it was then. It may have a newer subscription or message now."""
    subscriber = change.room.subscribers.get(key)
    if subscriber is None:
        return
    if outcome.kind == "gone":
        if subscriber.digest == sent.digest:
            unsubscribe(change, key)
        return
    subscriber.is_unreached = outcome.kind != "done"
    subscriber.quiet_until = outcome.retry_after and change.now + outcome.retry_after
    message = subscriber.message
    if message is None:
        return
    if message == sent.message:
        if outcome.kind != "again" or message.tries + 1 >= TRIES:
            subscriber.message = None
        message.due = change.now + _FIRST_WAIT_SECONDS * 3**message.tries
        message.tries += 1
    message.due = max(message.due, subscriber.quiet_until)
