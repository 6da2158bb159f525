"""A room as it is saved. It holds no history, so its size does not grow with play.

The names in a saved room never change. `field(name=...)` keeps one that the code no longer uses.
"""

from functools import cached_property

from msgspec import Struct, field

from takkart.engine.catalog import Rules
from takkart.engine.events import SecretEvent
from takkart.engine.games.classic import Classic
from takkart.engine.moves import Choice
from takkart.engine.options import Value
from takkart.engine.state import State
from takkart.protocol.values import Phase
from takkart.refusal import Refusal

FORMAT = 1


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


class Player(Struct, omit_defaults=True):
    id: str
    name: str
    avatar: str = ""
    phone: str | None = None
    """The id of the player who brought the phone; None for a bot, or for someone who has left."""
    bot: str | None = None
    watch: bool = False
    wants: str | None = None
    """The player whose seat this person asks for."""
    wins: int = 0
    eliminated: bool = False
    left: bool = False
    stand_in: bool = False
    timeouts: int = 0
    """Time-outs in a row."""
    unseen_events: list[SecretEvent] = field(default_factory=list, name="secrets")
    """Private events that wait until this person lifts the curtain."""


class Room(Struct, kw_only=True, omit_defaults=True, dict=True):
    format: int
    code: str
    game_id: str = field(name="game")
    options: dict[str, Value]
    phase: Phase = "lobby"
    host: str | None = None
    host_is_temporary: bool = field(default=False, name="caretaker")
    """The host is a spectator, perhaps a TV that nobody looks at, until a player connects."""
    locked: bool = False
    chat: bool = True
    players: dict[str, Player] = {}
    phones: dict[str, Phone] = {}
    """By the id of the player who brought each."""
    arrivals: int = 0
    """How many players have ever been added. It makes their ids."""

    round: int = 0
    step: int = 0
    move_count: int = field(default=0, name="moves")
    """In this round."""
    dealer: int | None = None
    seats: list[str] = []
    """The player at each seat of the last deal. With `names` and `avatars`, it outlasts them."""
    names: list[str] = []
    avatars: list[str] = []
    totals: dict[str, int] = {}
    champions: list[str] = []
    seed_hash: str | None = None
    state: State | None = None

    asked_at: float = 0
    """When the open decision began."""
    moments_end: float = 0
    """When the page will have finished showing what happened."""
    round_ends: float | None = None
    paused_at: float | None = None
    """Since when the clocks have stood still, because no player is connected."""
    next_deadline: float | None = field(default=None, name="due")
    """The next time at which the room changes by itself."""
    leases: dict[str, float] = {}
    """While several processes hold its sockets: until when each counts as alive."""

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

    def is_in_round(self, player: Player) -> bool:
        return self.phase == "playing" and player.id in self.seats

    def active_players(self) -> list[Player]:
        """Everybody who would be dealt into a new match."""
        return [player for player in self.players.values() if not (player.watch or player.left)]

    def seat_order(self) -> list[str]:
        """The player at each seat: as dealt, or in the lobby as they would be dealt."""
        return self.seats if self.state else [player.id for player in self.active_players()]

    # The phones

    def people_on(self, phone_id: str) -> list[Player]:
        return [player for player in self.players.values() if player.phone == phone_id]

    def seats_by_phone(self) -> dict[str, list[int]]:
        seats: dict[str, list[int]] = {}
        for seat, player_id in enumerate(self.seat_order()):
            if (player := self.players.get(player_id)) and player.phone:
                seats.setdefault(player.phone, []).append(seat)
        return seats

    def phone_with(self, token_hash: bytes) -> str | None:
        matches = (key for key, phone in self.phones.items() if phone.token_hash == token_hash)
        return next(matches, None)

    def is_online(self, player: Player) -> bool:
        return self.phones[player.phone].process is not None if player.phone else not player.left

    def processes(self) -> set[str]:
        return {phone.process for phone in self.phones.values() if phone.process}
