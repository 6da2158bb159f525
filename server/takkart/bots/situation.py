"""One decision, as the deciding seat sees it: the view and the memory put together."""

from collections import Counter
from functools import cached_property

from takkart.bots.lore import Cards, Kind
from takkart.bots.memory import Memory, chance_of_none
from takkart.engine.house_rules.teams import TEAMS
from takkart.engine.views import View


class Situation:
    def __init__(self, view: View, memory: Memory) -> None:
        memory.look(view)
        self.view, self.table, self.seat = view, view.table, view.seat
        self.memory, self.lore, self.options = memory, memory.lore, memory.rules.options
        self.hand = {card.id: self.lore.kind(card.face) for card in view.hand}
        self.sizes = [shown.cards for shown in self.table.seats]
        players, direction = len(self.sizes), self.table.direction
        seats = [(self.seat + step * direction) % players for step in range(1, players)]
        self.others = [seat for seat in seats if seat not in memory.out]
        """In the order of play, from the next one on."""
        self.partner = (self.seat + players // 2) % players if TEAMS.of(self.options) else None
        self.rivals = [seat for seat in self.others if seat != self.partner]
        self.duel = len(self.others) == 1

    @cached_property
    def unseen(self) -> Cards:
        return self.memory.unseen()

    @cached_property
    def held(self) -> Counter[str | None]:
        """How many cards of each colour the hand has."""
        return Counter(kind.color for kind in self.hand.values())

    @property
    def leader(self) -> int:
        """The rival with the fewest cards."""
        return min(self.rivals, key=self.sizes.__getitem__)

    def lacks(self, seat: int, wanted: Cards) -> float:
        """The chance that the seat holds none of these cards."""
        return chance_of_none(self.memory.hands[seat], wanted, self.unseen)

    def order_after(self, kind: Kind) -> list[int]:
        return self.others[::-1] if kind.reverses else self.others

    def is_bluff(self, kind: Kind) -> bool:
        return kind.contestable and not self.table.owed and self.held[self.table.color] > 0

    def exchange_for(self, kind: Kind) -> int | None:
        """The seat whose hand this card would bring."""
        if len(self.hand) == 1 or not (kind.swaps or kind.rotates):
            return None
        return self.leader if kind.swaps else self.others[-1]

    def shed_with(self, kind: Kind) -> int:
        """How many cards leave the hand along with this one."""
        return self.held[kind.color] - 1 if kind.sheds else int(kind.gives and len(self.hand) > 1)
