"""A room as it is saved. Its history is saved beside it, so its size does not grow with play.

The names in a saved room never change. `field(name=...)` keeps one that the code no longer uses.
"""

import hashlib
from functools import cached_property
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct, field

from takkart.engine.catalog import Rules
from takkart.engine.events import SecretEvent
from takkart.engine.games.classic import Classic
from takkart.engine.moves import Choice
from takkart.engine.options import Value
from takkart.engine.state import State
from takkart.protocol.errors import ExitReason
from takkart.protocol.values import Phase
from takkart.refusal import Refusal

FORMAT = 3

DAY = 24 * 3600
NO_TOKEN = b""
"""The token hash of a kept table's member who has been removed, and whose record stays."""

PartKind = Literal["roster", "standings", "latest"]
PART_KINDS: tuple[PartKind, ...] = get_args(PartKind)


def arrival_of(player_id: str) -> int:
    return int(player_id[1:])


class PendingTransfer(Struct, array_like=True, gc=False):
    secret_hash: bytes
    expires: float


class SeatRequest(Struct, array_like=True, gc=False):
    word: str
    expires: float
    origin: bytes
    """A short digest of the asker's address, so that one address cannot crowd out another."""
    watch: bool = False
    was_away: bool = True
    """Whether the person who is asked for was away when the request was made."""
    own_phone_until: float = 0
    """Until then only that person's own phone is asked. 0 once this time has passed."""


class Exit(Struct, array_like=True, gc=False):
    """A token that has stopped working. Its holder may be away, and is told why on return."""

    token_digest: bytes
    player: str
    reason: ExitReason


class History(Struct, array_like=True):
    """Where `history.py` has got to."""

    round: int = 0
    """The round that `newest` belongs to."""
    pages: int = 0
    messages: int = 0
    newest: list[list[Any]] = []
    """Events that do not fill a page yet."""
    reactions: int = 0

    @property
    def said(self) -> int:
        return self.messages + self.reactions


class Phone(Struct, omit_defaults=True, gc=False):
    """Whatever holds a token. It has one socket at most, and several people may share it."""

    token_hash: bytes = field(name="token")
    away_since: float
    socket_number: int = field(default=0, name="socket")
    """Counts its sockets, so that every process knows which is the newest."""
    process: str | None = None
    """The process that holds its socket; None while it is away."""
    lifted: int | None = None
    """The seat whose curtain is up."""
    was_shared: bool = False
    """The others on it left in mid-round, so its last person must lift the curtain once more."""
    move_ids: bytes = b""
    """Digests of the ids of its last moves."""
    other_ids: bytes = b""
    """Digests of the ids of its last other commands."""
    chat_full_at: float = field(default=0, name="chat_debt")
    """When its allowance of messages will be full again."""
    changes_full_at: float = field(default=0, name="busy")
    """The same for its other commands that are not moves, and its new sockets."""
    player_since: int = field(default=0, name="nth")
    """`Room.arrivals` when it first had a player; 0 if it has only ever watched."""
    seen: int = field(default=0, name="at")
    """`Room.arrivals` when it was last known to be there."""
    excused: float = 0
    """The seconds since `away_since` in which the room's clocks stood still."""
    heard_from: int = field(default=0, name="heard")
    """`History.said` when it came. It is not shown what was said before."""
    request: SeatRequest | None = None
    """With its person's `wants`."""
    has_left: bool = False
    """It has gone home or been left out, so no match waits for it until it is back."""


class Player(Struct, omit_defaults=True):
    id: str
    name: str
    avatar: str = ""
    phone: str | None = None
    """The id of the player who brought the phone; None for a bot, or for someone who has left."""
    bot: str | None = None
    watch: bool = False
    absent: bool = False
    """A spectator only for having been away long."""
    wants: str | None = None
    """Only an asker has it: the person whose place they ask for, or their own id for a new one."""
    wins: int = 0
    eliminated: bool = False
    left: bool = False
    stand_in: bool = False
    timeouts: int = 0
    """Time-outs in a row."""
    unseen_events: list[SecretEvent] = field(default_factory=list, name="secrets")
    """Private events that wait until this person lifts the curtain."""
    transfer: PendingTransfer | None = None
    own_avatar: str = ""
    """At a kept table: the one that they get back, while somebody else who is there has it."""


class Away(Struct):
    """A phone of a kept table that is not in the room, with its people."""

    id: str
    phone: Phone
    people: list[Player]


