"""What each command does to a room. `HANDLERS` lists them, with who may send each."""

import hashlib
from collections.abc import Callable
from typing import Any

from takkart.bots import LEVELS
from takkart.engine.catalog import Rules, accepted_options, game_named
from takkart.engine.moves import Move
from takkart.protocol import commands as wire
from takkart.protocol.bodies import Arrival
from takkart.protocol.events import Left, Removed, Said
from takkart.protocol.values import REACTIONS
from takkart.refusal import Refusal
from takkart.rooms import members, roles, rounds, shared_phone
from takkart.rooms.change import Change
from takkart.rooms.model import Player
from takkart.rooms.roles import Role
from takkart.rooms.text import read_message

# Ids are saved with every move, so fewer ids of moves are kept: an older move is stale anyway.
MOVE_IDS_KEPT = 16
OTHER_IDS_KEPT = 64
_DIGEST_BYTES = 6

CHAT_BURST = 5
CHAT_SECONDS = 2.0


def apply_command(change: Change, phone_id: str, command: wire.Command) -> None:
    """Carry out a command or refuse it. One that was carried out before changes nothing."""
    room = change.room
    phone, sender = room.phones[phone_id], room.players[phone_id]
    digest = hashlib.blake2b(command.id.encode(), digest_size=_DIGEST_BYTES).digest()
    if digest in phone.move_ids or digest in phone.other_ids:
        return

    role, handler = HANDLERS[type(command)]
    roles.require(role, room, sender)
    chat_full_at = _chat_full_after(change, sender, command)
    acting_player = handler(change, sender, command)

    phone.chat_full_at = chat_full_at
    if handler is _move:
        phone.move_ids = (phone.move_ids + digest)[-MOVE_IDS_KEPT * _DIGEST_BYTES :]
    else:
        phone.other_ids = (phone.other_ids + digest)[-OTHER_IDS_KEPT * _DIGEST_BYTES :]
    members.take_back_seats(change, [acting_player] if acting_player else room.people_on(phone_id))


def _chat_full_after(change: Change, sender: Player, command: wire.Command) -> float:
    """When the sender's allowance will be full again after this command, if it is allowed.

    Every command sends the whole room a state, so all of a spectator's count as chat.
    """
    room, now = change.room, change.now
    full_at = room.phones[sender.id].chat_full_at
    is_spectator = sender.watch and sender.id != room.host
    counts = type(command) is wire.SayCommand or (
        is_spectator and type(command) is not wire.LeaveCommand
    )
    if counts and change.context.rate_limits:
        full_at = max(full_at, now) + CHAT_SECONDS
        if full_at > now + CHAT_BURST * CHAT_SECONDS:
            raise Refusal("rate_limited")
    return full_at


def _move(change: Change, sender: Player, command: wire.MoveCommand) -> Player:
    room, chosen = change.room, command.move
    if room.state is None:
        raise Refusal("no_game")
    if command.step != room.step:
        raise Refusal("stale")
    seat = shared_phone.moving_seat(room, sender.id, chosen.seat, chosen.do)
    move = Move(chosen.do, chosen.card, chosen.color, chosen.claim, chosen.target)
    if room.phones[sender.id].lifted == seat:
        shared_phone.make_move_noting_draws(change, seat, move)
    else:
        rounds.make_move(change, seat, move)
    return room.player_at(seat)


def _lift(change: Change, sender: Player, command: wire.LiftCommand) -> Player:
    shared_phone.lift_curtain(change, sender.id, command.seat)
    return change.room.player_at(command.seat)


def _configure(change: Change, sender: Player, command: wire.ConfigureCommand) -> None:
    room = change.room
    if room.phase in ("playing", "round_over"):
        raise Refusal("game_in_progress")
    game = game_named(room.game_id if command.game is None else command.game)
    options = accepted_options(game, room.options) if command.options is None else command.options
    rules = Rules(game.id, options)
    rules.check_room_for(len(room.active_players()))
    rounds.back_to_lobby(room)
    room.set_rules(rules)


def _start(change: Change, sender: Player, command: wire.StartCommand) -> None:
    rounds.deal(change)


