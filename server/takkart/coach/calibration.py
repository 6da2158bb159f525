"""Turns the network's rating into a true chance of winning, at the tables where that was shown."""

from importlib.resources import files
from math import exp

import msgspec
from msgspec import Struct

from takkart.engine.catalog import Rules, options_of
from takkart.engine.options import TABLE_OPTIONS

# By game and number of players: the slope and the offset. bench/coach/fit.py writes the file.
FITTED = msgspec.json.decode(
    files("takkart.coach").joinpath("calibration.json").read_bytes(),
    type=dict[str, dict[int, tuple[float, float]]],
)

# Where bench/coach meets its targets: the numbers of players, by game. See docs/coach.md.
SHOWS_CHANCES = {"classic": range(2, 11), "flip": range(2, 11), "haft": range(2, 11)}
FINDS_MISTAKES = {
    "classic": range(2, 5),
    "flip": range(2, 5),
    "haft": range(2, 5),
    "nomercy": range(2, 5),
}
_MILD_RULES = (
    "stacking",
    "draw_until_playable",
    "jump_in",
    "finish_on_number",
    "challenge",
    "deflect",
    "forced_play",
    "multi_play",
)
CHECKED_RULES = {
    "classic": (*_MILD_RULES, "seven_zero", "mercy"),
    "flip": (*_MILD_RULES, "edition"),
    "haft": ("draw_until_playable", "forced_play"),
}
"""The house rules under which that still holds."""
NO_EFFECT_ON_PLAY = ("scoring", "doubt_seconds")


class Calibration(Struct, frozen=True):
    slope: float
    offset: float

    def chance(self, log_odds: float) -> float:
        return 1 / (1 + exp(min(-self.slope * log_odds - self.offset, 30)))


class Coverage(Struct, frozen=True):
    """What a review offers at a table."""

    shows_chances: bool
    finds_mistakes: bool


def calibration_for(game: str, players: int) -> Calibration:
    return Calibration(*FITTED[game][players])


def coverage_for(rules: Rules, players: int) -> Coverage:
    """A game or a house rule that was never measured gets nothing."""
    game, options = rules.game.id, options_of(rules.game)
    allowed = {*(o.name for o in TABLE_OPTIONS), *NO_EFFECT_ON_PLAY, *CHECKED_RULES.get(game, ())}
    changed = {name for name, option in options.items() if rules.options[name] != option.default}
    return Coverage(
        changed <= allowed and players in SHOWS_CHANCES.get(game, ()),
        changed <= allowed and players in FINDS_MISTAKES.get(game, ()),
    )
