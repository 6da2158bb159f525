"""Flip's two editions, as data."""

from dataclasses import dataclass
from functools import cached_property

from takkart.engine.cards import COLORS, copies, in_each, numbers

DARK_COLORS = ("pink", "teal", "orange", "purple")

# Light card n has dark face FIRST_BACK + STRIDE * n as its back. These two numbers spread the
# colours evenly and put no two wilds or flips on one card. Saved records depend on them.
FIRST_BACK = 22
STRIDE = 41


@dataclass(frozen=True)
class Edition:
    """Pairs of values are for the light and the dark side."""

    light: list[str]
    dark: list[str]
    points: tuple[dict[str, int], dict[str, int]]
    """By rank, where they are not Classic's."""
    draws_for_color: bool = False
    bluffer_draws: tuple[int, int] | None = None
    """Where set, a caught bluffer takes the card back and draws this many."""
    challenger_draws: tuple[int, int] | None = None
    exposure_lasts: bool = False

    @cached_property
    def deck(self) -> list[str]:
        lights = [name for name in self.light if name != "wild-flip"]
        darks = [name for name in self.dark if name != "wild-flip"]
        pairs = [
            f"{light}/{darks[(FIRST_BACK + STRIDE * card) % len(darks)]}"
            for card, light in enumerate(lights)
        ]
        return pairs + ["wild-flip/wild-flip"] * self.light.count("wild-flip")


_LIGHT = {**numbers(1, 9, 2), "skip": 2, "reverse": 2}
_DARK = {**numbers(1, 9, 2), "skipall": 2, "reverse": 2, "draw5": 2}

EDITIONS = {
    "plus": Edition(
        light=in_each(COLORS, {"0": 1, **_LIGHT, "draw2": 2})
        + copies({"wild": 4, "wild-draw4": 2, "wild-flip": 6}),
        dark=in_each(DARK_COLORS, _DARK) + copies({"wild": 6, "wild-drawcolor": 4, "wild-flip": 6}),
        points=(
            {"wild-flip": 20},
            {"5": 10, "6": 15, "7": 20, "8": 25, "9": 30}
            | {"skipall": 50, "reverse": 50, "draw5": 50},
        ),
        bluffer_draws=(2, 4),
        challenger_draws=(4, 6),
        exposure_lasts=True,
    ),
    "boxed": Edition(
        light=in_each(COLORS, {**_LIGHT, "draw1": 2, "flip": 2})
        + copies({"wild": 4, "wild-draw2": 4}),
        dark=in_each(DARK_COLORS, {**_DARK, "flip": 2}) + copies({"wild": 4, "wild-drawcolor": 4}),
        points=({"draw1": 10, "wild": 40}, {"skipall": 30, "wild": 40, "wild-drawcolor": 60}),
        draws_for_color=True,
    ),
}
