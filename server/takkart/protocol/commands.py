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
    """It has 1 to 32 characters, and comes back in the answer. A command that is sent again with
    its id is not applied again.
    """


class ChosenMove(Struct):
    """One of `me.moves`, with one value picked from each of its lists."""

    do: Verb
    card: int | None = None
    color: str | None = None
    claim: str | None = None
    target: int | None = None
    """A seat."""
    seat: int | None = None
    """On a shared phone: the `seat` that the move was listed with."""


class MoveCommand(Command, tag="move"):
    """A seated player makes a move."""

    step: int
    """The `table.step` that the move answers. With another, the move is `stale`."""
    move: ChosenMove


class ConfigureCommand(Command, tag="configure"):
    """Chooses the game and its options, between matches.

    In `round_over`, only the target, the clocks and the bots' pace may differ. Anything else is
    `game_in_progress`.
    """

    game: str | None = None
    options: dict[str, Any] | None = None
    """Replaces all the chosen options. Without it, the game gets back those that it last had in
    this room, or at first those of the present ones that it takes.
    """


class StartCommand(Command, tag="start"):
    """Deals: the first round, the next round or a rematch."""

    players: list[str] | None = None
    """In a slow game: the ids to deal in, from `room.candidates`. By default that is all of them,
    connected or not. A bot that is not named leaves. The match keeps these players to its end.
    """


class EndCommand(Command, tag="end"):
    """Ends the match with no winner.

    The round in play has no winner and no points either, and its record has `abandoned`.
    """


class PauseCommand(Command, tag="pause"):
    """During a match, stops the clocks and the bots, or lets them go on.

    Meanwhile a move is refused as `paused`. A deal or `end` also ends the pause. Only the host may
    begin one.
    """

    paused: bool


class StandInCommand(Command, tag="stand_in"):
    """Lets a bot play for somebody who is away, until they are back.

    A player who is not the host may name only somebody whom the table waits for.
    """

    player: str


class LeaveOutCommand(Command, tag="leave_out"):
    """Somebody who is away is not dealt in until they are back, and a bot finishes their round.

    They keep their token and their total. A person who is connected is `seat_not_away`.
    """

    player: str


class ArrangeCommand(Command, tag="arrange"):
    """Chooses who sits where, between matches."""

    players: list[str]
    """The id of everybody who is not a spectator, once each, in seat order. Any other list is
    `bad_request`.
    """


class HandOverCommand(Command, tag="hand_over"):
    """Gives the room to a person who has a phone of their own."""

    player: str


class AddBotCommand(Command, tag="add_bot"):
    """Adds a bot. A player who is not the host may add only one that the deal lacks."""

    level: str = "normal"
    """One of the catalog's `bots`. Unlike other fields, it may not be null."""
    name: str | None = None
    avatar: Avatar | None = None


class AddLocalCommand(Command, tag="add_local"):
    """Adds one more person on the sender's phone. In a locked room, only the host may."""

    name: str | None = None
    avatar: Avatar | None = None


class LiftCommand(Command, tag="lift"):
    """A shared phone lifts the curtain for the seat in `me.curtain`."""

    seat: int


class RemoveCommand(Command, tag="remove"):
    """Removes a player, or refuses a request for a place.

    A phone may remove its own people. The host may remove bots, and anybody who is connected except
    the owner. The owner may remove anybody. From another host, `remove` of somebody who is away
    only leaves them out, unless the room is not kept and that host could give their place back.
    Removing another phone's first person removes that whole phone.
    """

    player: str
    forget: bool | None = None
    """At a kept table: also erases their name, messages and standings. Only the owner may erase
    another phone's person. A member with no counted match is always erased.
    """


class ApproveCommand(Command, tag="approve"):
    """Grants a request for a place. Only those who are shown the request may.

    The asker's socket then gets the whole `room`. For `history` it needs a new socket.
    """

    player: str
    place: str | None = None
    """The asker's `namesake`, to give them that member's place and not a new one."""


class ModerateCommand(Command, tag="moderate"):
    """Locks or unlocks the room, turns typed chat on or off, or lets people back in."""

    locked: bool | None = None
    """Keeps newcomers out. In a room that is not kept, it also keeps spectators from playing."""
    chat: bool | None = None
    readmit: bool | None = None
    """True lets those who were removed join again with their `old_token`."""


class RenameCommand(Command, tag="rename"):
    """Changes the name or the avatar, or both, of a person on the sender's phone."""

    name: str | None = None
    avatar: Avatar | None = None
    """One that another player has is `avatar_taken`."""
    player: str | None = None
    """The sender, if it is left out."""


class WatchCommand(Command, tag="watch"):
    """Somebody who is not in a round becomes a spectator, or a player again."""

    watch: bool


class BackCommand(Command, tag="back"):
    """Takes a seat back from a stand-in bot.

    Any other command does so too, for the person whose hand is on show.
    """

    seat: int | None = None
    """On a shared phone: whose seat. By default it is that of the person on show."""


class HintCommand(Command, tag="hint"):
    """Asks the coach what to do. The answer has `me.hint`.

    With another person at the table, even one who is away, it is `hint_not_allowed`. With no move
    to make, it is `not_your_turn`.
    """


class SayCommand(Command, tag="say"):
    """Sends the room either a text or a reaction."""

    text: str | None = None
    reaction: str | None = None
    """One of the catalog's `reactions`."""


class CallTableCommand(Command, tag="call_table"):
    """Notifies the members who are not there, if they have subscribed.

    A table can be called once in ten minutes. Sooner is `rate_limited`.
    """


class HideCommand(Command, tag="hide"):
    """A subscribed phone says whether its page is hidden, so that it is notified meanwhile.

    It holds for this socket only, and takes no seat back from a bot.
    """

    hidden: bool
    step: int | None = None
    """The last `table.step` that the page showed. The phone is not told of that turn."""


class VoiceCommand(Command, tag="voice"):
    """Pins a link to the group's voice call."""

    url: str | None = None
    """Any but an `https:` link is `bad_request`. Without one, the link is taken down."""


class LeaveCommand(Command, tag="leave"):
    """The sender leaves, with all the people on their phone. The last to leave deletes the room.

    At a kept table the socket closes with 4003, but they stay members and the token stays good.
    """

    forget: bool | None = None
    """At a kept table: they leave for good, and their names, messages and standings are erased."""


class KeepCommand(Command, tag="keep"):
    """Keeps the table, or renames it. The matches that the room has played so far count."""

    title: str


class NewKeyCommand(Command, tag="new_key"):
    """Replaces a kept table's key, and so its link. Members keep their places."""


class DeleteCommand(Command, tag="delete"):
    """Deletes a kept table, with its members and standings. Its sockets close with 4004."""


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
    | CallTableCommand
    | HideCommand
    | VoiceCommand
    | LeaveCommand
    | KeepCommand
    | NewKeyCommand
    | DeleteCommand
)
ClientFrame = AnyCommand | HelloFrame | PingFrame