class Roster(Struct):
    key: str
    away: list[Away] = []


class Kept(Struct, array_like=True, gc=False):
    """All that a move saves of a kept table. The rest is in parts beside the room."""

    title: str
    revision: int = 1
    oldest_round: int = 0
    """The table has no records of earlier rounds."""
    is_deserted: bool = False
    """Those in the match have been away so long that the other members may end it."""


class Room(Struct, kw_only=True, omit_defaults=True, dict=True):
    format: int
    code: str
    game_id: str = field(name="game")
    options: dict[str, Value]
    other_options: dict[str, dict[str, Value]] = {}
    """The options that the room last had for each other game."""
    phase: Phase = "lobby"
    host: str | None = None
    owner: str | None = None
    owner_is_temporary: bool = field(default=False, name="caretaker")
    """The owner is a spectator, perhaps a TV that nobody looks at, until a player connects."""
    locked: bool = False
    chat: bool = True
    players: dict[str, Player] = {}
    phones: dict[str, Phone] = {}
    """By the id of the player who brought each."""
    arrivals: int = 0
    """How many times somebody has come in, or first become a player. It makes the players' ids."""
    order: list[str] = []
    """The seats as the host arranged them. Those who are not in it sit after them."""
    exits: list[Exit] = []
    spectators_full_at: float = 0
    """When the allowance that all the spectators share will be full again."""
    history: History = field(default_factory=History, name="log")
    kept: Kept | None = None
    digests: dict[PartKind, bytes] = {}
    """Of the parts beside it. A part is named for its digest, so versions are never mixed."""
    is_deleted: bool = field(default=False, name="deleted")
    """Only in the notice that tells the other processes so."""

    round: int = 0
    earlier_rounds: int = 0
    """Those before this match."""
    step: int = 0
    move_count: int = field(default=0, name="moves")
    """In this round."""
    dealer: int | None = None
    seats: list[str] = []
    """The player at each seat of the last deal. With `names` and `avatars`, it outlasts them."""
    names: list[str] = []
    avatars: list[str] = field(default_factory=list, name="pics")
    totals: dict[str, int] = {}
    starting_total: int = 0
    """For whoever joins the match now. It does not fall when somebody leaves."""
    champions: list[str] = []
    seed_hash: str | None = None
    state: State | None = None

    asked_at: float = 0
    """When the open decision began. Outside a round, since when the table waits for the host."""
    overdue: bool = False
    moments_end: float = field(default=0, name="shown")
    """When the page will have finished showing what happened."""
    round_ends: float | None = None
    paused: bool = False
    """By the host."""
    stopped_at: float | None = field(default=None, name="paused_at")
    """Since when the clocks have stood still, for a pause or because no player is connected."""
    next_deadline: float | None = field(default=None, name="due")
    """The next time at which the room changes by itself."""
    leases: dict[str, float] = {}
    """Until when each process that holds its sockets counts as alive. See `renew_leases`."""

    @property
    def lasts(self) -> int:
        """Seconds for which it is kept after its last use."""
        return 366 * DAY if self.kept else 7 * DAY if self.has_match else DAY

    # The round

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.game_id, self.options)

    @cached_property
    def game(self) -> Classic:
        """The engine's round that is in play, or has just ended."""
        if self.state is None:
            raise Refusal("no_game")
        return self.rules.resume(self.state)

    def set_rules(self, rules: Rules) -> None:
        self.game_id, self.options, self.rules = rules.game.id, rules.chosen, rules
        vars(self).pop("game", None)

    def set_game(self, game: Classic | None) -> None:
        self.state = game.state if game else None
        vars(self).pop("game", None)

    def moves_of(self, seat: int) -> list[Choice]:
        """The seat's legal moves. Frames, bots and the next move all ask, so they are cached."""
        position, cached = (self.step, self.move_count), self._legal_moves.get(seat)
        if cached is None or cached[0] != position:
            cached = self._legal_moves[seat] = position, self.game.moves(seat)
        return cached[1]

    @cached_property
    def _legal_moves(self) -> dict[int, tuple[tuple[int, int], list[Choice]]]:
        return {}

    # What is saved beside the room

    @cached_property
    def parts(self) -> dict[str, bytes]:
        """By name. Whoever loads the room fills it, and whoever saves it saves what differs."""
        return {}

    def part_name(self, kind: PartKind) -> str:
        return f"{kind}-{self.digests[kind].hex()}"

    def part(self, kind: PartKind) -> bytes:
        return self.parts[self.part_name(kind)]

    def set_part(self, kind: PartKind, value: object) -> None:
        saved = msgspec.msgpack.encode(value)
        if kind in self.digests:
            self.parts.pop(self.part_name(kind), None)
        self.digests[kind] = hashlib.blake2b(saved, digest_size=6).digest()
        self.parts[self.part_name(kind)] = saved

    @cached_property
    def roster(self) -> Roster:
        return msgspec.msgpack.decode(self.part("roster"), type=Roster)

    def away(self) -> list[Away]:
        return self.roster.away if self.kept else []

    def away_people(self) -> list[Player]:
        return [person for away in self.away() for person in away.people]

    def phone_of(self, phone_id: str) -> Phone:
        """In the room or not."""
        return self.phones.get(phone_id) or next(a.phone for a in self.away() if a.id == phone_id)

    # The people

    def player(self, player_id: str) -> Player:
        player = self.players.get(player_id)
        if player is None or player.left:
            raise Refusal("player_not_found")
        return player

    def player_at(self, seat: int) -> Player:
        """Only while a round is in play is every seat sure to have its player."""
        return self.players[self.seats[seat]]

    def seated(self) -> list[Player]:
        """The players of the round in play, by seat."""
        return [self.players[player_id] for player_id in self.seats]

    def has_bots(self) -> bool:
        """Or stand-ins."""
        for player in self.players.values():  # noqa: SIM110 (`any` is slower, on every move)
            if player.bot or player.stand_in:
                return True
        return False

    def is_in_round(self, player: Player) -> bool:
        return self.phase == "playing" and player.id in self.seats

    @property
    def has_match(self) -> bool:
        """Whether a match is under way."""
        return self.phase in ("playing", "round_over")

    def is_in_match(self, player: Player) -> bool:
        """Whether they have been dealt into the match under way, and have not stepped out."""
        return self.has_match and player.id in self.totals and not (player.watch or player.left)

    def active_players(self) -> list[Player]:
        """Everybody who would be dealt into a new match, in seat order."""
        active = [player for player in self.players.values() if not (player.watch or player.left)]
        if order := self.order:
            active.sort(key=lambda p: order.index(p.id) if p.id in order else len(order))
        return active

    def seat_order(self) -> list[str]:
        """The player at each seat: as dealt, or in the lobby as they would be dealt."""
        return self.seats if self.state else [player.id for player in self.active_players()]

    # The phones

    def people_on(self, phone_id: str) -> list[Player]:
        return [player for player in self.players.values() if player.phone == phone_id]

    def player_phones(self) -> set[str]:
        """The phones that have a player on them, whether or not their holder only watches."""
        return {p.phone for p in self.players.values() if p.phone and not p.watch}

    def table_phones(self) -> set[str]:
        """The phones of those who are dealt in, or between matches, of those who would be."""
        if not self.has_match:
            return self.player_phones()
        return {p.phone for p in self.players.values() if p.phone and self.is_in_match(p)}

    def seated_phones(self) -> list[str]:
        """The phone of each person in the round in play. A shared one is there more than once."""
        return [phone_id for who in self.seats if (phone_id := self.players[who].phone)]

    def seats_of(self, phone_id: str) -> list[int]:
        return [
            seat
            for seat, who in enumerate(self.seat_order())
            if who in self.players and self.players[who].phone == phone_id
        ]

    def seats_by_phone(self) -> dict[str, list[int]]:
        seats: dict[str, list[int]] = {}
        for seat, player_id in enumerate(self.seat_order()):
            if (player := self.players.get(player_id)) and player.phone:
                seats.setdefault(player.phone, []).append(seat)
        return seats

    def lower_curtains(self) -> None:
        for phone in self.phones.values():
            phone.lifted = None

    def phone_with(self, token_hash: bytes) -> str | None:
        matches = (key for key, phone in self.phones.items() if phone.token_hash == token_hash)
        return next(matches, None)

    def is_online(self, player: Player) -> bool:
        phone = self.phones.get(player.phone or "")
        return phone.process is not None if phone else not (player.phone or player.left)

    def askers(self) -> list[Player]:
        return [player for player in self.players.values() if player.wants]

    def processes(self) -> set[str]:
        return {phone.process for phone in self.phones.values() if phone.process}
