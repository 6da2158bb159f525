"""`hard`: it rates the position after each move, and takes the best chance of winning."""

from math import exp

from takkart.bots.base import offered
from takkart.bots.features import FeatureMaker
from takkart.bots.liar import chance_believed, plausible_lies
from takkart.bots.network import Network, tuned_weights
from takkart.bots.normal import Normal, decline, honest_plays
from takkart.bots.situation import Situation
from takkart.engine.house_rules.scoring import SCORING
from takkart.engine.moves import Move, not_none
from takkart.engine.options import TARGET

NETWORK = Network(tuned_weights())

# Below this chance of a bluff, a challenge that can cost extra cards loses on average.
MIN_SUSPICION = 0.15

# What a lost round costs apart from the points left in hand, in average cards.
LOSS_IN_CARDS = {"winner": 40, "lowest": 12, "elimination": 12}
LAST_MS = 30_000


class Hard(Normal):
    def expected_lie_rate(self, now: Situation) -> float:
        return self.memory.habits[not_none(now.table.claim).seat].lies.rate

    def name_color(self, now: Situation) -> Move:
        return self.best([Move("color", color=color) for color in now.knowledge.colors], now)

    def take_turn(self, now: Situation) -> Move:
        moves = honest_plays(now)
        if moves and len(now.hand) == 1:
            return moves[0]
        may_wait = not moves or now.table.ask == "owing" or is_worth_waiting(moves, now)
        # Whoever lies at every chance is soon doubted at every claim.
        if not moves or self.rng.random() < chance_believed(now) ** 3:
            moves += plausible_lies(now, self.rng, 3)
        if may_wait and (waiting := decline(now)):
            moves.append(waiting)
        if is_worth_challenging(now):
            moves.append(Move("challenge"))
        return self.best(moves, now) if len(moves) > 1 else moves[0]

    def best(self, moves: list[Move], now: Situation) -> Move:
        maker = FeatureMaker(now)
        common = NETWORK.feed(maker.common())

        def cost(move: Move) -> float:
            log_odds = NETWORK.log_odds(common + NETWORK.feed(maker.after(move)))
            return loss(move, now) / (1 + exp(min(log_odds, 30)))

        return min(moves, key=cost)


def is_worth_waiting(plays: list[Move], now: Situation) -> bool:
    """Whether to think of drawing or passing with a card that could be played."""
    kinds = (now.hand[not_none(move.card)] for move in plays)
    if any(kind.is_plain for kind in kinds):
        return False
    return now.may_wait and not is_last_minute(now)


def is_worth_challenging(now: Situation) -> bool:
    """Whether to think of challenging a debt."""
    if not offered(now.view, "challenge"):
        return False
    return now.top.challenger_extra <= 0 or now.chance_of_bluff() > MIN_SUSPICION


def is_last_minute(now: Situation) -> bool:
    return now.table.round_ms_left is not None and now.table.round_ms_left < LAST_MS


def loss(move: Move, now: Situation) -> float:
    """How bad it would be to lose after this move. In a match, the points left in hand count."""
    if is_last_minute(now):
        base = 1
    elif TARGET.of(now.options):
        base = LOSS_IN_CARDS[SCORING.of(now.options)]
    else:
        return 1
    left = sum(kind.worth for card, kind in now.hand.items() if card != move.card)
    return base + left / now.knowledge.average_worth + (move.do == "draw")
