"""State frames. What everybody may know is encoded once, and each phone's own part added to it."""

from takkart.engine.events import PrivateEvent
from takkart.engine.views import TableView, public_table, with_backs
from takkart.protocol.codec import encode, verbatim
from takkart.protocol.events import AnyEvent
from takkart.protocol.frames import MeView, StateFrame
from takkart.rooms.change import Change
from takkart.rooms.model import Room
from takkart.rooms.views import add_scores_and_clocks, me_view, room_view, room_view_key
from takkart.store.base import ROUNDS_KEPT


class RoomJson:
    """A room's encoded view, which is made again only when it may have changed."""

    __slots__ = ("_json", "_key")

    def __init__(self) -> None:
        self._key = self._json = b""

    def of(self, room: Room) -> bytes:
        key = room_view_key(room)
        if key != self._key:
            self._key, self._json = key, encode(room_view(room, ROUNDS_KEPT))
        return self._json


class FrameBuilder:
    """Makes every phone's frame for one version of a room."""

    def __init__(self, change: Change, version: int, room_json: RoomJson | None = None) -> None:
        room = self.room = change.room
        self.change, self.version = change, version
        self.seats_by_phone = room.seats_by_phone()
        self.room_json = (room_json or RoomJson()).of(room)
        self.has_private_events = any(isinstance(e, PrivateEvent) for e in change.events)
        self.table: TableView | None = None
        self.backs = None
        if room.state:
            table = public_table(room.game)
            add_scores_and_clocks(table, room, change.now)
            # Where cards have backs to show, each phone gets a table of its own.
            self.backs = room.game.backs()
            self.table = table if self.backs else verbatim(encode(table), TableView)

    def state_for(self, phone_id: str, ack: str | None = None) -> StateFrame:
        room, table, events = self.room, self.table, self.change.events
        if phone_id not in room.phones or room.players[phone_id].wants:
            return StateFrame(self.version, None, MeView(phone_id, None, None, [], ()), (), ack)
        seats = self.seats_by_phone.get(phone_id, [])
        me = me_view(room, phone_id, seats)
        if ack:
            me.hint = self.change.hint
            me.drew = (self.change.drawn_faces or None) if me.seat is None else None
        # A viewer with no seat may be a player's second screen, and would show them their backs.
        if self.backs and table and seats:
            table = with_backs(table, self.backs, seats if me.seat is None else (me.seat,))
        if self.has_private_events:
            events = self.seen_by(me, events)
        return StateFrame(self.version, table, me, events, ack)

    def seen_by(self, me: MeView, events: list[AnyEvent]) -> list[AnyEvent]:
        """Those of the events that may be shown beside this view."""
        if self.room.players[me.player].wants:
            return []
        shown = () if me.seat is None else (me.seat,)
        return [event for event in events if event.is_for(shown)]