def _end(change: Change, sender: Player, command: wire.EndCommand) -> None:
    rounds.abandon_match(change)


def _add_bot(change: Change, sender: Player, command: wire.AddBotCommand) -> None:
    if command.level not in LEVELS:
        raise Refusal("bad_request", f"level must be one of {', '.join(LEVELS)}")
    members.admit(change, Arrival(command.name, command.avatar)).bot = command.level


def _add_local(change: Change, sender: Player, command: wire.AddLocalCommand) -> None:
    if sender.watch:
        raise Refusal("not_seated")
    roles.require_may_add_player(change.room, sender)
    members.admit(change, Arrival(command.name, command.avatar)).phone = sender.id


def _remove(change: Change, sender: Player, command: wire.RemoveCommand) -> None:
    room = change.room
    player = room.player(command.player)
    roles.require_may_remove(room, sender, player)
    shared_phone.note_departure(room, player)
    if player is sender:
        members.leave_phone_to_others(room, sender)
    members.remove(change, player, Removed)


def _approve(change: Change, sender: Player, command: wire.ApproveCommand) -> None:
    members.give_wanted_seat(change, change.room.player(command.player))


def _moderate(change: Change, sender: Player, command: wire.ModerateCommand) -> None:
    if command.locked is not None:
        change.room.locked = command.locked
    if command.chat is not None:
        change.room.chat = command.chat


def _rename(change: Change, sender: Player, command: wire.RenameCommand) -> None:
    if command.name is None and command.avatar is None:
        raise Refusal("bad_request", "rename takes a name, an avatar or both")
    player = change.room.player(command.player or sender.id)
    roles.require_may_rename(sender, player)
    members.rename(change.room, player, command.name, command.avatar)


def _watch(change: Change, sender: Player, command: wire.WatchCommand) -> None:
    room = change.room
    if command.watch == sender.watch:
        return
    if room.is_in_round(sender):
        raise Refusal("game_in_progress")
    if not command.watch:
        roles.require_may_add_player(room, sender)
    members.set_watching(change, sender, command.watch)
    if sender.id == room.host:
        room.host_is_temporary = False


def _back(change: Change, sender: Player, command: wire.BackCommand) -> None:
    """Every command takes its sender's seats back, and this one does nothing more."""


def _say(change: Change, sender: Player, command: wire.SayCommand) -> None:
    if (command.text is None) == (command.reaction is None):
        raise Refusal("bad_request", "say takes either text or a reaction")
    if command.reaction is not None and command.reaction not in REACTIONS:
        raise Refusal("bad_request", "the reaction is not in the catalog")
    if command.text is not None and not change.room.chat:
        raise Refusal("chat_off")
    text = None if command.text is None else read_message(command.text)
    change.events.append(Said(sender.id, sender.name, sender.avatar, text, command.reaction))


def _leave(change: Change, sender: Player, command: wire.LeaveCommand) -> None:
    members.remove(change, sender, Left)


Handler = Callable[[Change, Player, Any], Player | None]
"""Returns the player who acted, if the command was for just one of the people on the phone."""

HANDLERS: dict[type[wire.Command], tuple[Role, Handler]] = {
    wire.MoveCommand: (Role.MEMBER, _move),
    wire.LiftCommand: (Role.MEMBER, _lift),
    wire.ConfigureCommand: (Role.HOST, _configure),
    wire.StartCommand: (Role.HOST, _start),
    wire.EndCommand: (Role.HOST, _end),
    wire.AddBotCommand: (Role.HOST, _add_bot),
    wire.AddLocalCommand: (Role.MEMBER, _add_local),
    wire.RemoveCommand: (Role.MEMBER, _remove),
    wire.ApproveCommand: (Role.HOST, _approve),
    wire.ModerateCommand: (Role.HOST, _moderate),
    wire.RenameCommand: (Role.MEMBER, _rename),
    wire.WatchCommand: (Role.MEMBER, _watch),
    wire.BackCommand: (Role.MEMBER, _back),
    wire.SayCommand: (Role.MEMBER, _say),
    wire.LeaveCommand: (Role.ANYONE, _leave),
}
