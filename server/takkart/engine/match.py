"""How rounds add up to a match."""

from collections.abc import Sequence
from typing import NamedTuple

from takkart.engine.house_rules.scoring import SCORING
from takkart.engine.options import TARGET, Options


class Standing(NamedTuple):
    champions: list[int]
    """The seats that have won the match; none while it goes on."""
    eliminated: list[int]


def standing(options: Options, totals: Sequence[int], round_winners: list[int]) -> Standing:
    target, scoring = TARGET.of(options), SCORING.of(options)
    if not target:
        return Standing(round_winners, [])
    reached = [seat for seat, total in enumerate(totals) if total >= target]
    if not reached:
        return Standing([], [])
    if scoring == "elimination" and len(totals) - len(reached) > 1:
        return Standing([], reached)
    best = max(totals) if scoring == "winner" else min(totals)
    return Standing([seat for seat, total in enumerate(totals) if total == best], [])


def takes_newcomers(options: Options) -> bool:
    """Or somebody who is out of an elimination match could come back as a new player."""
    return SCORING.of(options) != "elimination"


def newcomer_total(options: Options, totals: Sequence[int]) -> int:
    """Whoever joins a match that is under way never starts ahead of anybody."""
    return 0 if SCORING.of(options) == "winner" else max(totals, default=0)
