"""Fit the chance of winning, and write server/takkart/coach/calibration.json.

    python -m bench.coach.fit

The chance is sigmoid(slope * rating + offset). Two players have a fit of their own. Larger tables
share one, in which the slope and the offset are linear in the logarithm of the number of players.
The same --seed gives the same file. Every round's seed starts with "tuning".
"""

import argparse
import json
from itertools import count
from math import exp, isfinite, log
from pathlib import Path

from bench.coach.rounds import BotRound
from takkart.coach.rating import Rater
from takkart.engine.catalog import GAMES, Rules

FILE = Path(__file__).parents[2] / "server/takkart/coach/calibration.json"

# Moves of one round are much alike, so rating them all would add time and little else.
SHARE_RATED = 0.4
NEWTON_STEPS = 8


def rated_moves(played: BotRound) -> list[tuple[float, bool]]:
    """Some moves' ratings, each with whether its player won. A move that goes out is left out."""
    rated = [
        (Rater(now).rate(move), now.seat)
        for _, now, move in played.decisions()
        if played.rng.random() < SHARE_RATED
    ]
    winners = played.game.state.winners
    return [(rating, seat in winners) for rating, seat in rated if isfinite(rating)]


def samples(game: str, sizes: list[int], wanted: int, seed: str) -> list[tuple[int, float, bool]]:
    found, rules = [], Rules(game, {})
    for number in count():
        if len(found) >= wanted:
            break
        players = sizes[number % len(sizes)]
        played = BotRound(rules, players, f"tuning {seed} {game} {players} {number}")
        found += [(players, rating, won) for rating, won in rated_moves(played)]
    return found


def logistic_regression(rows: list[list[float]], outcomes: list[bool]) -> list[float]:
    """The weights of greatest likelihood, by Newton's method."""
    size = len(rows[0])
    weights = [0.0] * size
    for _ in range(NEWTON_STEPS):
        # Each equation is a row of the Hessian, followed by that weight's gradient.
        system = [[0.0] * (size + 1) for _ in weights]
        for row, outcome in zip(rows, outcomes, strict=True):
            chance = 1 / (1 + exp(-sum(w * x for w, x in zip(weights, row, strict=True))))
            terms = [x * chance * (1 - chance) for x in row] + [outcome - chance]
            for equation, x in zip(system, row, strict=True):
                equation[:] = [sum_ + x * term for sum_, term in zip(equation, terms, strict=True)]
        weights = [weight + step for weight, step in zip(weights, solve(system), strict=True)]
    return weights


def solve(system: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination. A Hessian is positive definite, so it needs no pivoting."""
    for at, pivot in enumerate(system):
        pivot[:] = [value / pivot[at] for value in pivot]
        for other in system:
            if other is not pivot:
                other[:] = [a - other[at] * b for a, b in zip(other, pivot, strict=True)]
    return [equation[-1] for equation in system]


def fit_game(game: str, wanted: int, seed: str) -> dict[int, list[float]]:
    two = samples(game, [2], wanted, seed)
    fitted = {2: logistic_regression([[r, 1] for _, r, _ in two], [won for *_, won in two])}
    larger = range(3, GAMES[game].max_players + 1)
    more = samples(game, [3, 4, 4, 3, 4, 4, *larger], 2 * wanted, seed)
    rows = [[r, 1, r * log(players), log(players)] for players, r, _ in more]
    slope, offset, slope_rise, offset_rise = logistic_regression(rows, [won for *_, won in more])
    for players in larger:
        fitted[players] = [slope + slope_rise * log(players), offset + offset_rise * log(players)]
    return {players: [round(value, 3) for value in pair] for players, pair in fitted.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", default="0")
    parser.add_argument("--moves", type=int, default=40_000, help="to rate, for two players")
    parser.add_argument("--out", type=Path, default=FILE)
    asked = parser.parse_args()
    lines = []
    for game in GAMES:
        lines.append(f' "{game}": {json.dumps(fit_game(game, asked.moves, asked.seed))}')
        print(lines[-1], flush=True)
    asked.out.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
