"""The seats, the hands and the two piles, and how cards move between them."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from takkart.engine.cards import Face, card_named, face_named
from takkart.engine.events import DrawReason, Drew, GameEvent, Reshuffled, Reversed
from takkart.engine.hooks import hook
from takkart.engine.options import Options
from takkart.engine.shuffle import shuffled
from takkart.engine.state import State

T = TypeVar("T")


class HandsAndPiles:
    def __init__(self, options: Options, state: State) -> None:
        self.options = options
        self.state = state
        self.events: list[GameEvent] = []
        self.faces: list[Face] = []
        """Each card's active face."""
        self.read_faces()

    def read_faces(self) -> None:
        side = self.state.side
        self.faces = [card_named(name).faces[side] for name in self.state.deck]

    def emit(self, event: GameEvent) -> None:
        self.events.append(event)

    def take_events(self) -> list[GameEvent]:
        events, self.events = self.events, []
        return events

    @property
    def top(self) -> Face:
        return face_named(self.state.top)

    def face_names(self, cards: Iterable[int]) -> list[str]:
        """Active faces, sorted so that their order gives nothing away."""
        return sorted(self.faces[card].name for card in cards)

    def seats_in_round(self) -> list[int]:
        return [seat for seat in range(len(self.state.hands)) if seat not in self.state.out]

    def others(self, seat: int) -> list[int]:
        return [other for other in self.seats_in_round() if other != seat]

    def next_seat(self, seat: int) -> int:
        """The next seat that is still in the round, in the direction of play."""
        state = self.state
        while True:
            seat = (seat + state.direction) % len(state.hands)
            if seat not in state.out:
                return seat

    def reverse_direction(self, seat: int) -> None:
        self.state.direction *= -1
        self.emit(Reversed(seat))

    def shuffle(self, items: Iterable[T]) -> list[T]:
        self.state.shuffles += 1
        return shuffled(items, self.state.seed, self.state.shuffles)

    def put_on_discard(self, card: int, face: Face, color: str | None) -> None:
        """Put a card on the discard pile, where it counts as `face`."""
        state = self.state
        state.discard.append(card)
        state.color_before = state.color
        state.top, state.color = face.name, color or face.color
        state.masked, state.fresh, state.empty_draws = False, True, 0

    def put_under_discard(self, cards: Iterable[int], depth: int) -> None:
        """Slide cards under the top `depth` discards, by name so that hand order never matters."""
        at = len(self.state.discard) - depth
        self.state.discard[at:at] = sorted(cards, key=self.state.deck.__getitem__, reverse=True)

    def receive(self, seat: int, card: int) -> None:
        self.state.hands[seat].append(card)
        self.forget_call(seat)

    def forget_call(self, seat: int) -> None:
        """A hand that grows or changes owner is neither called nor exposed."""
        for seats in (self.state.called, self.state.exposed):
            if seat in seats:
                seats.remove(seat)

    def draw(self, seat: int, count: int, why: DrawReason) -> list[int]:
        return self.draw_until(seat, lambda drawn: len(drawn) == count, why)

    def draw_for_color(
        self, seat: int, color: str, why: DrawReason, face_up: bool = False
    ) -> list[int]:
        faces = self.faces
        return self.draw_until(seat, lambda drawn: faces[drawn[-1]].color == color, why, face_up)

    @hook
    def draw_until(
        self, seat: int, enough: Callable[[list[int]], bool], why: DrawReason, face_up: bool = False
    ) -> list[int]:
        """Every draw goes through this: cards are drawn until there are `enough`."""
        state = self.state
        drawn: list[int] = []
        while self.has_room(seat) and (state.pile or self.reshuffle()):
            drawn.append(state.pile.pop())
            self.receive(seat, drawn[-1])
            state.empty_draws = 0
            if enough(drawn):
                break
        shown = [self.faces[card].name for card in drawn] if face_up else None
        self.emit(Drew(seat, count=len(drawn), why=why, cards=shown))
        return drawn

    @hook
    def has_room(self, seat: int) -> bool:
        """Whether the seat may draw one more card."""
        return True

    def reshuffle(self) -> bool:
        """Make a new pile of the discards, and say whether there were enough for one."""
        state = self.state
        # A card that is open to challenge may be taken back, so the one under it has to stay.
        kept = 2 if state.debt and state.debt.suspect else 1
        if len(state.discard) <= kept:
            return False
        state.pile = self.shuffle(state.discard[:-kept])
        state.reshuffles += 1
        del state.discard[:-kept]
        self.emit(Reshuffled(count=len(state.pile)))
        return True
