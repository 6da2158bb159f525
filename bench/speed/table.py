"""A room under load, whatever serves it. It has one move in flight at most."""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from time import perf_counter

from bench.speed.network import InvalidRun, WebSocket


@dataclass(slots=True)
class Tally:
    """What the load saw in one stretch of play."""

    latencies: list[float] = field(default_factory=list)
    """For each move: seconds from its send to the last player's frame."""
    frame_sizes: Counter[int] = field(default_factory=Counter)
    deals: int = 0
    bot_moves: int = 0
    lags: list[float] = field(default_factory=list)
    """For each beat of a pace: how late the load itself was."""
    missed_beats: int = 0
    """Beats at which the room's last move had not been answered."""


class Seat(WebSocket):
    def __init__(self, table: "Table") -> None:
        self.table = table
        self.step = 0
        table.seats.append(self)

    def reach(self, step: int, frame_bytes: int) -> None:
        """Note a state frame. `step` rises with each move and deal."""
        table = self.table
        table.tally.frame_sizes[frame_bytes] += 1
        is_news = self.step <= table.step < step
        self.step = step
        if is_news:
            table.arrive(step)

    def on_close(self, why: str) -> None:
        self.table.invalidate(why)


class Table:
    """Subclasses speak one server's protocol."""

    has_bots = False

    def __init__(self) -> None:
        self.seats: list[Seat] = []
        self.tally = Tally()
        self.step = self.arrived = self.moves = 0
        self.round = 1
        self.busy = True
        self.sent_at: float | None = None
        """None unless what is in flight is a move."""
        self.fault: str | None = None
        self.on_rest: Callable[[], None] | None = None

    async def sit_down(self, ports: list[int]) -> None:
        """Make the room and open its sockets."""
        raise NotImplementedError

    def begin(self) -> None:
        """Ask for the first deal, if the server waits to be asked."""

    def next_move(self) -> tuple[Seat, bytes] | None:
        """None if a bot is to move."""
        raise NotImplementedError

    def next_deal(self) -> tuple[Seat, bytes] | None:
        """None unless the round is over."""
        raise NotImplementedError

    def move(self) -> None:
        if chosen := self.next_move():
            seat, frame = chosen
            self.busy, self.sent_at = True, perf_counter()
            seat.send(frame)

    def arrive(self, step: int) -> None:
        self.arrived += 1
        if self.arrived < len(self.seats):
            return
        if self.sent_at is not None:
            self.tally.latencies.append(perf_counter() - self.sent_at)
            self.moves += 1
        elif not self.busy:
            self.tally.bot_moves += 1
            if not self.has_bots:
                self.invalidate("a turn timed out")
        self.step, self.arrived, self.sent_at = step, 0, None
        if deal := self.next_deal():
            seat, frame = deal
            self.busy = True
            self.round += 1
            self.tally.deals += 1
            seat.send(frame)
        else:
            self.rest()

    def rest(self) -> None:
        self.busy = False
        if self.on_rest:
            self.on_rest()

    def invalidate(self, why: str) -> None:
        self.fault = self.fault or why
        self.rest()

    async def play_while(self, goes_on: Callable[["Table"], bool]) -> None:
        """Make each move as soon as the last is answered, and return with none in flight."""
        done = asyncio.Event()

        def on_rest() -> None:
            if not self.fault and goes_on(self):
                self.move()
            else:
                done.set()

        self.on_rest = on_rest
        try:
            if not self.busy:
                on_rest()
            await done.wait()
        finally:
            self.on_rest = None
        if self.fault:
            raise InvalidRun(self.fault)

    async def at_rest(self) -> None:
        if self.busy or self.fault:
            await self.play_while(lambda _: False)

    def disconnect(self) -> None:
        for seat in self.seats:
            if seat.transport:
                seat.transport.abort()
