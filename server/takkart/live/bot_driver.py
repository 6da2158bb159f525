"""The bots at one room's table: what they are told, and when they move.

Their memories live in the process alone. One that is lost costs a bot a little skill, no more.
"""

import logging
from collections.abc import Sequence
from random import Random

from takkart.bots import Bot, new_bot
from takkart.engine.decisions import Turn
from takkart.engine.events import Event
from takkart.engine.moves import Move
from takkart.engine.timeouts import timeout_move
from takkart.engine.views import view_from
from takkart.live.frames import add_scores_and_clocks
from takkart.rooms.change import Venue
from takkart.rooms.members import STAND_IN_LEVEL
from takkart.rooms.model import Room

log = logging.getLogger(__name__)

THINKING_SECONDS = (1.0, 1.4, 1.1, 1.6, 1.2)
FOLLOW_UP_SECONDS = 0.8
# Long enough for a person to call, catch, doubt or jump in first.
FAIR_SECONDS = 2.6
JUMP_IN_SECONDS = 2.0


class BotSeats:
    def __init__(self, venue: Venue) -> None:
        self.venue = venue
        self.bots: dict[str, tuple[int, Bot]] = {}
        """By player: the round that it last sat down to, and the bot."""

    def at(self, room: Room) -> dict[int, Bot]:
        if room.phase != "playing":
            return {}
        return {
            seat: self.sitting(room, seat, player.bot or STAND_IN_LEVEL)
            for seat, player in enumerate(room.seated())
            if player.bot or player.stand_in
        }

    def sitting(self, room: Room, seat: int, level: str) -> Bot:
        who = room.seats[seat]
        last_round, bot = self.bots.get(who) or (0, None)
        bot = bot or new_bot(level, Random(self.venue.chance.getrandbits(128)))
        if last_round != room.round:
            bot.sit(room.rules, seat, room.seats)
            self.bots = {other: kept for other, kept in self.bots.items() if other in room.seats}
            self.bots[who] = (room.round, bot)
        return bot

    def tell(self, room: Room, events: Sequence[Event]) -> None:
        for seat, bot in self.at(room).items():
            try:
                bot.observe([event for event in events if event.is_for((seat,))])
            except Exception:
                log.exception("a bot failed to follow the game")

    def due(self, room: Room) -> float | None:
        """When to ask the bots, if any of them has a move."""
        bots = self.at(room)
        if not bots or room.paused_at or not any(room.moves_of(seat) for seat in bots):
            return None
        table = room.table
        # The pause rests on what everybody can see, or its length would tell of a hand.
        if table.state.exposed or any(seat not in bots for seat in table.waiting()):
            pause = FAIR_SECONDS
        elif table.allows_play_out_of_turn():
            pause = JUMP_IN_SECONDS
        elif isinstance(table.state.decision, Turn):
            pause = THINKING_SECONDS[room.step % len(THINKING_SECONDS)]
        else:
            pause = FOLLOW_UP_SECONDS
        return room.asked_at + pause * self.venue.bot_pace

    def next_move(self, room: Room, now: float) -> tuple[int, Move] | None:
        """Those out of turn are asked first, since the move on turn would end their chance."""
        bots, waiting = self.at(room), room.table.waiting()
        for seat in sorted(bots, key=waiting.__contains__):
            if room.moves_of(seat) and (move := self.ask(room, seat, bots[seat], now)):
                return seat, move
        return None

    def ask(self, room: Room, seat: int, bot: Bot, now: float) -> Move | None:
        """A bot's fault must not stop the table."""
        table = room.table
        view = view_from(table, seat)
        add_scores_and_clocks(view.table, room, now)
        try:
            move = bot.choose(view)
        except Exception:
            log.exception("a bot failed to choose")
            move = None
        if move and any(choice.covers(move) for choice in view.moves):
            return move
        return timeout_move(table, seat) if seat in view.table.waiting else None
