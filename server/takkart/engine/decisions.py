"""The decisions that every game has."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from takkart.engine.events import ColorNamed, Passed
from takkart.engine.moves import Choice, Move, not_none
from takkart.engine.state import Decision

if TYPE_CHECKING:
    from takkart.engine.round import Round


class Turn(Struct, Decision, tag=str.lower):
    """Play a card that fits, or draw."""

    def why_unplayable(self, game: Round, card: int) -> str | None:
        return None if game.fits(card) else "no_match"

    def choices(self, game: Round, seat: int) -> list[Choice]:
        plays = game.play_choices(game.playable(seat))
        return [*plays, Choice("draw")] if game.may_draw(bool(plays)) else plays

    def answer(self, game: Round, seat: int, move: Move) -> None:
        if move.do == "play":
            game.play(seat, move)
            return
        state = game.state
        state.fresh = False
        drawn = game.draw_on_turn(seat)
        if drawn and seat not in state.out and game.fits(drawn[-1]):
            game.ask(seat, Drawn(drawn[-1]))
        else:
            game.pass_turn_after_draw(seat, drawn)


class Drawn(Struct, Decision, tag=str.lower):
    """Play the card just drawn, and no other, or keep it."""

    card: int

    def why_unplayable(self, game: Round, card: int) -> str | None:
        return None if card == self.card else "only_drawn_card"

    def choices(self, game: Round, seat: int) -> list[Choice]:
        plays = game.play_choices(game.playable(seat))
        return [*plays, Choice("pass")] if game.may_keep_drawn_card else plays

    def answer(self, game: Round, seat: int, move: Move) -> None:
        play_or_pass(game, seat, move)


class Owing(Struct, Decision, tag=str.lower):
    """Draw what is owed and lose the turn, unless the debt can be challenged or passed on."""

    def why_unplayable(self, game: Round, card: int) -> str | None:
        return (
            None if game.answers_debt(not_none(game.state.debt), game.faces[card]) else "cards_owed"
        )

    def choices(self, game: Round, seat: int) -> list[Choice]:
        choices = [*game.play_choices(game.playable(seat)), Choice("draw")]
        return [*choices, Choice("challenge")] if not_none(game.state.debt).suspect else choices

    def answer(self, game: Round, seat: int, move: Move) -> None:
        if move.do == "play":
            game.play(seat, move)
            return
        debt = not_none(game.state.debt)
        game.state.fresh = False
        if move.do == "challenge":
            game.settle_challenge(seat, debt)
        else:
            game.pass_turn_after_draw(seat, game.pay_debt(seat, debt, "owed"))


class Color(Struct, Decision, tag=str.lower):
    """Name the colour for a card that came up without one."""

    keeps_turn: bool

    def choices(self, game: Round, seat: int) -> list[Choice]:
        return [Choice("color", color=game.colors())]

    def answer(self, game: Round, seat: int, move: Move) -> None:
        name_color(game, seat, move)
        if self.keeps_turn:
            game.ask(seat, Turn())
        else:
            game.pass_turn(seat)


class Over(Struct, Decision, tag=str.lower):
    """The round has ended."""

    def waiting(self, game: Round) -> list[int]:
        return []


def play_or_pass(game: Round, seat: int, move: Move) -> None:
    if move.do == "play":
        game.play(seat, move)
    else:
        game.emit(Passed(seat))
        game.pass_turn(seat)


def name_color(game: Round, seat: int, move: Move) -> None:
    game.state.color = move.color
    game.emit(ColorNamed(seat, not_none(move.color)))
