"""The mark of a method that games and house rules may override."""

from collections.abc import Callable
from typing import TypeVar

Method = TypeVar("Method", bound=Callable[..., object])

HOOKS: set[str] = set()
"""The names of all marked methods. scripts/generate lists them in the reference."""


def hook(method: Method) -> Method:
    HOOKS.add(method.__name__)
    return method
