"""The recent events and chat, for a socket that has just opened.

They are saved beside the room, in three rings of named parts, so that none pushes out another:
pages of events, typed messages, and reactions. Only the few events that do not fill a page yet
are in the room itself.
"""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any, get_args

import msgspec
from msgspec import Struct

from takkart.engine.events import PrivateEvent
from takkart.protocol.events import AnyEvent, Left, PlayerEvent, Removed, Said
from takkart.rooms.state.change import Change
from takkart.rooms.state.model import Room

PAGE_EVENTS = 6
PAGES_KEPT = 25
"""Pages of other events in the history, with six events in each."""
MESSAGES_KEPT = 40
"""Messages in the history."""
REACTIONS_KEPT = 10
"""Reactions in the history."""

_TAGS: dict[type[AnyEvent], str] = {kind: kind.__struct_config__.tag for kind in get_args(AnyEvent)}
_KINDS = {tag: kind for kind, tag in _TAGS.items()}


class _Part(Struct, array_like=True):
    place: tuple[int, int, int]
    """Its order in the history: a page, how far into that page, and `History.said`."""
    round: int
    events: list[list[Any]]


def record(change: Change) -> None:
    room, history = change.room, change.room.play.history
    if history.round != room.match.round:
        _save_page(change)
        history.round = room.match.round
    for event in change.events:
        if change.erases and isinstance(event, Left | Removed):
            continue
        if isinstance(event, Said):
            part = _encode((history.pages, len(history.newest), history.said), 0, [_pack(event)])
            if event.text is None:
                change.parts[_reaction_name(history.reactions)] = part
                history.reactions += 1
            else:
                change.parts[_message_name(history.messages)] = part
                history.messages += 1
        # A private event with no move is told again to a lifted curtain, and is here already.
        elif change.move_count or not isinstance(event, PrivateEvent):
            history.newest.append(_pack(event))
            if len(history.newest) >= PAGE_EVENTS:
                _save_page(change)


def _save_page(change: Change) -> None:
    history = change.room.play.history
    if history.newest:
        page = _encode((history.pages, 0, 0), history.round, history.newest)
        change.parts[_page_name(history.pages)] = page
        history.pages, history.newest = history.pages + 1, []


def erase(change: Change, parts: Mapping[str, bytes], known: Container[str]) -> None:
    """Take out every event that names somebody who is not one of these."""

    def without(packed: list[list[Any]]) -> list[list[Any]]:
        events = _unpack(packed)
        return [_pack(e) for e in events if not isinstance(e, PlayerEvent) or e.player in known]

    history = change.room.play.history
    history.newest = without(history.newest)
    for name in parts.keys() & part_names(change.room):
        part = next(_decode([parts[name]]), None)
        events = without(part.events) if part else []
        if part is None or len(events) < len(part.events):
            change.parts[name] = _encode(part.place, part.round, events) if part and events else b""


def part_names(room: Room) -> list[str]:
    history = room.play.history
    return [
        *map(_page_name, range(history.pages)[-PAGES_KEPT:]),
        *map(_message_name, range(history.messages)[-MESSAGES_KEPT:]),
        *map(_reaction_name, range(history.reactions)[-REACTIONS_KEPT:]),
    ]


def read(room: Room, parts: Iterable[bytes | None], heard_from: int = 0) -> list[AnyEvent]:
    """Oldest first, with everybody's private events. `parts` are those of `part_names`."""
    history = room.play.history
    pages, messages = range(history.pages), range(heard_from, history.said)
    newest = _Part((history.pages, 0, 0), history.round, history.newest)
    placed: list[tuple[tuple[int, ...], AnyEvent]] = []
    for part in [*_decode(parts), newest]:
        page, offset, number = part.place
        # Seats mean other people in another round, so only this one's play is told.
        is_on_table = room.play.state and part.round == room.match.round
        for index, event in enumerate(_unpack(part.events)):
            # Another process may have written a newer part since this room was read.
            if isinstance(event, Said):
                if number in messages:
                    placed.append(((page, offset, 0, number), event))
            elif (part is newest or page in pages) and (
                is_on_table or isinstance(event, PlayerEvent)
            ):
                placed.append(((page, index, 1), event))
    return [event for _, event in sorted(placed, key=lambda entry: entry[0])]


def _page_name(number: int) -> str:
    return f"events{number % PAGES_KEPT}"


def _message_name(number: int) -> str:
    return f"said{number % MESSAGES_KEPT}"


def _reaction_name(number: int) -> str:
    return f"reacted{number % REACTIONS_KEPT}"


def _encode(place: tuple[int, int, int], round_number: int, events: list[list[Any]]) -> bytes:
    return msgspec.msgpack.encode(_Part(place, round_number, events))


def _decode(parts: Iterable[bytes | None]) -> Iterator[_Part]:
    """A part that is missing or damaged costs some history, and no more."""
    for part in filter(None, parts):
        try:
            yield msgspec.msgpack.decode(part, type=_Part)
        except msgspec.DecodeError:
            continue


def _pack(event: AnyEvent) -> list[Any]:
    """An event's type and values. The names of its fields would double what each move saves."""
    values = [_TAGS[type(event)], *msgspec.structs.astuple(event)]
    while values[-1] is None:
        values.pop()
    return values


def _unpack(packed: list[list[Any]]) -> Iterator[AnyEvent]:
    for values in packed:
        try:
            kind = _KINDS[values[0]]
            fields = zip(kind.__struct_fields__, values[1:], strict=False)
            yield msgspec.convert(dict(fields), kind)
        except (msgspec.ValidationError, LookupError, TypeError):  # A later release's event.
            continue
