"""Who may do what. The table in docs/rooms.md says the same, and a test compares the two."""

from enum import Enum, auto

from takkart.protocol import commands as wire
from takkart.refusal import Refusal
from takkart.rooms.hosts import came_while_away, possible_hosts
from takkart.rooms.model import Player, Room, arrival_of
from takkart.rooms.seating import next_teams


class Role(Enum):
    """What a request needs of its sender."""

    ANYONE = auto()
    """Has a token, though the host may not have let them in yet."""
    MEMBER = auto()
    PLAYER = auto()
    """Has a player on their phone."""
    HOST_OR_OVERDUE = auto()
    """The host, and once the table has waited too long, any player who could be the host."""
    HOST_OR_KEPT = auto()
    """The host, and at a kept table any member."""
    HOST = auto()
    OWNER = auto()


WHO_MAY: dict[type[wire.Command], Role] = {
    wire.LeaveCommand: Role.ANYONE,
    wire.SayCommand: Role.MEMBER,
    wire.RenameCommand: Role.MEMBER,
    wire.WatchCommand: Role.MEMBER,
    wire.BackCommand: Role.MEMBER,
    wire.RemoveCommand: Role.MEMBER,
    wire.MoveCommand: Role.MEMBER,
    wire.LiftCommand: Role.MEMBER,
    wire.HintCommand: Role.MEMBER,
    wire.AddLocalCommand: Role.PLAYER,
    wire.StartCommand: Role.HOST_OR_OVERDUE,
    wire.PauseCommand: Role.HOST_OR_OVERDUE,
    wire.StandInCommand: Role.HOST_OR_OVERDUE,
    wire.AddBotCommand: Role.HOST_OR_OVERDUE,
    wire.ApproveCommand: Role.HOST_OR_KEPT,
    wire.ConfigureCommand: Role.HOST,
    wire.ArrangeCommand: Role.HOST,
    wire.EndCommand: Role.HOST,
    wire.ModerateCommand: Role.HOST,
    wire.HandOverCommand: Role.OWNER,
    wire.KeepCommand: Role.OWNER,
    wire.NewKeyCommand: Role.OWNER,
    wire.DeleteCommand: Role.OWNER,
}


def require(role: Role, room: Room, sender: Player) -> None:
    if sender.wants and role is not Role.ANYONE:
        raise Refusal("not_seated", "the host has not let you in yet")
    if role is Role.MEMBER:
        return
    if role is Role.PLAYER and sender.id not in room.player_phones():
        raise Refusal("not_seated")
    if role is Role.HOST_OR_OVERDUE and room.overdue and sender.id in possible_hosts(room):
        return
    if role is Role.HOST_OR_KEPT and room.kept:
        return
    if role in (Role.HOST, Role.HOST_OR_OVERDUE, Role.HOST_OR_KEPT) and not is_host(room, sender):
        raise Refusal("not_host")
    if role is Role.OWNER and not _is_owner(room, sender):
        raise Refusal("not_host", "only the room's owner may do this")


def is_host(room: Room, sender: Player) -> bool:
    """An owner who sends a command is there, so the role is theirs again."""
    return sender.id == room.host or _is_owner(room, sender)


def _is_owner(room: Room, sender: Player) -> bool:
    return sender.id == room.owner and sender.id in possible_hosts(room)


# What depends on whom or what a command is about


def require_may_add_player(room: Room, sender: Player) -> None:
    if room.locked and not is_host(room, sender):
        raise Refusal("room_locked")


def require_may_add_bot(room: Room, sender: Player) -> None:
    """A player who may deal in the host's place may also add the bot that the deal needs."""
    if is_host(room, sender):
        return
    if room.phase != "playing":
        try:
            room.rules.check_players(sum(map(len, next_teams(room))))
        except Refusal:
            return
    raise Refusal("not_host")


def require_may_rename(sender: Player, player: Player) -> None:
    if player.phone != sender.id:
        raise Refusal("player_not_found", "this player is not on your phone")


def require_may_remove(room: Room, sender: Player, player: Player, forget: bool) -> None:
    if sender.id == player.phone:
        return
    require(Role.HOST_OR_KEPT if player.wants else Role.HOST, room, sender)
    if player.id == room.owner:
        raise Refusal("not_host", "the room's owner cannot be removed")
    if room.kept and (player.bot or player.wants or sender.id == room.owner):
        return
    if room.kept and (forget or (player.watch and not room.is_online(player))):
        require(Role.OWNER, room, sender)
    if player.phone and not player.wants:
        require_may_give_seat(room, sender, player.phone)
    elif player.bot and arrival_of(player.id) < room.phones[sender.id].arrival:
        require_may_give_seat(room, sender, room.owner or "")


def require_may_give_seat(room: Room, sender: Player, phone_id: str) -> None:
    if not _may_give_seat(room, sender, phone_id):
        raise Refusal("not_host", "you came while this seat's owner was away")


def somebody_may_give_seat(room: Room, phone_id: str) -> bool:
    """Whether anybody who is connected could, now or once the host's role has passed to them."""
    givers = (room.players[who] for who in (room.phones if room.kept else possible_hosts(room)))
    return any(
        room.is_online(giver) and not giver.wants and _may_give_seat(room, giver, phone_id)
        for giver in givers
    )


def _may_give_seat(room: Room, giver: Player, phone_id: str) -> bool:
    arrival = room.phones[giver.id].arrival
    is_known = not came_while_away(room, arrival, phone_id)
    if room.kept is None:
        return is_known
    if room.has_match and phone_id in room.table_phones():  # The seat has a hand to see.
        return is_known and giver.id in possible_hosts(room)
    # A member may stay away for months, so it is enough that the owner knows the giver.
    is_trusted = giver.last_round > 0 and not came_while_away(room, arrival, room.owner or giver.id)
    return is_known or is_trusted or giver.id == room.owner


def require_may_stand_in(room: Room, sender: Player, player: Player) -> None:
    if room.phase != "playing":
        raise Refusal("no_game")
    if not (player.phone and room.is_in_round(player)):
        raise Refusal("player_not_found", "this is not a person in the round")
    is_awaited = room.seats.index(player.id) in room.game.waiting() and not room.paused
    if not (is_awaited or is_host(room, sender)):
        raise Refusal("not_host")
    is_idle = room.overdue and is_awaited and player.phone != sender.id
    if room.is_online(player) and not (is_idle or player.stand_in):
        raise Refusal("seat_not_away")
