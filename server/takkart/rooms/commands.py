"""What a socket may ask of its room: each command's fields, who may send it, and what it does."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

from takkart.bots import LEVELS
from takkart.engine.catalog import Rules, accepted_options, game_named
from takkart.engine.moves import Move, Verb
from takkart.refusal import Refusal
from takkart.rooms import members, rounds, shared_phone
from takkart.rooms.change import Change
from takkart.rooms.events import Left, Removed, Said
from takkart.rooms.model import Player
from takkart.rooms.text import read_message

REACTIONS = ("👍", "😂", "😮", "😢", "😡", "👏", "🔥", "🎉")


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, hide_input_in_errors=True)


class Command(Strict):
    host_only: ClassVar[bool] = False

    id: str = Field(min_length=1, max_length=32)

    def run(self, change: Change, sender: Player) -> int | None:
        """Gives the seat that it was for, if it was for just one of the phone's people."""
        raise NotImplementedError


class MoveFields(Strict):
    do: Verb
    card: int | None = None
    color: str | None = None
    claim: str | None = None
    target: int | None = None
    seat: int | None = None


class MakeMove(Command):
    type: Literal["move"]
    step: int
    move: MoveFields

    def run(self, change: Change, sender: Player) -> int:
        room, move = change.room, self.move
        if room.state is None:
            raise Refusal("no_game")
        if self.step != room.step:
            raise Refusal("stale")
        seat = shared_phone.mover(room, sender.id, move.seat, move.do)
        rounds.make_move(
            change, seat, Move(move.do, move.card, move.color, move.claim, move.target)
        )
        return seat


class Configure(Command):
    host_only = True
    type: Literal["configure"]
    game: str | None = None
    options: dict[str, Any] | None = None

    def run(self, change: Change, sender: Player) -> None:
        room = change.room
        if room.phase in ("playing", "round_over"):
            raise Refusal("game_in_progress")
        game = game_named(room.game if self.game is None else self.game)
        options = accepted_options(game, room.options) if self.options is None else self.options
        rules = Rules(game.id, options)
        rules.check_room_for(len(room.contenders()))
        rounds.back_to_lobby(room)
        room.set_rules(rules)


class Start(Command):
    host_only = True
    type: Literal["start"]

    def run(self, change: Change, sender: Player) -> None:
        rounds.deal(change)


class End(Command):
    host_only = True
    type: Literal["end"]

    def run(self, change: Change, sender: Player) -> None:
        rounds.abandon(change)


class AddBot(Command):
    host_only = True
    type: Literal["add_bot"]
    level: str = "normal"
    name: str | None = None

    def run(self, change: Change, sender: Player) -> None:
        if self.level not in LEVELS:
            raise Refusal("bad_request", f"level must be one of {', '.join(LEVELS)}")
        members.admit(change, self.name).bot = self.level


class AddLocal(Command):
    type: Literal["add_local"]
    name: str | None = None

    def run(self, change: Change, sender: Player) -> None:
        if sender.watch:
            raise Refusal("not_seated")
        if change.room.locked and sender.id != change.room.host:
            raise Refusal("room_locked")
        members.admit(change, self.name).phone = sender.id


class Lift(Command):
    type: Literal["lift"]
    seat: int

    def run(self, change: Change, sender: Player) -> int:
        shared_phone.lift(change, sender.id, self.seat)
        return self.seat


class Remove(Command):
    type: Literal["remove"]
    player: str

    def run(self, change: Change, sender: Player) -> None:
        player = change.room.player(self.player)
        if sender.id not in (change.room.host, player.phone):
            raise Refusal("not_host")
        if player is sender:
            members.pass_on_phone(change.room, sender)
        members.dismiss(change, player, Removed)


class Approve(Command):
    host_only = True
    type: Literal["approve"]
    player: str

    def run(self, change: Change, sender: Player) -> None:
        members.hand_over_seat(change, change.room.player(self.player))


class Moderate(Command):
    host_only = True
    type: Literal["moderate"]
    locked: bool | None = None
    chat: bool | None = None

    def run(self, change: Change, sender: Player) -> None:
        if self.locked is not None:
            change.room.locked = self.locked
        if self.chat is not None:
            change.room.chat = self.chat


class Rename(Command):
    type: Literal["rename"]
    name: str
    player: str | None = None

    def run(self, change: Change, sender: Player) -> None:
        room = change.room
        player = room.player(self.player or sender.id)
        if player.phone != sender.id:
            raise Refusal("player_not_found", "this player is not on your phone")
        player.name = room.free_name(self.name, renamed=player)
        if player.id in room.seats:
            room.names[room.seats.index(player.id)] = player.name


class Watch(Command):
    type: Literal["watch"]
    watch: bool

    def run(self, change: Change, sender: Player) -> None:
        room = change.room
        if self.watch == sender.watch:
            return
        if room.phase == "playing" and sender.id in room.seats:
            raise Refusal("game_in_progress")
        if room.locked and not self.watch and sender.id != room.host:
            raise Refusal("room_locked")
        members.make_place(change, self.watch)
        sender.watch = self.watch
        room.caretaker &= sender.id != room.host


class Back(Command):
    type: Literal["back"]

    def run(self, change: Change, sender: Player) -> None:
        """Every command takes its sender's seats back, and this one does nothing more."""


class Say(Command):
    type: Literal["say"]
    text: str | None = None
    reaction: str | None = None

    def run(self, change: Change, sender: Player) -> None:
        if (self.text is None) == (self.reaction is None):
            raise Refusal("bad_request", "say takes either text or a reaction")
        if self.reaction is not None and self.reaction not in REACTIONS:
            raise Refusal("bad_request", "the reaction is not in the catalog")
        if self.text is not None and not change.room.chat:
            raise Refusal("chat_off")
        text = None if self.text is None else read_message(self.text)
        change.events.append(Said(sender.id, sender.name, text, self.reaction))


class Leave(Command):
    type: Literal["leave"]

    def run(self, change: Change, sender: Player) -> None:
        members.dismiss(change, sender, Left)


class Hello(Strict):
    type: Literal["hello"]
    token: str


class Ping(Strict):
    type: Literal["ping"]


Incoming = Annotated[
    MakeMove
    | Configure
    | Start
    | End
    | AddBot
    | AddLocal
    | Lift
    | Remove
    | Approve
    | Moderate
    | Rename
    | Watch
    | Back
    | Say
    | Leave
    | Hello
    | Ping,
    Field(discriminator="type"),
]
