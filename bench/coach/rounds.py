"""Seeded rounds among bots, with the coach following every seat."""

from collections.abc import Iterator
from random import Random

from takkart.bots import new_bot
from takkart.bots.arena import MAX_MOVES, next_move
from takkart.bots.situation import Situation
from takkart.coach.rating import RATED_MOVES, is_rated
from takkart.coach.seen import UNNOTED, Observer
from takkart.engine.catalog import Rules
from takkart.engine.moves import Move
from takkart.engine.notation import TIME_UP, write_move
from takkart.engine.records import FORMAT, Record
from takkart.engine.views import view_from

LEVELS = ("normal", "hard")


class BotRound:
    """A round that follows from its name. Each seat is one of `levels`, picked at random."""

    def __init__(self, rules: Rules, players: int, name: str, levels=LEVELS) -> None:
        self.rules, self.rng = rules, Random(name)
        seed, names = self.rng.randbytes(32).hex(), [str(seat) for seat in range(players)]
        self.game = rules.deal(seed, players, dealer=0)
        self.record = Record(
            format=FORMAT,
            game=rules.game.id,
            options=rules.chosen,
            players=names,
            dealer=0,
            seed=seed,
            moves=[],
        )
        self.bots = [new_bot(self.rng.choice(levels), self.rng) for _ in names]
        for seat, bot in enumerate(self.bots):
            bot.sit(rules, seat, names)
        self.observers = [Observer(rules, seat, players) for seat in range(players)]

    def decisions(self) -> Iterator[tuple[Observer, Situation, Move]]:
        """Play the round, stopping before each move that a review would rate."""
        game, lines = self.game, self.record.moves
        while not game.is_over:
            if len(lines) == MAX_MOVES:
                game.time_up()
                lines.append(TIME_UP)
                return
            events = game.take_events()
            for seat, (bot, observer) in enumerate(zip(self.bots, self.observers, strict=True)):
                seen = [event for event in events if event.is_for((seat,))]
                bot.observe(seen)
                for event in seen:
                    observer.note(event)
            seat, move = next_move(game, self.bots, self.rng)
            if move.do not in UNNOTED:
                observer = self.observers[seat]
                now = observer.situation(view_from(game, seat))
                if move.do in RATED_MOVES and is_rated(now):
                    yield observer, now, move
                observer.note_move(now, move)
            lines.append(write_move(game, seat, move))
            game.apply(seat, move)
