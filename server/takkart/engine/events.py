"""What happened in a round, one type for each event. The tag is its `type` on the wire."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from takkart.engine.cards import Side

DrawReason = Literal["turn", "owed", "penalty"]
EndReason = Literal["went_out", "last_left", "blocked", "timeup", "ended"]


class Event(Struct, omit_defaults=True, gc=False):
    """Everybody at the table may know of an event, unless it is a `PrivateEvent`."""

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)

    def is_for(self, seats: Collection[int]) -> bool:
        return True


class PrivateEvent(Event, kw_only=True):
    """An event that holds a secret."""

    only: list[int]
    """The seats that get it. On a shared phone it waits until its seat lifts the curtain."""

    def is_for(self, seats: Collection[int]) -> bool:
        return any(seat in seats for seat in self.only)


class Dealt(Event, tag="dealt"):
    """`seat` dealt, and turned up `face` as the opening card."""

    seat: int
    face: str


class Played(Event, tag="played"):
    """`seat` played a card face up, and named `color` if it is a wild."""

    seat: int
    face: str
    color: str | None = None


class JumpedIn(Event, tag="jumped_in"):
    """The card that `seat` plays next is played out of turn."""

    seat: int


class Drew(Event, tag="drew"):
    """`seat` drew `count` cards, which may be 0. `cards` lists them if they were drawn face up."""

    seat: int
    count: int
    why: DrawReason
    cards: list[str] | None = None


class Passed(Event, tag="passed"):
    """`seat` chose to play no more in this turn."""

    seat: int


class Skipped(Event, tag="skipped"):
    """`seat` lost its turn."""

    seat: int


class GoesAgain(Event, tag="again"):
    """`seat` takes another turn."""

    seat: int


class Reversed(Event, tag="reversed"):
    """`seat` changed the direction of play."""

    seat: int


class Owes(Event, tag="owes"):
    """`seat` owes `count` cards, or else cards until one of `color` comes."""

    seat: int
    count: int
    color: str | None = None


class Deflected(Event, tag="deflected"):
    """`seat` passed a debt on with a skip, or sent it back with a reverse."""

    seat: int


class RuleActed(Event, tag="rule"):
    """The house rule with this `option` changed what the move of `seat` does."""

    seat: int
    option: str


class ColorNamed(Event, tag="color"):
    """`seat` named the colour."""

    seat: int
    color: str


class CalledUno(Event, tag="uno"):
    """`seat` called UNO."""

    seat: int


class Caught(Event, tag="caught"):
    """`seat` caught `target` with one card and no call."""

    seat: int
    target: int


class Challenged(Event, tag="challenged"):
    """`seat` challenged `target`. In Liar's, `face` is the real card."""

    seat: int
    target: int
    guilty: bool
    face: str | None = None


class Shown(PrivateEvent, tag="shown"):
    """The challenger `seat` alone sees the hand of `target`, which is guilty if it has `color`."""

    seat: int
    target: int
    color: str
    cards: list[str]


class TookBack(Event, tag="took_back"):
    """`seat` took back a card that was a bluff or a lie."""

    seat: int
    face: str


class Swapped(Event, tag="swapped"):
    """`seat` swapped hands with `target`."""

    seat: int
    target: int


class Rotated(Event, tag="rotated"):
    """`seat` made every hand move on one seat."""

    seat: int


class Gave(Event, tag="gave"):
    """`seat` gave `target` a card."""

    seat: int
    target: int


class Gift(PrivateEvent, tag="gift"):
    """`seat` and `target` alone see the card that was given."""

    seat: int
    target: int
    face: str


class Flipped(Event, tag="flipped"):
    """`seat` turned all cards over to `side`, and `face` is the new top card."""

    seat: int
    face: str
    side: Side


class Claimed(Event, tag="claimed"):
    """`seat` put a card face down and claimed that it is `face`, naming `color` for a wild."""

    seat: int
    face: str
    color: str | None = None


class Believed(Event, tag="believed"):
    """`seat` did not challenge the claim. `why` is set if its time ran out."""

    seat: int
    why: Literal["timeout"] | None = None


class Stood(Event, tag="stood"):
    """Nobody challenged the claim of `seat`, so the card counts as `face`."""

    seat: int
    face: str
    color: str | None = None


class Offered(Event, tag="offered"):
    """`seat` put a card face down in answer to a wild challenge."""

    seat: int


class Discarded(Event, tag="discarded"):
    """`seat` also discarded `cards`, with a discard all."""

    seat: int
    cards: list[str]


class KnockedOut(Event, tag="out"):
    """`seat` has too many cards, and is out of the round."""

    seat: int


class Reshuffled(Event, tag="reshuffled"):
    """The discards became a new draw pile of `count` cards."""

    count: int


class RoundOver(Event, tag="round_over"):
    """The round ended, and `seats` won it. With `ended` the host cut it short, and nobody won."""

    why: EndReason
    seats: list[int]


GameEvent = (
    Dealt
    | Played
    | JumpedIn
    | Drew
    | Passed
    | Skipped
    | GoesAgain
    | Reversed
    | Owes
    | Deflected
    | RuleActed
    | ColorNamed
    | CalledUno
    | Caught
    | Challenged
    | Shown
    | TookBack
    | Swapped
    | Rotated
    | Gave
    | Gift
    | Flipped
    | Claimed
    | Believed
    | Stood
    | Offered
    | Discarded
    | KnockedOut
    | Reshuffled
    | RoundOver
)

SecretEvent = Shown | Gift
"""Every kind of `PrivateEvent`, for decoding."""
