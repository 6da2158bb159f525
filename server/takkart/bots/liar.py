"""Lying and doubting, in games where cards are played face down."""

from math import prod
from random import Random

from takkart.bots.situation import Situation
from takkart.bots.trials import CardKind
from takkart.engine.moves import Choice, Move, not_none

# Claims from larger hands are believed unless they hurt: if all were doubted, no round would end.
LARGE_HAND = 7


def is_lie(choice: Choice, now: Situation) -> bool:
    return choice.claim is not None and now.hand[not_none(choice.card)[0]].name not in choice.claim


def believable_copies(face: str, now: Situation) -> int:
    """The liar cards with this face that nobody has seen discarded."""
    return (now.knowledge.of_face[face] & now.knowledge.liars & ~now.memory.discards).bit_count()


def chance_believed(now: Situation) -> float:
    return prod(1 - now.memory.habits[seat].doubts.rate for seat in now.rivals)


def plausible_lies(now: Situation, rng: Random, count: int) -> list[Move]:
    """A few lies, each about as likely as its truth would be, so that none stands out."""
    lies = _weighted_lies(now)
    if not lies:
        return []
    return list(dict.fromkeys(rng.choices(list(lies), list(lies.values()), k=count)))


def safest_lie(now: Situation) -> Move | None:
    """The most believable claim of a card that does nothing, which nobody has cause to doubt."""
    lies = _weighted_lies(now)
    return max(lies, key=lambda lie: (now.kind_played(lie).is_plain, lies[lie]), default=None)


def _weighted_lies(now: Situation) -> dict[Move, float]:
    choices = [choice for choice in now.view.moves if is_lie(choice, now)]
    if not choices:
        return {}
    card = least_wanted(list(not_none(choices[0].card)), now)
    # A face that this hand holds is the safest: nobody else can be holding it.
    own = {now.hand[held.id].name for held in now.view.hand if held.liar}
    longest = max(now.knowledge.colors, key=now.held.__getitem__)
    lies = {}
    for claim in (claim for choice in choices for claim in not_none(choice.claim)):
        move = Move("play", card, None if now.knowledge.kind(claim).color else longest, claim)
        lies[move] = believable_copies(claim, now) * (1 + (claim in own)) + 0.01
    return lies


def least_wanted(cards: list[int], now: Situation) -> int:
    """The card to be rid of: a plain one, of a short colour."""

    def use(card: int) -> tuple[bool, int, bool, int, int]:
        kind = now.hand[card]
        helps = kind.stalls or kind.gives
        return kind.color is None, kind.draws, helps, now.held[kind.color], -kind.worth

    return min(cards, key=use)


def chance_of_lie(now: Situation, lie_rate: float) -> float:
    """That the open claim is false, from the cards and from how often its player lies."""
    claim, knowledge = not_none(now.table.claim), now.knowledge
    true = knowledge.of_face[claim.face] & knowledge.liars & now.unseen
    just_drawn = claim.seat == now.memory.drawer
    if not true or not (just_drawn or true & now.guess(claim.seat).pool):
        return 1.0
    # Liars favour the claims that hurt, and one with few cards has few true ones to choose from.
    odds = lie_rate / (1 - lie_rate) * (1.5 if knowledge.kind(claim.face).draws else 0.8)
    odds *= 0.3 + 3 / (now.sizes[claim.seat] + 1)
    return odds / (1 + odds)


def should_doubt(now: Situation, lie_rate: float, cost: float) -> bool:
    """`cost` is what a wrong challenge is taken to cost, in cards."""
    claim = not_none(now.table.claim)
    if claim.seat == now.partner:
        return False
    if not now.sizes[claim.seat]:
        return True
    lie = chance_of_lie(now, lie_rate)
    return lie * _stake(now, claim.seat, now.knowledge.kind(claim.face)) > (1 - lie) * cost


def _stake(now: Situation, liar: int, claimed: CardKind) -> float:
    """What exposing this claim is worth to the seat, in cards."""
    size = now.sizes[liar]
    stake = (2 + 2 / size) / len(now.rivals) if size <= LARGE_HAND else 0.0
    if liar == now.others[-1]:
        stake += claimed.draws + (claimed.skips or (now.duel and claimed.stalls))
    swapped = claimed.swaps and len(now.hand) <= min(now.sizes[seat] for seat in now.others)
    if swapped or (claimed.rotates and now.duel) or (claimed.swaps and now.duel):
        stake += 2 * (size - len(now.hand))
    return stake
