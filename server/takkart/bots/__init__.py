"""Computer players. Each is given what a person in its seat would see, and nothing else."""

from collections.abc import Callable
from random import Random

from takkart.bots.base import Bot
from takkart.bots.easy import Easy
from takkart.bots.hard import Hard
from takkart.bots.normal import Normal

__all__ = ["LEVELS", "Bot", "new_bot"]

_BOTS: dict[str, Callable[[Random], Bot]] = {"easy": Easy, "normal": Normal, "hard": Hard}
LEVELS = tuple(_BOTS)


def new_bot(level: str, rng: Random) -> Bot:
    return _BOTS[level](rng)
