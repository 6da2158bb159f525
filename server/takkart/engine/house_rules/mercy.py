from collections.abc import Callable

from takkart.engine.events import DrawReason, KnockedOut
from takkart.engine.house_rules.base import HouseRule
from takkart.engine.options import Number

MERCY = Number("mercy", 0, 15, 40, zero_is_off=True, group="draw_cards")
OUT_HAND_POINTS = 250


class Mercy(HouseRule):
    """A hand that reaches the limit is out of the round at once."""

    option = MERCY

    def has_room(self, seat: int) -> bool:
        return seat not in self.state.out and len(self.state.hands[seat]) < MERCY.of(self.options)

    def draw_until(
        self, seat: int, enough: Callable[[list[int]], bool], why: DrawReason, face_up: bool = False
    ) -> list[int]:
        state = self.state
        if seat in state.out:
            return []
        drawn = super().draw_until(seat, enough, why, face_up)
        if not self.has_room(seat):
            self.put_under_discard(state.hands[seat], depth=len(state.discard))
            state.hands[seat] = []
            state.out.append(seat)
            self.emit(KnockedOut(seat))
        return drawn

    def hand_worth(self, seat: int) -> int:
        return OUT_HAND_POINTS if seat in self.state.out else super().hand_worth(seat)
