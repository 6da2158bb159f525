"""No Mercy: huge stacks, and a hand of 25 cards is out."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct

from takkart.engine.cards import COLORS, Face, copies, in_each, numbers
from takkart.engine.decisions import name_color
from takkart.engine.events import Discarded
from takkart.engine.games.classic import Classic
from takkart.engine.moves import Choice, Move, not_none
from takkart.engine.options import Options
from takkart.engine.round import Round
from takkart.engine.state import Decision

ACTIONS = {"draw4": 2, "skipall": 2, "skip": 3, "reverse": 3, "draw2": 3, "discardall": 3}
WILDS = {"wild-reverse4": 8, "wild-draw6": 4, "wild-draw10": 4, "wild-roulette": 8}
DECK = in_each(COLORS, {**numbers(0, 9, 2), **ACTIONS}) + copies(WILDS)


class NoMercy(Classic):
    id = "nomercy"
    max_players = 6
    house_rules = ("scoring", "open_hands")
    always_off = ("teams",)
    fixed: ClassVar[Options] = {
        "stacking": "rising",
        "seven_zero": True,
        "draw_until_playable": True,
        "challenge": False,
        "mercy": 25,
    }
    draw_cards: ClassVar[Mapping[str, int]] = {
        "draw2": 2,
        "draw4": 4,
        "wild-reverse4": 4,
        "wild-draw6": 6,
        "wild-draw10": 10,
    }
    may_keep_drawn_card = False

    @classmethod
    def deck(cls, options: Options, players: int) -> list[str]:
        return DECK

    @classmethod
    def has_card(cls, card: str) -> bool:
        return card in DECK or card == "wild"

    def names_color(self, face: Face) -> bool:
        return self.is_wild(face) and face.rank != "wild-roulette"

    def can_open(self, face: Face) -> bool:
        return face.is_number

    def apply_card(self, seat: int, face: Face) -> None:
        if face.rank == "discardall":
            self.discard_all(seat, face)
        elif face.rank == "wild-reverse4":
            self.reverse_direction(seat)
            comes_back = len(self.seats_in_round()) == 2 and self.state.hands[seat]
            self.charge_debt(
                seat if comes_back else self.next_seat(seat), self.debt_for(seat, face)
            )
        elif face.rank == "wild-roulette":
            self.give_turn(self.next_seat(seat), Roulette())
        else:
            super().apply_card(seat, face)

    def discard_all(self, seat: int, face: Face) -> None:
        hand = self.state.hands[seat]
        if shed := [card for card in hand if self.faces[card].color == face.color]:
            hand[:] = [card for card in hand if card not in shed]
            self.put_under_discard(shed, depth=1)
            self.emit(Discarded(seat, cards=self.face_names(shed)))
            self.check_missed_call(seat)
        self.pass_turn(seat)


class Roulette(Struct, Decision, tag=str.lower):
    """Name a colour, draw face up until it comes, and lose the turn."""

    def choices(self, game: Round, seat: int) -> list[Choice]:
        return [Choice("color", color=game.colors())]

    def answer(self, game: Round, seat: int, move: Move) -> None:
        name_color(game, seat, move)
        game.draw_for_color(seat, not_none(move.color), "owed", face_up=True)
        game.pass_turn(seat)
