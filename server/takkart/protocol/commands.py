"""What a client may send on the socket. `rooms/commands.py` carries the commands out.

Unknown fields are ignored, and null means the same as leaving an optional field out.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct

from takkart.engine.moves import Verb
from takkart.protocol.values import Avatar


class HelloFrame(Struct, tag="hello"):
    """The first frame on a socket. A whole state answers it."""

    token: str


class PingFrame(Struct, tag="ping"):
    """A `pong` answers it."""


class Command(Struct):
    id: Annotated[str, Meta(min_length=1, max_length=32)]
    """Comes back in the answer. A command that is sent again with its id is not applied again."""


class ChosenMove(Struct):
    """One of `me.moves`, with one value picked from each of its lists."""

    do: Verb
    card: int | None = None
    color: str | None = None
    claim: str | None = None
    target: int | None = None
    seat: int | None = None


class MoveCommand(Command, tag="move"):
    """A seated player makes a move."""

    step: int
    """The `table.step` that the move answers."""
    move: ChosenMove


class ConfigureCommand(Command, tag="configure"):
    """The host chooses the game and its options. Between rounds, only a few may differ."""

    game: str | None = None
    options: dict[str, Any] | None = None
    """Replaces all the chosen options. Without it, the game gets back those that it last had."""


class StartCommand(Command, tag="start"):
    """The host deals: the first round, the next round or a rematch."""


class EndCommand(Command, tag="end"):
    """The host ends the match. Nobody wins it, and the round in play does not count."""


class PauseCommand(Command, tag="pause"):
    """The host stops the clocks, the bots and all moves, or lets them go on."""

    paused: bool


class StandInCommand(Command, tag="stand_in"):
    """The host lets a bot play for somebody who is away, until they are back."""

    player: str


class LeaveOutCommand(Command, tag="leave_out"):
    """Whoever deals goes on without somebody who is away, until they are back."""

    player: str


class ArrangeCommand(Command, tag="arrange"):
    """The host chooses who sits where, between matches."""

    players: list[str]
    """The id of everybody who is not a spectator, once each, in seat order."""


class HandOverCommand(Command, tag="hand_over"):
    """The owner gives the room to a person who has a phone of their own."""

    player: str


class AddBotCommand(Command, tag="add_bot"):
    """The host adds a bot."""

    level: str = "normal"
    """One of the catalog's `bots`."""
    name: str | None = None
    avatar: Avatar | None = None


class AddLocalCommand(Command, tag="add_local"):
    """A player adds one more person on their own phone."""

    name: str | None = None
    avatar: Avatar | None = None


class LiftCommand(Command, tag="lift"):
    """A shared phone lifts the curtain for the seat in `me.curtain`."""

    seat: int


class RemoveCommand(Command, tag="remove"):
    """The host removes somebody, a phone removes one of its own people, or a request is refused."""

    player: str
    forget: bool | None = None
    """At a kept table: also erases their name and record."""


class ApproveCommand(Command, tag="approve"):
    """Somebody who is shown a request grants it."""

    player: str
    place: str | None = None
    """The asker's `namesake`, to give them that member's place and not a new one."""


class ModerateCommand(Command, tag="moderate"):
    """The host locks or unlocks the room, turns typed chat on or off, or lets people back in."""

    locked: bool | None = None
    chat: bool | None = None
    readmit: bool | None = None
    """True forgets who was removed, so that the page lets them join again."""


class RenameCommand(Command, tag="rename"):
    """Changes the name or the avatar, or both, of a person on the sender's phone."""

    name: str | None = None
    avatar: Avatar | None = None
    player: str | None = None
    """The sender, if it is left out."""


class WatchCommand(Command, tag="watch"):
    """Somebody who is not in a round becomes a spectator, or a player again."""

    watch: bool


class BackCommand(Command, tag="back"):
    """A player takes their seat back from a stand-in bot, as any other command does too."""

    seat: int | None = None
    """On a shared phone: whose seat. By default it is that of the person on show."""


class HintCommand(Command, tag="hint"):
    """Somebody who plays alone against bots asks what to do. The answer has `me.hint`."""


class SayCommand(Command, tag="say"):
    """Sends the room either a text or a reaction."""

    text: str | None = None
    reaction: str | None = None
    """One of the catalog's `reactions`."""


class LeaveCommand(Command, tag="leave"):
    """The sender leaves, with all the people on their phone. At a kept table they stay members."""

    forget: bool | None = None
    """At a kept table: they leave for good, and their names and records are erased."""


class KeepCommand(Command, tag="keep"):
    """The owner keeps the table, or renames it."""

    title: str


class NewKeyCommand(Command, tag="new_key"):
    """The owner replaces a kept table's key, and so its link."""


class DeleteCommand(Command, tag="delete"):
    """The owner deletes a kept table, with its members and standings."""


AnyCommand = (
    MoveCommand
    | ConfigureCommand
    | StartCommand
    | EndCommand
    | PauseCommand
    | StandInCommand
    | LeaveOutCommand
    | ArrangeCommand
    | HandOverCommand
    | AddBotCommand
    | AddLocalCommand
    | LiftCommand
    | RemoveCommand
    | ApproveCommand
    | ModerateCommand
    | RenameCommand
    | WatchCommand
    | BackCommand
    | HintCommand
    | SayCommand
    | LeaveCommand
    | KeepCommand
    | NewKeyCommand
    | DeleteCommand
)
ClientFrame = AnyCommand | HelloFrame | PingFrame
