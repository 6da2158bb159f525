"""Measure the coach and the ladder. Exits with 1 if something that is offered misses its target.

    python -m bench.coach [chances] [advice] [time] [longest] [ladder] [flip] [--games haft]

Every seed starts with "check", and tuning uses none of those. Rows for what the coach does not
offer are measured too, and are marked "not offered".
"""

import argparse
import sys
import tracemalloc
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count, islice, pairwise
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import thread_time

from bench.coach.advice import ERRING_LEVELS, pairs_of
from bench.coach.fit import rated_moves
from bench.coach.rounds import LEVELS, BotRound
from bench.coach.scores import brier_skill, calibration_error
from takkart.bots import LADDER, new_bot
from takkart.bots.arena import Z_95, play_rounds, wilson
from takkart.coach.calibration import (
    CHECKED_RULES,
    FINDS_MISTAKES,
    SHOWS_CHANCES,
    Coverage,
    calibration_for,
)
from takkart.coach.review import Reviewer, review
from takkart.engine.catalog import GAMES, Rules, options_of
from takkart.engine.house_rules.stacking import STACKING
from takkart.engine.records import Record
from tests.coach.rounds import longest_round
from tests.engine.random_play import random_value

MAX_CALIBRATION_ERROR = 0.02
MIN_BRIER_SKILL = 0.08
MIN_SHARE_OF_CLAIM = {"hard": 0.7, "normal": 0.5}
MAX_P95_MS = 50
MIN_FLIP_RATE = 0.6
# From the third rung up. The higher rivals are closer to each other.
LADDER_ROUNDS = (100, 200, 400, 400, 400, 600)

Row = tuple[str, bool, bool]
"""The figures in words, whether they meet the target, and whether the thing is offered."""


def rounds_at(game: str, table: str, part: str, levels=LEVELS) -> Iterator[BotRound]:
    """`table` is one of those that `coach/calibration.py` names."""
    for number in count():
        name = f"check {part} {game} {table} {number}"
        rng, options = Random(f"table {name}"), {}
        if table == "house":
            players, offered = rng.randint(2, 4), options_of(GAMES[game])
            for option in rng.sample(CHECKED_RULES[game], rng.randint(1, 2)):
                options[option] = random_value(offered[option], rng)
        elif table == "stacking":
            players, options = rng.randint(2, 4), {table: random_value(STACKING, rng)}
        else:
            players = rng.randint(5, GAMES[game].max_players) if table == "5+" else int(table)
        yield BotRound(Rules(game, options), players, name, levels)


def calibration_of(played: BotRound):
    return calibration_for(played.rules.game.id, len(played.bots))


def coverage_at(game: str, table: str):
    return Coverage(table in SHOWS_CHANCES.get(game, ()), table in FINDS_MISTAKES.get(game, ()))


def chances(game: str, table: str, scale: float) -> Row:
    points, rounds = [], round(scale * (3000 if game == "classic" else 1500))
    by_rule = defaultdict(list)
    for played in islice(rounds_at(game, table, "chances"), rounds):
        chance, base_rate = calibration_of(played).chance, 1 / len(played.bots)
        new = [(chance(rating), won, base_rate) for rating, won in rated_moves(played)]
        points += new
        for rule in played.rules.chosen:
            by_rule[rule] += new
    error, skill = calibration_error(points), brier_skill(points)
    said = f"{rounds:,} rounds, error {100 * error:.1f} points, Brier {skill:.1%} below base rate"
    for rule, own in sorted(by_rule.items()):
        said += f"; {rule} {100 * calibration_error(own):.1f}, {brier_skill(own):.1%}"
    met = error <= MAX_CALIBRATION_ERROR and skill >= MIN_BRIER_SKILL
    return said, met, (coverage_at(game, table).shows_chances)


def advice(game: str, table: str, scale: float) -> Row:
    wanted = round(scale * (10_000 if game == "classic" and table in ("2", "4") else 2000))
    rounds = rounds_at(game, table, "advice", ERRING_LEVELS)
    pairs = list(
        islice(chain.from_iterable(pairs_of(r, calibration_of(r)) for r in rounds), wanted)
    )
    claimed = fmean(pair.claimed for pair in pairs)
    said, met = f"{wanted:,} pairs, claimed {100 * claimed:.1f}", True
    for level, needed in MIN_SHARE_OF_CLAIM.items():
        gains = [pair.real[level] for pair in pairs]
        real, margin = fmean(gains), Z_95 * stdev(gains) / sqrt(wanted)
        said += f", {level} {100 * real:.1f} ± {100 * margin:.1f} ({real / claimed:.0%})"
        met &= real >= needed * claimed
    return said, met, (coverage_at(game, table).finds_mistakes)


