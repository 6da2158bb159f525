"""What a bot learns of a player, from round to round."""

from dataclasses import dataclass, field

# Old rounds count for less and less, since people change their ways.
KEPT_EACH_ROUND = 0.97


@dataclass(slots=True)
class Tally:
    """How often something was so. It starts from a guess that counts as a few observations."""

    guess_yes: float
    guess_no: float
    yes: float = 0.0
    no: float = 0.0

    def note(self, was_so: bool, weight: float = 1.0) -> None:
        if was_so:
            self.yes += weight
        else:
            self.no += weight

    @property
    def odds(self) -> float:
        return (self.guess_yes + self.yes) / (self.guess_no + self.no)

    @property
    def rate(self) -> float:
        return self.odds / (1 + self.odds)


@dataclass(slots=True)
class Habits:
    bluffs: Tally = field(default_factory=lambda: Tally(0.3, 1.0))
    """Its odds are how much likelier a wild draw card is from them as a bluff than honestly."""
    lies: Tally = field(default_factory=lambda: Tally(1.5, 2.5))
    """Of their claims that were turned up."""
    doubts: Tally = field(default_factory=lambda: Tally(0.9, 2.1))
    """Of their chances to challenge."""
    holds_back: Tally = field(default_factory=lambda: Tally(0.1, 4.0))
    """Of their draws, those that were seen to be made with a wild in hand."""

    def fade(self) -> None:
        for tally in (self.bluffs, self.lies, self.doubts, self.holds_back):
            tally.yes *= KEPT_EACH_ROUND
            tally.no *= KEPT_EACH_ROUND
