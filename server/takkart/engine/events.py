"""What happened, as codes for the page and the bots."""

from collections.abc import Collection

from msgspec import Struct


class Event(Struct, omit_defaults=True, gc=False):
    type: str
    seat: int | None = None
    target: int | None = None
    face: str | None = None
    color: str | None = None
    count: int | None = None
    why: str | None = None
    cards: list[str] | None = None
    guilty: bool | None = None
    side: str | None = None
    seats: list[int] | None = None
    only: list[int] | None = None
    """The seats that may know of it, where it holds a secret."""

    def is_for(self, seats: Collection[int]) -> bool:
        return self.only is None or any(seat in seats for seat in self.only)
