from takkart.engine.decisions import Turn
from takkart.engine.events import JumpedIn
from takkart.engine.house_rules.base import HouseRule
from takkart.engine.moves import Choice, Move
from takkart.engine.options import Switch


class JumpIn(HouseRule):
    """The twin of a coloured top card may be played out of turn, and play goes on from there."""

    option = Switch("jump_in")

    def is_open_to_all(self) -> bool:
        state = self.state
        return state.fresh and isinstance(state.decision, Turn) and self.top.color is not None

    def answers(self, seat: int) -> list[Choice]:
        if seat != self.state.turn and self.is_open_to_all():
            top = self.top
            return self.plays([card for card in self.playable(seat) if self.faces[card] == top])
        return super().answers(seat)

    def play(self, seat: int, move: Move) -> None:
        if seat != self.state.turn:
            self.tell(JumpedIn(seat))
        super().play(seat, move)
