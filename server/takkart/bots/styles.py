"""The rivals' ways of playing. Each is `normal` with one strong preference."""

from takkart.bots.normal import NEARLY_OUT, Normal, decline
from takkart.bots.situation import Situation
from takkart.engine.moves import Move

# More than any other part of a play's score.
STRONG = 100


class Hasty(Normal):
    """Plays its wilds and action cards as soon as it can, and never bluffs on purpose."""

    bluff_rate = 0.0

    def preference(self, move: Move, now: Situation) -> float:
        kind = now.kind_played(move)
        return 0 if kind.is_plain or now.is_bluff(kind) else STRONG


class Hoarder(Normal):
    """Draws instead of playing a wild, until the end of the round is near."""

    bluff_rate = 0.0

    def take_turn(self, now: Situation) -> Move:
        move = super().take_turn(now)
        is_early = (
            not now.owed and len(now.hand) > NEARLY_OUT + 1 and now.sizes[now.leader] > NEARLY_OUT
        )
        if move.do == "play" and not now.kind_played(move).color and is_early and now.may_wait:
            return decline(now) or move
        return move


class Attacker(Normal):
    """Makes the next player draw or lose a turn whenever it can."""

    def preference(self, move: Move, now: Situation) -> float:
        kind = now.kind_played(move)
        spares = now.others[0] == now.partner or now.is_bluff(kind) or now.backfires(kind)
        return STRONG if (kind.draws or kind.skips) and not spares else 0


class Bluffer(Normal):
    """Likes to play a wild draw card as a bluff, and in Liar's always lies instead of drawing."""

    bluff_rate = 0.7
    lie_rate = 1.0

    def preference(self, move: Move, now: Situation) -> float:
        return 10 if now.is_bluff(now.kind_played(move)) else 0


class ColorWatcher(Normal):
    """Keeps to the colours that the next player had to draw on."""

    bluff_rate = 0.0

    def preference(self, move: Move, now: Situation) -> float:
        kind = now.kind_played(move)
        color = move.color or kind.color
        return 6 * now.lacks_color(color) if color and kind.color else 0
