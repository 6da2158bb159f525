"""Tune the network of the `hard` bot, and write server/takkart/bots/weights.json.

    pip install numpy
    python -m bench.tune_bots

The network learns the log odds of winning from the table as it stands after a move. It plays a
batch of rounds with some randomness in its choices, is fitted to the λ-returns of recent batches,
and plays again. Every seed here starts with "tuning", so no other seed has been trained on.
"""

import argparse
import json
import os
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from takkart.bots import Bot, new_bot
from takkart.bots.arena import play_rounds
from takkart.bots.features import FeatureMaker
from takkart.bots.hard import Hard
from takkart.bots.network import PARTS, Features, tuned_weights
from takkart.bots.situation import Situation
from takkart.engine.catalog import GAMES, Rules, options_of
from takkart.engine.moves import Move
from takkart.refusal import Refusal

WEIGHTS = Path(__file__).parents[1] / "server/takkart/bots/weights.json"

UNITS = 64
MAX_FEATURES = 112
TABLES_A_BATCH = 24
DECISIONS_A_TABLE = 600
MAX_MOVES = 400
"""An untrained network can make a round last for ever."""
BATCHES_KEPT = 70
BATCHES_FITTED = 12
DECISIONS_A_STEP = 512
TRACE = 0.75
"""λ: how much of what really came next is in a target, beside the network's own estimate."""
CONTRAST = 4.0
"""The extra weight on how the moves of one decision differ, which is all that play depends on."""
TEMPERATURE = 0.07
"""The temperature of choices, in log odds."""

HOUSE = {
    "stacking": "same",
    "draw_until_playable": True,
    "forced_play": True,
    "finish_on_number": True,
    "challenge": False,
    "seven_zero": True,
    "deflect": True,
    "multi_play": True,
    "mercy": 15,
    "teams": True,
    "edition": "boxed",
    "wild_challenge": True,
}


class Model:
    """The network in floating point, with Adam's moments and a running average of its weights."""

    def __init__(self, array_rng: np.random.Generator) -> None:
        self.columns: dict[str, int] = {}
        self.weights = [
            array_rng.normal(0, 0.12, (MAX_FEATURES, UNITS)).astype(np.float32),
            array_rng.normal(0, 0.02, UNITS).astype(np.float32),
        ]
        self.average = [layer.copy() for layer in self.weights]
        self.moments = [np.zeros((2, *layer.shape), np.float32) for layer in self.weights]
        self.steps = 0

    def column(self, name: str) -> int:
        return self.columns.setdefault(name, len(self.columns))

    def rows(self, common: Features, after_moves: list[Features]) -> np.ndarray:
        shared = [0.0] * MAX_FEATURES
        for name, value in common.items():
            shared[self.column(name)] = value
        rows, columns = [shared.copy() for _ in after_moves], self.columns
        for row, features in zip(rows, after_moves, strict=True):
            for name, value in features.items():
                row[columns.get(name) or self.column(name)] = value
        return np.array(rows, np.float32)

    def log_odds(self, rows: np.ndarray) -> np.ndarray:
        return np.maximum(rows @ self.average[0], 0) @ self.average[1]

    def step(self, gradients: list[np.ndarray], rate: float) -> None:
        self.steps += 1
        memory = min(0.998, 1 - 10 / (self.steps + 10))
        for layer, average, (first, second), gradient in zip(
            self.weights, self.average, self.moments, gradients, strict=True
        ):
            first += 0.1 * (gradient - first)
            second += 0.001 * (gradient**2 - second)
            scale = np.sqrt(second / (1 - 0.999**self.steps)) + 1e-5
            layer -= rate * (first / scale + 0.02 * layer)
            average += (1 - memory) * (layer - average)

    def load(self) -> None:
        saved = tuned_weights()
        self.weights[0][:] = 0
        for name, row in saved.hidden.items():
            self.weights[0][self.column(name)] = np.array(row) / PARTS
        self.weights[1][:] = np.array(saved.output) / PARTS
        self.average = [layer.copy() for layer in self.weights]

    def save(self, path: Path) -> None:
        hidden, output = (np.rint(layer * PARTS).astype(int).tolist() for layer in self.average)
        rows = ",\n".join(
            f'  "{n}": {json.dumps(hidden[c])}' for n, c in sorted(self.columns.items())
        )
        path.write_text(f'{{"output": {json.dumps(output)},\n "hidden": {{\n{rows}\n}}}}\n')


@dataclass
class Decision:
    rows: np.ndarray
    chances: np.ndarray
    taken: int


class Learner(Hard):
    """`hard` on the model in training. With some randomness, it tries moves that look worse."""

    def __init__(self, rng: Random, model: Model) -> None:
        super().__init__(rng)
        self.model = model
        self.decisions: list[Decision] = []

    def best(self, moves: list[Move], now: Situation) -> Move:
        maker = FeatureMaker(now)
        rows = self.model.rows(maker.common(), [maker.after(move) for move in moves])
        if self.model.steps:
            odds = self.model.log_odds(rows)
            chances = np.exp((odds - odds.max()) / TEMPERATURE) + 0.01
        else:
            chances = np.array([0.1 if move.card is None else 1.0 for move in moves])
        taken = self.rng.choices(range(len(moves)), chances.tolist())[0]
        self.decisions.append(Decision(rows, chances / chances.sum(), taken))
        return moves[taken]


