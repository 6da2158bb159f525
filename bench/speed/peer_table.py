"""People at a boardgame.io table, speaking socket.io as its own client does over a WebSocket."""

from random import Random

import msgspec
from msgspec import Raw, Struct

from bench.speed.network import posting
from bench.speed.table import Seat, Table

PLAYERS = 4
COLORS = ("red", "yellow", "green", "blue")
OPENED, PING, PONG, JOIN, EVENT = b"0", b"2", b"3", b"40/cards,", b"42/cards,"


class View(Struct, gc=False):
    hand: list[str]
    top: str
    color: str
    winner: int | None


class Context(Struct, gc=False):
    turn: int = msgspec.field(name="playOrderPos")


class State(Struct, gc=False):
    view: Raw = msgspec.field(name="G")
    ctx: Context
    id: int = msgspec.field(name="_stateID")


class Update(Struct, array_like=True, tag="update", gc=False):
    match: str
    state: State


class Synced(Struct):
    state: State


class Sync(Struct, array_like=True, tag="sync"):
    match: str
    synced: Synced


class Presence(Struct, array_like=True, tag="matchData"):
    pass


read_event = msgspec.json.Decoder(Update | Sync | Presence).decode
read_view = msgspec.json.Decoder(View).decode
encode = msgspec.json.Encoder().encode


class PeerSeat(Seat):
    state: State

    def __init__(self, table: Table, match: str, player: str, credentials: str) -> None:
        super().__init__(table)
        self.match, self.player, self.credentials = match, player, credentials

    def on_text(self, text: bytes) -> None:
        if text.startswith(EVENT):
            event = read_event(text[len(EVENT) :])
            if not isinstance(event, Presence):
                self.state = event.state if isinstance(event, Update) else event.synced.state
                self.reach(self.state.id + 1, len(text))
        elif text == PING:
            self.send(PONG)
        elif text.startswith(OPENED):
            self.send(JOIN)
        elif text.startswith(JOIN):
            self.send(EVENT + encode(("sync", self.match, self.player, self.credentials, PLAYERS)))
        else:
            self.table.invalidate(f"the server said {text.decode()}")

    def command(self, name: str, *args: object) -> tuple[Seat, bytes]:
        move = {"type": name, "args": args, "playerID": self.player}
        action = {"type": "MAKE_MOVE", "payload": {**move, "credentials": self.credentials}}
        return self, EVENT + encode(("update", action, self.state.id, self.match, self.player))


class PeerTable(Table):
    seats: list[PeerSeat]

    def __init__(self, number: int) -> None:
        super().__init__()
        self.rng = Random(number)

    async def sit_down(self, ports: list[int]) -> None:
        async with posting(ports[0]) as post:
            match = (await post("/games/cards/create", {"numPlayers": PLAYERS}))["matchID"]
            for n in range(1, PLAYERS + 1):
                ticket = await post(f"/games/cards/{match}/join", {"playerName": f"Player {n}"})
                PeerSeat(self, match, ticket["playerID"], ticket["playerCredentials"])
        for seat in self.seats:
            await seat.open(ports[0], "/socket.io/?EIO=4&transport=websocket")

    def on_turn(self) -> tuple[PeerSeat, View]:
        seat = self.seats[self.seats[0].state.ctx.turn]
        return seat, read_view(seat.state.view)

    def next_move(self) -> tuple[Seat, bytes]:
        seat, view = self.on_turn()
        colors, rank = (view.color, "wild"), view.top[view.top.index("-") :]
        fit = [n for n, c in enumerate(view.hand) if c.startswith(colors) or c.endswith(rank)]
        if not fit:
            return seat.command("draw")
        return seat.command("play", self.rng.choice(fit), self.rng.choice(COLORS))

    def next_deal(self) -> tuple[Seat, bytes] | None:
        seat, view = self.on_turn()
        return None if view.winner is None else seat.command("deal")
