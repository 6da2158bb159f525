from msgspec import Struct

from takkart.engine.cards import Face
from takkart.engine.events import Rotated, Swapped
from takkart.engine.house_rules.base import HouseRule
from takkart.engine.moves import Choice, Move, sure
from takkart.engine.options import Switch
from takkart.engine.round import Round
from takkart.engine.state import Decision


class SevenZero(HouseRule):
    """A 7 swaps its player's hand with another, and a 0 moves every hand on one seat."""

    option = Switch("seven_zero")

    def act(self, seat: int, face: Face) -> None:
        if face.rank not in ("7", "0") or not self.state.hands[seat]:
            super().act(seat, face)
        elif face.rank == "0":
            self.tell(Rotated(seat))
            exchange(self, seat, {giver: self.after(giver) for giver in self.in_round()})
        elif len(self.in_round()) == 2:
            swap(self, seat, self.after(seat))
        else:
            self.ask(seat, Swap())


class Swap(Struct, Decision, tag="swap"):
    """Choose whose hand to take."""

    def choices(self, game: Round, seat: int) -> list[Choice]:
        return [Choice("swap", target=game.others(seat))]

    def answer(self, game: Round, seat: int, move: Move) -> None:
        swap(game, seat, sure(move.target))


def swap(game: Round, seat: int, target: int) -> None:
    game.tell(Swapped(seat, target))
    exchange(game, seat, {seat: target, target: seat})


def exchange(game: Round, seat: int, takers: dict[int, int]) -> None:
    """Hand each giver's cards to their taker, and end the seat's turn."""
    hands = game.state.hands.copy()
    for giver, taker in takers.items():
        game.state.hands[taker] = hands[giver]
        game.forget_call(giver)
    game.state.exposed.clear()
    game.pass_turn(seat)
