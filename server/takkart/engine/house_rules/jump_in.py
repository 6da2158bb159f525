from takkart.engine.decisions import Turn
from takkart.engine.events import Event
from takkart.engine.house_rules.base import HouseRule
from takkart.engine.moves import Choice, Move
from takkart.engine.options import Switch


class JumpIn(HouseRule):
    """The twin of a coloured top card may be played out of turn, and play goes on from there."""

    option = Switch("jump_in")

    def answers(self, seat: int) -> list[Choice]:
        state, top = self.state, self.top
        if seat != state.turn and isinstance(state.decision, Turn) and state.fresh and top.color:
            return self.plays([card for card in self.playable(seat) if self.faces[card] == top])
        return super().answers(seat)

    def play(self, seat: int, move: Move) -> None:
        if seat != self.state.turn:
            self.tell(Event("jumped_in", seat))
        super().play(seat, move)
