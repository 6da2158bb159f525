"""What the coach remembers for a hint. It replays the round's journal, so any process gives the
same hint, also after a restart, and a table that asks for none costs nothing.
"""

import asyncio

from takkart.coach.seen import Observer
from takkart.engine.records import BadRecord, read_journal
from takkart.engine.replay import Replay
from takkart.engine.views import view_from
from takkart.refusal import Refusal
from takkart.rooms.play.hints import seat_to_advise
from takkart.rooms.state.model import Room
from takkart.store.base import Store

MAX_MOVES = 600
"""Moves that a hint replays to learn what the seat has seen. Past it, it uses only the table."""


class HintMemory:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._position: tuple[int, int, str] | None = None
        self._observer: Observer | None = None

    async def catch_up(self, room: Room | None, phone_id: str) -> None:
        """Asking again in the same position costs nothing more."""
        if room is None or phone_id not in room.people.phones or room.play.move_count > MAX_MOVES:
            return
        position = (room.play.step, room.play.move_count, phone_id)
        if position == self._position:
            return
        try:
            seat = seat_to_advise(room, phone_id)
        except Refusal:
            return  # The command itself is refused, once the room is known to be the newest.
        observer, view = (
            Observer(room.rules, seat, len(room.match.seats)),
            view_from(room.game, seat),
        )
        try:
            replay = Replay(read_journal(await self.store.open_journal(room.code)))
        except BadRecord:
            return
        if len(replay.lines) == position[1] and len(replay.game.state.hands) == len(
            room.match.seats
        ):
            for _ in observer.follow(replay):
                await asyncio.sleep(0)  # Every other table goes first.
            is_same_round = view_from(replay.game, seat).hand == view.hand
            self._position, self._observer = position, observer if is_same_round else None

    def observer(self, room: Room, phone_id: str) -> Observer | None:
        """None if the room has moved on since `catch_up`."""
        return (
            self._observer
            if self._position == (room.play.step, room.play.move_count, phone_id)
            else None
        )
