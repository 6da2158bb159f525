from takkart.engine.house_rules.base import HouseRule
from takkart.engine.options import Pick

SCORING = Pick("scoring", "winner", ("lowest", "elimination"), group="match")


class OwnHandScoring(HouseRule):
    """Under `lowest` and `elimination`, each player adds their own hand to their total."""

    option = SCORING

    def score(self) -> list[int]:
        return [self.hand_worth(seat) for seat in range(len(self.state.hands))]
