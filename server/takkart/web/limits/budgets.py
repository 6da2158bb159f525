"""How much of something an address may use in a while. The store counts, for all processes."""

import secrets
from typing import NamedTuple

from takkart.refusal import Refusal
from takkart.store.base import Store
from takkart.store.secret import Secret
from takkart.web.limits.visitors import log_limit


class Budget(NamedTuple):
    name: str
    limit: int
    seconds: float = 60
    """Each use counts for this long."""
    room: str = ""
    """A code, if each room has a budget of its own."""


class Budgets:
    """The store gets addresses and codes only as digests, which differ from budget to budget."""

    def __init__(self, store: Store, enabled: bool, secret: Secret | None = None) -> None:
        self._store = store
        self._secret = secret or Secret()
        self.enabled = enabled

    async def spend(self, budget: Budget, address: str, cost: int = 1, use: str = "") -> int:
        """As `spent`, but refuses if nothing was left. A cost of 0 only checks."""
        others = await self.spent(budget, address, cost, use)
        if others >= budget.limit:
            log_limit(budget.name, address)
            raise Refusal("rate_limited")
        return others

    async def spent(self, budget: Budget, address: str, cost: int = 0, use: str = "") -> int:
        """Count a use, in place of any with the same name, and return what the others cost."""
        if not self.enabled:
            return 0
        quota = f"{budget.name}:{self._secret.digest(budget.name, address, budget.room).hex()}"
        holder = self._secret.digest(quota, use).hex() if use else secrets.token_hex(8)
        return await self._store.hold(quota, holder, cost, budget.limit, budget.seconds)
