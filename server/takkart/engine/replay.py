"""Playing a record through the engine."""

from collections.abc import Iterator

from msgspec import Struct

from takkart.engine.cards import Side
from takkart.engine.events import Claimed, GameEvent, Stood
from takkart.engine.notation import read_move, short_name
from takkart.engine.records import Record, read_lines, set_up
from takkart.engine.views import public_table
from takkart.refusal import Refusal


class Refused(Struct):
    """The index of a move that the rules refuse, counted from 0, and the error code."""

    move: int
    code: str


class OpenHands(Struct):
    """A moment of a round, with every hand shown."""

    hands: list[list[str]]
    """Every seat's faces, with their stars in Liar's."""
    top: str
    color: str | None
    turn: int | None
    """Null once the round is over."""
    direction: int
    owed: int
    side: Side | None


class Outcome(OpenHands):
    """Where a record ends: after its last move, or before the first that is refused."""

    out: list[int]
    winners: list[int]
    points: list[int]
    """What each seat adds to its total."""
    refused: Refused | None


class Snapshot(OpenHands):
    """The round after the deal or after one move, with nothing hidden."""

    events: list[GameEvent]
    """The private ones too."""
    pile: int
    lie: str | None
    """The real face under a false claim that this move makes or lets stand."""


class Replay:
    """One run through a record. Making it raises `BadRecord` for anything that is no record."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.game = set_up(record)
        self.lines = read_lines(record, len(self.game.state.hands))
        self.refused: Refused | None = None

    def run(self) -> Iterator[list[GameEvent]]:
        """The events of the deal and then of each move, up to the first that is refused."""
        game = self.game
        yield game.take_events()
        for index, line in enumerate(self.lines):
            try:
                if line:
                    game.apply(line.seat, read_move(game, line))
                elif self.record.abandoned:
                    game.abandon()
                else:
                    game.time_up()
            except Refusal as refusal:
                self.refused = Refused(index, refusal.code)
                return
            yield game.take_events()

    def snapshots(self) -> Iterator[Snapshot]:
        for events in self.run():
            pile = len(self.game.state.pile)
            yield Snapshot(self.hands(), *self._in_view(), events, pile, self.lie_in(events))

    def _in_view(self) -> tuple[str, str | None, int | None, int, int, Side | None]:
        """The fields of `OpenHands` that everybody sees."""
        table = public_table(self.game)
        return table.top, table.color, table.turn, table.direction, table.owed, table.side

    def hands(self) -> list[list[str]]:
        game = self.game
        return [sorted(short_name(game, card) for card in hand) for hand in game.state.hands]

    def lie_in(self, events: list[GameEvent]) -> str | None:
        """The real face under a false claim that the latest move made or let stand."""
        game, state = self.game, self.game.state
        for event in events:
            if isinstance(event, Claimed):
                [(_, card)] = state.decision.face_down(game)
            elif isinstance(event, Stood):
                card = state.discard[-1]
            else:
                continue
            real = game.faces[card].name
            return None if real == event.face else real
        return None

    def finish(self) -> Outcome:
        for _ in self.run():
            pass
        return self.outcome()

    def outcome(self) -> Outcome:
        """Where the run stands now."""
        game, state = self.game, self.game.state
        return Outcome(
            [[game.faces[card].name for card in hand] for hand in state.hands],
            *self._in_view(),
            sorted(state.out),
            state.winners,
            state.points or [0] * len(state.hands),
            self.refused,
        )


def outcome_of(record: Record) -> Outcome:
    return Replay(record).finish()
