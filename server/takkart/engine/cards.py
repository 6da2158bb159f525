"""Cards and their faces."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Literal

from msgspec import Struct

COLORS = ("red", "yellow", "green", "blue")
Side = Literal["light", "dark"]
SIDES: tuple[Side, Side] = ("light", "dark")


class Face(Struct, frozen=True):
    """What a card shows. A wild has no colour, and its whole name is its rank."""

    name: str
    color: str | None
    rank: str
    is_number: bool


class Card(Struct, frozen=True):
    """`red-7`; `red-7/pink-3` for one with two faces; `red-7*` for a liar card."""

    name: str
    faces: tuple[Face, ...]
    liar: bool


@cache
def face_named(name: str) -> Face:
    color, _, rank = name.partition("-")
    if color == "wild":
        return Face(name, None, name, False)
    return Face(name, color, rank, rank.isdigit())


@cache
def card_named(name: str) -> Card:
    faces = tuple(face_named(side) for side in name.removesuffix("*").split("/"))
    return Card(name, faces, name.endswith("*"))


def copies(counts: Mapping[str, int]) -> list[str]:
    return [name for name, count in counts.items() for _ in range(count)]


def in_each(colors: Iterable[str], ranks: Mapping[str, int]) -> list[str]:
    return [f"{color}-{rank}" for color in colors for rank in copies(ranks)]


def numbers(first: int, last: int, count: int) -> dict[str, int]:
    return {str(number): count for number in range(first, last + 1)}
