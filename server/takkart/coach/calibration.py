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

# By game: the tables at which bench/coach has met its targets. See bench/README.md.
# "2", "4" and "5+" are numbers of players. The others have two to four: "house" with some of the
# `CHECKED_RULES`, and "stacking" with that rule alone.
SHOWS_CHANCES = {
    "classic": {"2", "4", "stacking"},
    "flip": {"2", "4"},
    "haft": {"2", "4"},
    "nomercy": {"4", "5+"},
}
FINDS_MISTAKES = {
    "classic": {"2", "4", "5+", "house"},
    "flip": {"2", "4", "house"},
    "liars": {"4"},
    "haft": {"2", "4"},
    "nomercy": {"2", "4", "5+"},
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
    "classic": (*_MILD_RULES, "seven_zero", "mercy", "hand_size"),
    "flip": (*_MILD_RULES, "edition", "hand_size"),
    "haft": ("draw_until_playable", "forced_play", "hand_size"),
}
"""The house rules that bench/coach tries. Under any other, nothing is offered."""
NO_EFFECT_ON_PLAY = ("scoring", "doubt_seconds")
_TABLES_BY_PLAYERS = {2: {"2"}, 3: {"2", "4"}, 4: {"4"}}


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
    harmless = {*(option.name for option in TABLE_OPTIONS), *NO_EFFECT_ON_PLAY}
    changed = {name for name, option in options.items() if rules.options[name] != option.default}
    house_rules = changed - harmless
    if not house_rules <= set(CHECKED_RULES.get(game, ())) or (house_rules and players > 4):
        return Coverage(False, False)

    def is_met(met: set[str]) -> bool:
        if house_rules:
            return "house" in met or (len(house_rules) == 1 and house_rules <= met)
        return _TABLES_BY_PLAYERS.get(players, {"5+"}) <= met

    return Coverage(is_met(SHOWS_CHANCES.get(game, set())), is_met(FINDS_MISTAKES.get(game, set())))
