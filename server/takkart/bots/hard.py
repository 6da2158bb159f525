"""`hard`: the strongest honest player that we can make."""

from takkart.bots.normal import Normal
from takkart.bots.situation import Situation
from takkart.engine.moves import sure


class Hard(Normal):
    def lie_rate(self, now: Situation) -> float:
        return self.memory.habits[sure(now.table.claim).seat].lies.rate
