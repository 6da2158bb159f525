"""A network of one hidden layer, in whole numbers, so that every machine gets the same answer."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from operator import mul
from struct import Struct as Layout

import msgspec

Features = dict[str, float]

# A weight is stored in these parts of one, and a feature is cut to them.
PARTS = 1024

_LANE_BITS = 32
_LANE_ZERO = 1 << _LANE_BITS - 1


class Weights(msgspec.Struct):
    hidden: dict[str, list[int]]
    """For each feature, its weight in each hidden unit."""
    output: list[int]


class Network:
    """All the hidden units lie side by side in one long int, a lane each.

    One multiplication then feeds a feature to every unit, which makes plain Python fast enough.
    """

    def __init__(self, weights: Weights) -> None:
        units = len(weights.output)
        self._rows = {name: _packed(row) for name, row in weights.hidden.items()}
        self._output = weights.output
        self._lanes = Layout(f"<{units}i")
        self._zeros = _packed([_LANE_ZERO] * units)

    def feed(self, features: Mapping[str, float]) -> int:
        """What these features add to the hidden units."""
        rows = self._rows
        return sum([rows[name] * int(value * PARTS) for name, value in features.items() if value])

    def log_odds(self, fed: int) -> float:
        # Lifted so that no lane borrows from the next, then back to two's complement.
        lanes = (fed + self._zeros ^ self._zeros).to_bytes(self._lanes.size, "little")
        active = [unit if unit > 0 else 0 for unit in self._lanes.unpack(lanes)]
        total: int = sum(map(mul, active, self._output))
        return total / PARTS**3


def _packed(row: Sequence[int]) -> int:
    return sum(weight << _LANE_BITS * lane for lane, weight in enumerate(row))


def tuned_weights() -> Weights:
    """As written by bench/tune_bots.py."""
    saved = files("takkart.bots").joinpath("weights.json").read_bytes()
    return msgspec.json.decode(saved, type=Weights)
