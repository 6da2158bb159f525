"""Computer players. Each is given what a person in its seat would see, and nothing else."""

from collections.abc import Callable
from random import Random

from takkart.bots.base import Bot
from takkart.bots.easy import Easy
from takkart.bots.hard import Hard
from takkart.bots.normal import Normal
from takkart.bots.rivals import LADDER, RivalBot

__all__ = ["ALL_LEVELS", "LADDER", "LEVELS", "RIVALS", "Bot", "new_bot"]

_PLAIN: dict[str, Callable[[Random], Bot]] = {"easy": Easy, "normal": Normal, "hard": Hard}
RIVALS = {rival.id: rival for rival in LADDER}

LEVELS = tuple(_PLAIN)
ALL_LEVELS = (*_PLAIN, *RIVALS)
"""All that `new_bot` takes: the plain levels, and then the ladder from its lowest rung."""


def new_bot(level: str, rng: Random) -> Bot:
    return RivalBot(RIVALS[level], rng) if level in RIVALS else _PLAIN[level](rng)
