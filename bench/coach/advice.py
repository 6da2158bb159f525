"""The real gain of the coach's advice: both moves are played out from the same cards."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from random import Random

from bench.coach.rounds import BotRound
from takkart.bots import new_bot
from takkart.bots.arena import play_out
from takkart.bots.habits import Habits
from takkart.bots.memory import Memory
from takkart.coach.calibration import Calibration
from takkart.coach.rating import Rater
from takkart.coach.review import MAX_MISTAKES, Advice, advice_on
from takkart.engine.moves import Move
from takkart.engine.views import view_from
from tests.engine.random_play import reloaded

ERRING_LEVELS = ("easy", "normal", "hasty")
"""Who plays the rounds in which mistakes are looked for."""
GOING_ON = ("hard", "normal")


@dataclass
class Pair:
    why: str
    claimed: float
    real: dict[str, int]
    """By the level that plays on in every seat: 1 if only the advised move won, -1 the reverse."""


class Fork:
    """A round, kept as it was just before a mistake."""

    def __init__(self, played: BotRound, seat: int, move: Move, chance: float, advice: Advice):
        self.rules, self.seat, self.move, self.advice = played.rules, seat, move, advice
        self.claimed = advice.better_chance - chance
        self.game = reloaded(played.rules, played.game)
        self.memories = [copied(observer.memory) for observer in played.observers]
        self.seed = played.rng.getrandbits(64)

    def wins(self, move: Move, level: str) -> bool:
        game = reloaded(self.rules, self.game)
        bots = [new_bot(level, Random(self.seed + seat)) for seat in range(len(self.memories))]
        for bot, memory in zip(bots, self.memories, strict=True):
            bot.memory = copied(memory)
        bots[self.seat].memory.note_own_move(view_from(game, self.seat), move)
        game.apply(self.seat, move)
        play_out(game, bots, Random(self.seed - 1))
        return self.seat in game.state.winners

    def played_out(self) -> Pair:
        better = self.advice.better
        real = {level: self.wins(better, level) - self.wins(self.move, level) for level in GOING_ON}
        return Pair(self.advice.why, self.claimed, real)


def copied(memory: Memory) -> Memory:
    """`deepcopy` would take a sixth of the run's time."""
    twin = copy(memory)
    twin.hands, twin.backs = list(map(copy, memory.hands)), list(map(copy, memory.backs))
    twin.named, twin.out = copy(memory.named), copy(memory.out)
    twin.habits = [
        Habits(*map(copy, (h.bluffs, h.lies, h.doubts, h.holds_back))) for h in memory.habits
    ]
    return twin


def pairs_of(played: BotRound, calibration: Calibration) -> Iterator[Pair]:
    """One for each mistake that a review of any seat would list."""
    forks = []
    for observer, now, move in played.decisions():
        rater = Rater(now)
        chance = calibration.chance(rater.rate(move))
        if advice := advice_on(move, chance, rater, observer, calibration):
            forks.append(Fork(played, now.seat, move, chance, advice))
    forks.sort(key=lambda fork: -fork.claimed)
    for seat in range(len(played.bots)):
        for fork in [fork for fork in forks if fork.seat == seat][:MAX_MISTAKES]:
            yield fork.played_out()
