"""The rules under which hands change owners: the 7, the 0, and the two together."""

from msgspec import Struct

from takkart.engine.cards import Face
from takkart.engine.events import Rotated, Swapped
from takkart.engine.house_rules.base import HouseRule
from takkart.engine.moves import Choice, Move, not_none
from takkart.engine.options import Switch
from takkart.engine.round import Round
from takkart.engine.state import Decision


class SevenSwap(HouseRule):
    """A 7 swaps its player's hand with another."""

    option = Switch("seven_swap", group="swaps", part_of="seven_zero")

    def apply_card(self, seat: int, face: Face) -> None:
        if face.rank != "7" or not self.state.hands[seat]:
            super().apply_card(seat, face)
        elif len(self.seats_in_round()) == 2:
            swap(self, seat, self.next_seat(seat))
        else:
            self.ask(seat, Swap())


class ZeroPass(HouseRule):
    """A 0 moves every hand on one seat."""

    option = Switch("zero_pass", group="swaps", part_of="seven_zero")

    def apply_card(self, seat: int, face: Face) -> None:
        if face.rank != "0" or not self.state.hands[seat]:
            super().apply_card(seat, face)
            return
        self.emit(Rotated(seat))
        exchange(self, seat, {giver: self.next_seat(giver) for giver in self.seats_in_round()})


class SevenZero(SevenSwap, ZeroPass):
    """A 7 swaps hands, and a 0 moves them all on."""

    option = Switch("seven_zero", group="swaps")


class Swap(Struct, Decision, tag=str.lower):
    """Choose whose hand to take."""

    def choices(self, game: Round, seat: int) -> list[Choice]:
        return [Choice("swap", target=game.others(seat))]

    def answer(self, game: Round, seat: int, move: Move) -> None:
        swap(game, seat, not_none(move.target))


def swap(game: Round, seat: int, target: int) -> None:
    game.emit(Swapped(seat, target))
    exchange(game, seat, {seat: target, target: seat})


def exchange(game: Round, seat: int, takers: dict[int, int]) -> None:
    """Hand each giver's cards to their taker, and end the seat's turn."""
    hands = game.state.hands.copy()
    for giver, taker in takers.items():
        game.state.hands[taker] = hands[giver]
        game.forget_call(giver)
    game.state.exposed.clear()
    game.pass_turn(seat)
