"""A room as it is saved. It holds no history, so its size does not grow with play."""

from functools import cached_property
from typing import Literal

import msgspec
from msgspec import Struct

from takkart.engine.catalog import Rules
from takkart.engine.events import SecretEvent
from takkart.engine.games.classic import Classic
from takkart.engine.moves import Choice
from takkart.engine.options import Value
from takkart.engine.state import State, decode_tagged
from takkart.refusal import Refusal
from takkart.rooms.text import read_name

FORMAT = 1

Phase = Literal["lobby", "playing", "round_over", "match_over"]


class Phone(Struct, omit_defaults=True, gc=False):
    """Whatever holds a token. It may have one socket, and several people round it."""

    token: bytes
    """The token's hash."""
    away_since: float
    socket: int = 0
    """Counts its sockets, so that the newest is known everywhere."""
    process: str | None = None
    """Where its socket is; None while it is away."""
    lifted: int | None = None
    """The seat whose curtain is up."""
    move_ids: bytes = b""
    other_ids: bytes = b""
    """Digests of the ids of its last moves, and of its last other commands."""
    chat_debt: float = 0
    """When its allowance of messages will be whole again."""


class Player(Struct, omit_defaults=True):
    id: str
    name: str
    phone: str | None = None
    """The id of the player who brought the phone; None for a bot, or for someone who has left."""
    bot: str | None = None
    watch: bool = False
    wants: str | None = None
    wins: int = 0
    eliminated: bool = False
    left: bool = False
    stand_in: bool = False
    timeouts: int = 0
    secrets: list[SecretEvent] = []
    """Private events that wait for this person's curtain to lift."""


class Room(Struct, kw_only=True, omit_defaults=True, dict=True):
    format: int
    code: str
    game: str
    options: dict[str, Value]
    phase: Phase = "lobby"
    host: str | None = None
    caretaker: bool = False
    """The host is a spectator, perhaps an unattended TV, and only until a player is back."""
    locked: bool = False
    chat: bool = True
    players: dict[str, Player] = {}
    phones: dict[str, Phone] = {}
    arrivals: int = 0

    round: int = 0
    step: int = 0
    moves: int = 0
    """Made in this round."""
    dealer: int | None = None
    seats: list[str] = []
    """The player at each seat of the last deal. The names outlast players who leave."""
    names: list[str] = []
    totals: dict[str, int] = {}
    champions: list[str] = []
    seed_hash: str | None = None
    state: State | None = None

    asked_at: float = 0
    """When the open decision was put."""
    round_ends: float | None = None
    paused_at: float | None = None
    due: float | None = None
    """The next time at which the room changes by itself."""
    leases: dict[str, float] = {}
    """While several processes hold sockets: until when each is taken to be alive."""

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.game, self.options)

    @cached_property
    def table(self) -> Classic:
        """The round in play, or just over."""
        if self.state is None:
            raise Refusal("no_game")
        return self.rules.resume(self.state)

    def set_rules(self, rules: Rules) -> None:
        self.game, self.options, self.rules = rules.game.id, rules.chosen, rules

    def set_table(self, table: Classic | None) -> None:
        self.state = table.state if table else None
        vars(self).pop("table", None)
        self.listed.clear()

    @cached_property
    def listed(self) -> dict[int, list[Choice]]:
        """By seat: the legal moves that have been listed since the table last changed."""
        return {}

    def moves_of(self, seat: int) -> list[Choice]:
        if seat not in self.listed:
            self.listed[seat] = self.table.moves(seat)
        return self.listed[seat]

    def recount_seats(self) -> None:
        vars(self).pop("seats_by_phone", None)

    def player(self, player_id: str) -> Player:
        player = self.players.get(player_id)
        if player is None or player.left:
            raise Refusal("player_not_found")
        return player

    def free_name(self, typed: str | None, renamed: Player | None = None) -> str:
        return read_name(typed, (p.name for p in self.players.values() if p is not renamed))

    def add_player(self, name: str, watch: bool) -> Player:
        self.arrivals += 1
        player = Player(f"p{self.arrivals}", name, watch=watch)
        self.players[player.id] = player
        return player

    def contenders(self) -> list[Player]:
        """Everybody who has a seat, or will have one in a new match."""
        return [player for player in self.players.values() if not (player.watch or player.left)]

    def seated(self) -> list[Player]:
        """The players of a round in play, by seat."""
        return [self.players[player_id] for player_id in self.seats]

    def seating(self) -> list[str]:
        return self.seats if self.state else [player.id for player in self.contenders()]

    def people_on(self, phone_id: str) -> list[Player]:
        return [player for player in self.players.values() if player.phone == phone_id]

    @cached_property
    def seats_by_phone(self) -> dict[str, list[int]]:
        """As of the last change that was settled."""
        seats: dict[str, list[int]] = {}
        for seat, player_id in enumerate(self.seating()):
            if (player := self.players.get(player_id)) and player.phone:
                seats.setdefault(player.phone, []).append(seat)
        return seats

    def phone_with(self, token: bytes) -> str | None:
        return next((owner for owner, phone in self.phones.items() if phone.token == token), None)

    def is_online(self, player: Player) -> bool:
        return self.phones[player.phone].process is not None if player.phone else not player.left

    def processes(self) -> set[str]:
        return {phone.process for phone in self.phones.values() if phone.process}


class _Stamp(Struct):
    format: int


_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Room, dec_hook=decode_tagged).decode


def write_room(room: Room) -> bytes:
    return _encode(room)


def read_room(saved: bytes) -> Room:
    try:
        is_newer = msgspec.msgpack.decode(saved, type=_Stamp).format > FORMAT
        if not is_newer and _holds_together(room := _decode(saved)):
            return room
    except (msgspec.MsgspecError, UnicodeError, LookupError, Refusal):
        is_newer = False
    if is_newer:
        raise Refusal("room_too_new", "a newer version of Takkart saved this room")
    raise Refusal("room_unreadable", "the saved room is damaged")


def _holds_together(room: Room) -> bool:
    """Better to refuse a damaged room at once than to save over it and fail in mid-move."""
    phones = {player.phone for player in room.players.values() if player.phone}
    if not (room.rules and phones == room.phones.keys() <= room.players.keys()):
        return False
    if room.state is None:
        return room.phase == "lobby"
    return (
        len(room.seats) == len(room.names) == len(room.table.state.hands) > room.state.turn
        and room.totals.keys() >= set(room.seats)
        and (room.phase != "playing" or room.players.keys() >= set(room.seats))
    )
