"""How long the bots take over a decision, in every game.

    python -m bench.bot_time [--rounds N]

Tables have random options and numbers of players. Each round is played three times from the same
seeds, and a decision's CPU time is the least of its three, which leaves out what a busy machine
adds. Exits with 1 if any decision is over the limit.
"""

import argparse
import sys
from random import Random
from statistics import median
from time import thread_time

from takkart.bots import LEVELS, Bot, new_bot
from takkart.bots.arena import play_out
from takkart.bots.knowledge import cached_knowledge
from takkart.engine.catalog import GAMES
from tests.engine.random_play import random_table

LIMIT_MS = 5
REPEATS = 3


class Timed(Bot):
    """A bot with a stopwatch. A decision's time includes all that it observed since the last."""

    def __init__(self, bot: Bot, times: list[float]) -> None:
        self.bot, self.times, self.spent = bot, times, 0.0

    def timed(self, method, *arguments):
        start = thread_time()
        result = method(*arguments)
        self.spent += 1000 * (thread_time() - start)
        return result

    def sit(self, rules, seat, players):
        self.timed(self.bot.sit, rules, seat, players)

    def observe(self, events):
        self.timed(self.bot.observe, events)

    def decide(self, view):
        move = self.timed(self.bot.decide, view)
        self.times.append(self.spent)
        self.spent = 0.0
        return move


def time_round(game_id: str, level: str, number: int) -> list[float]:
    rng, times = Random(f"{game_id} {number}"), []
    rules, players = random_table(game_id, rng)
    game = rules.deal(rng.randbytes(32).hex(), players, 0)
    # Every round is timed as the first under its rules, when nothing is cached yet.
    cached_knowledge.cache_clear()
    bots = [Timed(new_bot(level, rng), times) for _ in range(players)]
    for seat, bot in enumerate(bots):
        bot.sit(rules, seat, [str(other) for other in range(players)])
    play_out(game, bots, rng)
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=20, help="for each game and level")
    rounds, slowest = parser.parse_args().rounds, 0.0
    print(f"{'level':<8}{'game':<9}{'decisions':>10}{'median':>9}{'p99':>9}{'longest':>9}  (ms)")
    for level in LEVELS:
        for game_id in GAMES:
            times = []
            for number in range(rounds):
                runs = [time_round(game_id, level, number) for _ in range(REPEATS)]
                times += map(min, zip(*runs, strict=True))
            times.sort()
            figures = (median(times), times[len(times) * 99 // 100], times[-1])
            print(f"{level:<8}{game_id:<9}{len(times):>10}", *(f"{ms:8.3f}" for ms in figures))
            slowest = max(slowest, times[-1])
    return int(slowest > LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main())
