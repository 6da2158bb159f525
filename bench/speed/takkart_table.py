"""People at a Takkart table. They play a card when they can, and never call, catch or challenge."""

import asyncio
from random import Random

import msgspec
from msgspec import Raw, Struct

from bench.speed.network import posting
from bench.speed.table import Seat, Table
from tests.support.process import LOOPBACK

PREFER_PLAY = {"play": 0, "draw": 1, "pass": 1, "color": 1}
"""The lowest is chosen."""
PREFER_DRAW = {**PREFER_PLAY, "play": 2}
DEALT_HAND = 7


class Public(Struct, gc=False):
    step: int
    ask: str
    waiting: list[int]


class Frame(Struct, gc=False):
    """Only the player who is to move has their part decoded."""

    type: str
    table: Public | None = None
    me: Raw = Raw()


class Choice(Struct, gc=False):
    do: str
    card: list[int] | None = None
    color: list[str] | None = None


class Me(Struct, gc=False):
    hand: list[Raw]
    moves: list[Choice]


read_frame = msgspec.json.Decoder(Frame).decode
read_me = msgspec.json.Decoder(Me).decode
encode = msgspec.json.Encoder().encode


class TakkartSeat(Seat):
    frame: Frame

    def on_text(self, text: bytes) -> None:
        frame = read_frame(text)
        if frame.type != "state":
            self.table.invalidate(f"the server said {text.decode()}")
        elif frame.table:
            self.frame = frame
            self.reach(frame.table.step, len(text))


class TakkartTable(Table):
    seats: list[TakkartSeat]
    source = LOOPBACK

    def __init__(self, number: int, people: int = 4, bots: int = 0, endless: bool = False) -> None:
        """In an `endless` round nobody plays from a hand of seven or fewer, so nobody goes out."""
        super().__init__()
        self.rng = Random(number)
        self.people, self.bots, self.endless = people, bots, endless
        self.has_bots = bots > 0
        self.cards_held = 0
        """The movers' hands, added up."""

    async def sit_down(self, ports: list[int]) -> None:
        async with posting(ports[0], self.source) as post:
            tickets = [await post("/api/rooms", {"name": "Player 1"})]
            code = tickets[0]["code"]
            for n in range(2, self.people + 1):
                tickets.append(await post(f"/api/rooms/{code}/players", {"name": f"Player {n}"}))
        for n, ticket in enumerate(tickets):
            seat = TakkartSeat(self)
            await seat.open(ports[n % len(ports)], f"/ws/{code}", self.source)
            seat.send(encode({"type": "hello", "token": ticket["token"]}))

    def begin(self) -> None:
        host = self.seats[0]
        for _ in range(self.bots):
            host.send(self.command("add_bot", level="hard"))
        host.send(self.command("start"))

    def command(self, kind: str, **fields: object) -> bytes:
        return encode({"type": kind, "id": f"{self.rng.getrandbits(48):012x}", **fields})

    def next_move(self) -> tuple[Seat, bytes] | None:
        turn = self.seats[0].frame.table.waiting[0]
        if turn >= self.people:
            return None
        seat = self.seats[turn]
        me = read_me(seat.frame.me)
        self.cards_held += len(me.hand)
        preference = PREFER_DRAW if self.endless and len(me.hand) <= DEALT_HAND else PREFER_PLAY
        choice = min(me.moves, key=lambda choice: preference.get(choice.do, 3))
        move = {"do": choice.do}
        if choice.card:
            move["card"] = self.rng.choice(choice.card)
        if choice.color:
            move["color"] = self.rng.choice(choice.color)
        return seat, self.command("move", step=self.step, move=move)

    def next_deal(self) -> tuple[Seat, bytes] | None:
        host = self.seats[0]
        return (host, self.command("start")) if host.frame.table.ask == "over" else None

    async def leave(self) -> None:
        for seat in self.seats:
            seat.send(self.command("leave"))
        await asyncio.gather(*(seat.closed.wait() for seat in self.seats))
