"""State frames. What everybody may know is encoded once, and each phone's own part added to it."""

from collections.abc import Sequence

import msgspec
from msgspec import Raw, Struct

from takkart.engine.events import Event, PrivateEvent
from takkart.engine.moves import Choice
from takkart.engine.options import TURN_SECONDS, Options
from takkart.engine.views import CardView, TableView, public_table, with_backs
from takkart.rooms.change import Change
from takkart.rooms.deadlines import time_limit, turn_seconds
from takkart.rooms.model import Phase, Phone, Room
from takkart.rooms.shared_phone import curtain, needs_no_hand, open_seat
from takkart.store.base import ROUNDS_KEPT

encode = msgspec.json.Encoder().encode
_NO_TABLE = Raw(b"null")


class PlayerView(Struct, omit_defaults=True, gc=False):
    id: str
    name: str
    seat: int | None
    bot: str | None
    online: bool
    wins: int
    watch: bool = False
    phone: str | None = None
    stand_in: bool = False
    left: bool = False
    eliminated: bool = False
    wants: str | None = None


class RoomView(Struct, gc=False):
    code: str
    phase: Phase
    host: str | None
    game: str
    options: Options
    rules: Options
    locked: bool
    chat: bool
    players: list[PlayerView]
    names: list[str]
    seed_hash: str | None
    rounds: list[int]
    champions: list[str]


class SeatChoice(Choice, omit_defaults=True, gc=False):
    """A choice of one of the people on a shared phone."""

    seat: int | None = None


class Me(Struct, omit_defaults=True, gc=False):
    player: str
    seat: int | None
    curtain: int | None
    hand: list[CardView]
    moves: list[Choice]
    seats: list[int] | None = None


class Frame(Struct, tag="state", omit_defaults=True, gc=False):
    v: int
    table: Raw | TableView
    me: Me
    events: Sequence[Event]
    ack: str | None = None
    room: Raw | None = None
    build: str | None = None


class Scene:
    """A room at one version, from which every socket's frame is made."""

    def __init__(self, change: Change, version: int) -> None:
        room, events = change.room, change.events
        self.room, self.version, self.events = room, version, events
        self.room_json = None if change.routine else encode(self.room_view())
        self.table = public_table(room.table) if room.state else None
        if self.table:
            add_scores_and_clocks(self.table, room, change.now)
        self.backs = room.table.backs() if room.state else None
        self.table_json = _NO_TABLE if self.backs else Raw(encode(self.table))
        self.has_secrets = any(isinstance(event, PrivateEvent) for event in events)

    def room_view(self) -> RoomView:
        room = self.room
        seats = {who: seat for seat, who in enumerate(room.seating())}
        players = [
            PlayerView(
                p.id,
                p.name,
                seats.get(p.id),
                p.bot,
                room.is_online(p),
                p.wins,
                p.watch,
                None if p.phone == p.id else p.phone,
                p.stand_in,
                p.left,
                p.eliminated,
                p.wants,
            )
            for p in room.players.values()
        ]
        playing = room.phase == "playing"
        phones = room.seats_by_phone if playing else {p.phone for p in room.contenders()} - {None}
        last = room.round - playing
        return RoomView(
            room.code,
            room.phase,
            room.host,
            room.game,
            room.options,
            {**room.rules.options, TURN_SECONDS.name: turn_seconds(room, len(phones))},
            room.locked,
            room.chat,
            players,
            room.names,
            room.seed_hash,
            list(range(max(last - ROUNDS_KEPT, 0) + 1, last + 1)),
            room.champions,
        )

    def frame(self, phone_id: str) -> Frame:
        room = self.room
        phone, seats = room.phones.get(phone_id), room.seats_by_phone.get(phone_id, [])
        if phone is None or room.players[phone_id].wants:
            return Frame(self.version, _NO_TABLE, Me(phone_id, None, None, [], []), ())
        me = self.me(phone_id, phone, seats)
        showing = () if me.seat is None else (me.seat,)
        table: Raw | TableView = self.table_json
        if self.table and self.backs:
            table = with_backs(self.table, self.backs, showing or seats)
        events = [e for e in self.events if e.is_for(showing)] if self.has_secrets else self.events
        return Frame(self.version, table, me, events)

    def me(self, phone_id: str, phone: Phone, seats: list[int]) -> Me:
        room = self.room
        seat = open_seat(phone, seats)
        me = Me(phone_id, seat, None, [], [])
        if room.state and seat is not None:
            me.hand, me.moves = room.table.hand_view(seat), room.moves_of(seat)
        if len(seats) > 1:
            me.seats, me.curtain = seats, curtain(room, phone, seats)
            if room.state:
                me.moves = [c for c in me.moves if not needs_no_hand(room, seat or 0, c.do)]
                me.moves += self.open_table_moves(seats)
        return me

    def open_table_moves(self, seats: list[int]) -> list[Choice]:
        return [
            SeatChoice(choice.do, target=choice.target, seat=seat)
            for seat in seats
            for choice in self.room.moves_of(seat)
            if needs_no_hand(self.room, seat, choice.do)
        ]


def add_scores_and_clocks(table: TableView, room: Room, now: float) -> None:
    table.round, table.step = room.round, room.step
    for shown, who in zip(table.seats, room.seats, strict=True):
        shown.score = room.totals[who]
    if room.paused_at:
        return
    if room.phase == "playing" and (limit := time_limit(room)):
        table.ms_left, table.ms_total = _ms(room.asked_at + limit - now), 1000 * limit
    if room.round_ends is not None:
        table.round_ms_left = _ms(room.round_ends - now)


def _ms(seconds: float) -> int:
    return max(0, round(1000 * seconds))
