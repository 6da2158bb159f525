"""How much of something an address may use in a while. The store counts, for all processes."""

import secrets
from typing import NamedTuple

from takkart.refusal import Refusal
from takkart.store.base import Store
from takkart.web.visitors import log_limit


class Budget(NamedTuple):
    name: str
    limit: int
    seconds: float = 60
    """Each use counts for this long."""


class Budgets:
    def __init__(self, store: Store, enabled: bool) -> None:
        self._store = store
        self.enabled = enabled

    async def spend(self, budget: Budget, address: str, cost: int = 1, use: str = "") -> int:
        """As `spent`, but refuses if nothing was left. A cost of 0 only checks."""
        others = await self.spent(budget, address, cost, use)
        if others >= budget.limit:
            log_limit(budget.name.partition(":")[0], address)
            raise Refusal("rate_limited")
        return others

    async def spent(self, budget: Budget, address: str, cost: int = 0, use: str = "") -> int:
        """Count a use, in place of any with the same name, and return what the others cost."""
        if not self.enabled:
            return 0
        quota, holder = f"{budget.name}:{address}", use or secrets.token_hex(8)
        return await self._store.hold(quota, holder, cost, budget.limit, budget.seconds)