def slices_of(record: Record) -> list[float]:
    """The milliseconds of CPU time between the yields of a review."""
    marks = [thread_time()]
    marks += [thread_time() for _ in Reviewer(record, 0).work()]
    return [1000 * (after - before) for before, after in pairwise(marks)]


def longest(game: str, table: str, scale: float) -> Row:
    record = longest_round()
    slices = slices_of(record)
    tracemalloc.start()
    review(record, 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    said = (
        f"15,000 moves, {sum(slices):.0f} ms, longest slice {max(slices):.1f} ms, {peak // 1000} kB"
    )
    return said, max(slices) <= MAX_P95_MS, True


def time(game: str, table: str, scale: float) -> Row:
    """The longest slice is the longest that a table could wait."""
    times, longest_slice = [], 0.0
    for played in islice(rounds_at(game, table, "time"), round(scale * 100)):
        for _ in played.decisions():
            pass
        slices = slices_of(played.record)
        times.append(sum(slices))
        longest_slice = max(longest_slice, *slices)
    times.sort()
    median, p95 = times[len(times) // 2], times[len(times) * 95 // 100]
    said = f"median {median:.1f} ms, p95 {p95:.1f} ms, longest slice {longest_slice:.1f} ms"
    return said, p95 <= MAX_P95_MS, True


def share_of_wins(game: str, players: int, levels: tuple[str, str], rounds: int):
    """The first level's share, and its interval. The two levels take alternate seats."""
    name = f"check {game} {players} {levels}"
    bots = [new_bot(levels[place % 2], Random(f"{name} {place}")) for place in range(players)]
    results = play_rounds(Rules(game, {}), bots, rounds, Random(name))
    wins = sum(all(place % 2 == 0 for place in winners) for winners in results)
    return wins / rounds, wilson(wins, rounds)


def ladder(game: str, table: str, scale: float) -> Row:
    said, met = [], True
    for lower, higher, usual in zip(LADDER, LADDER[2:], LADDER_ROUNDS, strict=False):
        rounds = round(scale * usual)
        rate, (low, _) = share_of_wins(game, int(table), (higher.id, lower.id), rounds)
        said.append(f"{higher.id} {100 * rate:.0f} ± {100 * (rate - low):.0f}")
        met &= low > 0.5
    return ", ".join(said), met, True


def flip(game: str, table: str, scale: float) -> Row:
    rate, (low, high) = share_of_wins(game, int(table), ("hard", "normal"), round(scale * 4000))
    return f"hard against normal {rate:.1%} ({low:.1%} to {high:.1%})", rate >= MIN_FLIP_RATE, True


PARTS = {part.__name__: part for part in (chances, advice, time, longest, ladder, flip)}


def tables_for(part: str, game: str) -> list[str]:
    if only := {"flip": "flip", "longest": "classic"}.get(part):
        return ["2"] if game == only else []
    if part in ("time", "ladder"):
        return ["2", "4"]
    tables = ["2", "4", "5+"] + ["house"] * (game in CHECKED_RULES)
    return tables + ["stacking"] * (part == "chances" and "stacking" in CHECKED_RULES.get(game, ()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; all if none is named")
    parser.add_argument("--games", default=",".join(GAMES))
    parser.add_argument("--tables", default="2,4,5+,house,stacking")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of rounds")
    asked, missed = parser.parse_args(), False
    games, tables = asked.games.split(","), asked.tables.split(",")
    if unknown := {*asked.parts} - {*PARTS} | {*games} - {*GAMES}:
        parser.error(f"unknown: {', '.join(sorted(unknown))}")
    for part in asked.parts or PARTS:
        for game in games:
            for table in filter(tables.__contains__, tables_for(part, game)):
                said, met, offered = PARTS[part](game, table, asked.scale)
                verdict = ("met" if met else "MISSED") + ("" if offered else ", not offered")
                print(f"{part:8}{game:8}{table:9}{said}: {verdict}", flush=True)
                missed |= offered and not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