class Batch:
    """Rounds as flat arrays: a row for each move that was weighed, in decisions, in order."""

    def __init__(self, rounds: list[tuple[list[Decision], bool]]) -> None:
        decisions = [decision for made, _ in rounds for decision in made]
        self.rows = np.concatenate([decision.rows for decision in decisions])
        self.chances = np.concatenate([d.chances for d in decisions]).astype(np.float32)
        self.counts = np.array([len(decision.rows) for decision in decisions])
        self.starts = self.counts.cumsum() - self.counts
        self.taken = self.starts + [decision.taken for decision in decisions]
        self.ends = [won if d is made[-1] else None for made, won in rounds for d in made]

    def targets(self, model: Model) -> np.ndarray:
        """Retrace: the chance of winning after each move, had every later choice been the best."""
        odds = model.log_odds(self.rows)
        best = np.maximum.reduceat(odds, self.starts)
        wanted = np.exp((odds - best.repeat(self.counts)) / (TEMPERATURE / 2))
        wanted /= np.add.reduceat(wanted, self.starts).repeat(self.counts)
        wins = sigmoid(odds)
        before = np.add.reduceat(wanted * wins, self.starts).tolist()
        after = wins[self.taken].tolist()
        trace = (TRACE * np.minimum(1, wanted / self.chances)[self.taken]).tolist()
        targets, later = [0.0] * len(self.ends), 0.0
        for at in reversed(range(len(targets))):
            targets[at] = later if self.ends[at] is None else float(self.ends[at])
            later = before[at] + trace[at] * (targets[at] - after[at])
        return np.array(targets, np.float32)

    def fit(self, model: Model, rate: float, array_rng: np.random.Generator) -> None:
        targets = self.targets(model)
        order = array_rng.permutation(len(targets))
        for picked in np.array_split(order, len(order) // DECISIONS_A_STEP):
            counts = self.counts[picked]
            shift = self.starts[picked] - (counts.cumsum() - counts)
            places, taken = (
                np.arange(counts.sum()) + shift.repeat(counts),
                self.taken[picked] - shift,
            )
            rows, (hidden, output) = self.rows[places], model.weights
            active = np.maximum(rows @ hidden, 0)
            errors = (sigmoid(active[taken] @ output) - targets[picked]) / len(picked)
            pull = -CONTRAST * self.chances[places]
            pull[taken] += 1 + CONTRAST
            pull *= errors.repeat(counts)
            model.step([rows.T @ (np.outer(pull, output) * (active > 0)), pull @ active], rate)


def sigmoid(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))


def some_table(table: int, rng: Random) -> tuple[Rules, int]:
    """A third are two-player Classic. The rest are any game, half of them with house rules."""
    if table % 3 == 0:
        return Rules("classic", {}), 2
    game = list(GAMES)[table % len(GAMES)]
    while True:
        often = rng.choice((0, 0.25))
        taken = options_of(GAMES[game])
        chosen = {n: value for n, value in HOUSE.items() if n in taken and rng.random() < often}
        players = 4 if "teams" in chosen else rng.choice((2, 2, 2, 3, 4, 4, 6))
        try:
            return Rules(game, chosen), players
        except Refusal:
            continue


def play_batch(model: Model, number: int, seed: str, score: dict[str, list[bool]]) -> Batch:
    rounds = []
    for table in range(number * TABLES_A_BATCH, (number + 1) * TABLES_A_BATCH):
        rng = Random(f"tuning {seed} {table}")
        rules, players = some_table(table, rng)
        level = rng.choice(("easy", "easy", "normal", "normal", "hard"))
        bots: list[Bot] = [Learner(rng, model)]
        for _ in range(players - 1):
            bots.append(Learner(rng, model) if level == "hard" else new_bot(level, rng))
            level = level if players == 2 else rng.choice(("easy", "normal", "hard", "hard"))
        made = 0
        for winners in play_rounds(rules, bots, DECISIONS_A_TABLE, rng, MAX_MOVES):
            if players == 2 and not rules.chosen and level != "hard":
                score[f"{rules.game.id}/{level}"].append(0 in winners)
            for place, bot in enumerate(bots):
                if isinstance(bot, Learner) and bot.decisions:
                    rounds.append((bot.decisions, place in winners))
                    made += len(bot.decisions)
                    bot.decisions = []
            if made >= DECISIONS_A_TABLE:
                break
    return Batch(rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--batches", type=int, default=100, help="of about 15,000 decisions each")
    parser.add_argument("--rate", type=float, default=0.003, help="the first step size")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    asked = parser.parse_args()

    array_rng = np.random.default_rng(list(asked.seed.encode()))
    model, batches, score = Model(array_rng), [], defaultdict(list)
    if asked.resume:
        model.load()
        model.steps = 1000
    for number in range(asked.batches):
        batches = [*batches[1 - BATCHES_KEPT :], play_batch(model, number, asked.seed, score)]
        rate = asked.rate * (1 - 0.9 * number / asked.batches)
        older = array_rng.integers(len(batches), size=min(BATCHES_FITTED, len(batches) + 2) - 1)
        for place in (-1, *older):
            batches[place].fit(model, rate, array_rng)
        model.save(asked.out)
        if number % 10 == 9:
            rates = (f"{table} {np.mean(won):.0%}" for table, won in sorted(score.items()))
            print(f"batch {number + 1}, exploring:", ", ".join(rates), flush=True)
            score.clear()


if __name__ == "__main__":
    main()
