"""What each command does to a room. `roles.py` says who may send it."""

import hashlib
from collections.abc import Callable
from typing import Any

from takkart.bots import ALL_LEVELS
from takkart.engine.catalog import Rules, accepted_options, game_named
from takkart.engine.moves import Move
from takkart.protocol import commands as wire
from takkart.protocol.bodies import Arrival
from takkart.protocol.events import Left, Paused, Removed, Resumed, Said
from takkart.protocol.values import REACTIONS
from takkart.refusal import Refusal
from takkart.rooms import slow_game
from takkart.rooms.kept import keeping
from takkart.rooms.people import absence, allowance, hosts, members, requests, roles
from takkart.rooms.phones import notifications
from takkart.rooms.play import rivals, rounds, shared_phone
from takkart.rooms.state import roster
from takkart.rooms.state.change import Change
from takkart.rooms.state.players import Player
from takkart.rooms.state.text import read_link, read_message

MOVE_IDS_KEPT = 16
"""Ids of a phone's moves that are remembered. Few, since every move saves them, and an older move
is `stale` anyway.
"""
OTHER_IDS_KEPT = 64
"""Ids of its other commands that are remembered."""
_DIGEST_BYTES = 6


def apply_command(change: Change, phone_id: str, command: wire.Command) -> None:
    """Carry out a command or refuse it. One that was carried out before changes nothing."""
    room, people = change.room, change.room.people
    phone, sender = people.phones[phone_id], people.players[phone_id]
    digest = hashlib.blake2b(command.id.encode(), digest_size=_DIGEST_BYTES).digest()
    if digest in phone.move_ids or digest in phone.other_ids:
        return

    handler = HANDLERS[type(command)]
    roles.require_may_send(room, sender, command)
    cost = allowance.for_command(change, phone_id, command)
    on_show = [] if handler in (_move, _hide) else shared_phone.people_on_show(room, phone_id)
    acting_player = handler(change, sender, command)

    allowance.spend(change, phone, cost)
    phone.seen = people.arrivals
    if room.match.phase == "lobby" and roles.is_host(room, sender):
        room.clocks.asked_at = change.now  # A host who is setting the table is not overdue.
    if handler is _move:
        phone.move_ids = (phone.move_ids + digest)[-MOVE_IDS_KEPT * _DIGEST_BYTES :]
    else:
        phone.other_ids = (phone.other_ids + digest)[-OTHER_IDS_KEPT * _DIGEST_BYTES :]
    awake = [acting_player] if acting_player else [p for p in on_show if p.phone in people.phones]
    absence.take_back_seats(change, awake)


def _move(change: Change, sender: Player, command: wire.MoveCommand) -> Player:
    room, chosen = change.room, command.move
    if room.play.state is None:
        raise Refusal("no_game")
    if room.clocks.paused:
        raise Refusal("paused")
    if command.step != room.play.step:
        raise Refusal("stale")
    seat = shared_phone.moving_seat(room, sender.id, chosen.seat, chosen.do)
    move = Move(chosen.do, chosen.card, chosen.color, chosen.claim, chosen.target)
    if room.people.phones[sender.id].lifted == seat:
        shared_phone.make_move_noting_draws(change, seat, move)
    else:
        rounds.make_move(change, seat, move)
    return room.player_at(seat)


def _lift(change: Change, sender: Player, command: wire.LiftCommand) -> Player:
    shared_phone.lift_curtain(change, sender.id, command.seat)
    return change.room.player_at(command.seat)


def _configure(change: Change, sender: Player, command: wire.ConfigureCommand) -> None:
    room, match = change.room, change.room.match
    if match.phase == "playing":
        raise Refusal("game_in_progress")
    game = game_named(room.game_id if command.game is None else command.game)
    if match.is_under_way and game.id != room.game_id:
        raise Refusal("game_in_progress")
    last_options = room.other_options.get(game.id, accepted_options(game, room.options))
    rules = Rules(game.id, last_options if command.options is None else command.options)
    if match.is_under_way:
        rounds.require_same_match(room.rules, rules)
    else:
        rules.check_room_for(len(room.people.active()))
        rounds.back_to_lobby(room)
    room.other_options[room.game_id] = room.options
    room.other_options.pop(game.id, None)
    room.set_rules(rules)


def _start(change: Change, sender: Player, command: wire.StartCommand) -> None:
    if change.room.kind.plays_unattended:
        slow_game.deal(change, command.players)
    elif command.players is None:
        rounds.deal(change)
    else:
        raise Refusal("bad_request", "only a slow game takes players")


def _end(change: Change, sender: Player, command: wire.EndCommand) -> None:
    rounds.abandon_match(change)


def _pause(change: Change, sender: Player, command: wire.PauseCommand) -> None:
    room, clocks = change.room, change.room.clocks
    if command.paused == clocks.paused:
        return
    if command.paused:
        roles.require(roles.Role.HOST, room, sender)
    if not room.match.is_under_way:
        raise Refusal("no_game")
    clocks.paused, clocks.asked_at = command.paused, change.now
    room.people.lower_curtains()
    change.events.append((Paused if command.paused else Resumed)(sender.id, sender.name))


def _stand_in(change: Change, sender: Player, command: wire.StandInCommand) -> None:
    room = change.room
    player = room.people.player(command.player)
    roles.require_may_stand_in(room, sender, player)
    absence.stand_in(change, player)


def _leave_out(change: Change, sender: Player, command: wire.LeaveOutCommand) -> None:
    player = change.room.people.player(command.player)
    if player.wants or not player.phone:
        raise Refusal("player_not_found", "only a person can be left out")
    if change.room.people.is_online(player):
        raise Refusal("seat_not_away")
    absence.leave_out(change, player.phone)


def _arrange(change: Change, sender: Player, command: wire.ArrangeCommand) -> None:
    if change.room.match.is_under_way:
        raise Refusal("game_in_progress")
    members.arrange(change.room, command.players)
    rounds.back_to_lobby(change.room)


def _hand_over(change: Change, sender: Player, command: wire.HandOverCommand) -> None:
    hosts.hand_over(change, change.room.people.player(command.player))


def _add_bot(change: Change, sender: Player, command: wire.AddBotCommand) -> None:
    roles.require_may_add_bot(change.room, sender)
    if command.level not in ALL_LEVELS:
        raise Refusal("bad_request", f"level must be one of {', '.join(ALL_LEVELS)}")
    arrival = rivals.arrival_of(command.level, command.name, command.avatar)
    members.admit(change, arrival).bot = command.level


def _add_local(change: Change, sender: Player, command: wire.AddLocalCommand) -> None:
    roles.require_may_add_player(change.room, sender)
    if keeping.readmit(change, sender, command.name):
        return
    roster.require_space(change.room)
    members.admit(change, Arrival(command.name, command.avatar)).phone = sender.id


def _remove(change: Change, sender: Player, command: wire.RemoveCommand) -> None:
    room = change.room
    player = roster.find(room, command.player) or room.people.player(command.player)
    if player.wants:
        requests.require_may_answer(room, sender, player)
        requests.end(room, player, "request_declined")
        return
    if roles.may_only_leave_out(room, sender, player) and not (player.watch or command.forget):
        roles.require(roles.WHO_MAY[wire.LeaveOutCommand], room, sender)
        absence.leave_out(change, player.phone or "")
        return
    roles.require_may_remove(room, sender, player, bool(command.forget))
    roster.fetch(room, roster.with_person(room, player.id))
    shared_phone.note_departure(room, player)
    if player is sender:
        members.leave_phone_to_others(room, sender)
    elif player.id in room.people.phones:
        members.note_exit(room, player.id, "removed")
    if room.kind.has_roster and player.phone:
        keeping.remove(change, player, Removed, bool(command.forget))
    else:
        members.remove(change, player, Removed)


def _approve(change: Change, sender: Player, command: wire.ApproveCommand) -> None:
    room = change.room
    asker = room.people.players.get(command.player)
    if asker is None or asker.wants is None:
        if room.kind.waits_for_host:
            roles.require(roles.Role.HOST, room, sender)
        is_back = any(
            e.player == command.player and e.reason == "seat_not_away" for e in room.people.exits
        )
        raise Refusal(
            "seat_not_away" if is_back else "player_not_found", "there is no such request"
        )
    requests.grant(change, sender, asker, command.place)


def _moderate(change: Change, sender: Player, command: wire.ModerateCommand) -> None:
    if command.locked is not None:
        change.room.locked = command.locked
    if command.chat is not None:
        change.room.chat = command.chat
    if command.readmit:
        for exit in members.removals(change.room):
            exit.may_return = True


def _rename(change: Change, sender: Player, command: wire.RenameCommand) -> None:
    if command.name is None and command.avatar is None:
        raise Refusal("bad_request", "rename takes a name, an avatar or both")
    player = change.room.people.player(command.player or sender.id)
    roles.require_may_rename(sender, player)
    members.rename(change.room, player, command.name, command.avatar)


def _watch(change: Change, sender: Player, command: wire.WatchCommand) -> None:
    room = change.room
    if command.watch == sender.watch:
        sender.absent = False
        return
    if room.match.has_in_round(sender):
        raise Refusal("game_in_progress")
    if not (command.watch or room.kind.seats_who_is_there):
        roles.require_may_add_player(room, sender)
    members.set_watching(change, sender, command.watch)
    if sender.id == room.people.owner:
        room.people.owner_is_temporary = False


def _back(change: Change, sender: Player, command: wire.BackCommand) -> Player | None:
    """Every command wakes the person on show. This one can also wake another on the phone."""
    room = change.room
    if command.seat is None:
        if not shared_phone.people_on_show(room, sender.id):
            absence.take_back_seats(change, room.people.on_phone(sender.id))
        return None
    if command.seat not in room.seats_of(sender.id):
        raise Refusal("not_seated")
    return room.people.players[room.seat_order()[command.seat]]


def _hint(change: Change, sender: Player, command: wire.HintCommand) -> None:
    """It changes nothing. The live room works the hint out, also for a command that is repeated."""


def _say(change: Change, sender: Player, command: wire.SayCommand) -> None:
    if (command.text is None) == (command.reaction is None):
        raise Refusal("bad_request", "say takes either text or a reaction")
    if command.reaction is not None and command.reaction not in REACTIONS:
        raise Refusal("bad_request", "the reaction is not in the catalog")
    if command.text is not None and not change.room.chat:
        raise Refusal("chat_off")
    text = None if command.text is None else read_message(command.text)
    at = int(change.now) if change.room.kind.plays_unattended else None
    change.events.append(Said(sender.id, sender.name, sender.avatar, text, command.reaction, at))


def _call_table(change: Change, sender: Player, command: wire.CallTableCommand) -> None:
    notifications.call_table(change, sender)


def _hide(change: Change, sender: Player, command: wire.HideCommand) -> None:
    notifications.set_hidden(change.room, sender.id, command.hidden, command.step)


def _voice(change: Change, sender: Player, command: wire.VoiceCommand) -> None:
    change.room.voice = None if command.url is None else read_link(command.url)


def _leave(change: Change, sender: Player, command: wire.LeaveCommand) -> None:
    if sender.wants:
        requests.end(change.room, sender, None)
    elif not change.room.kind.has_roster:
        members.remove(change, sender, Left)
    elif command.forget:
        keeping.remove(change, sender, Left, forget=True)
    else:
        keeping.go_home(change, sender)


def _keep(change: Change, sender: Player, command: wire.KeepCommand) -> None:
    keeping.keep(change, command.title)


def _new_key(change: Change, sender: Player, command: wire.NewKeyCommand) -> None:
    keeping.replace_key(change)


def _delete(change: Change, sender: Player, command: wire.DeleteCommand) -> None:
    keeping.delete(change)


Handler = Callable[[Change, Player, Any], Player | None]
"""Returns the player who acted, if the command was for just one of the people on the phone."""

HANDLERS: dict[type[wire.Command], Handler] = {
    wire.MoveCommand: _move,
    wire.LiftCommand: _lift,
    wire.ConfigureCommand: _configure,
    wire.StartCommand: _start,
    wire.EndCommand: _end,
    wire.PauseCommand: _pause,
    wire.StandInCommand: _stand_in,
    wire.LeaveOutCommand: _leave_out,
    wire.ArrangeCommand: _arrange,
    wire.HandOverCommand: _hand_over,
    wire.AddBotCommand: _add_bot,
    wire.AddLocalCommand: _add_local,
    wire.RemoveCommand: _remove,
    wire.ApproveCommand: _approve,
    wire.ModerateCommand: _moderate,
    wire.RenameCommand: _rename,
    wire.WatchCommand: _watch,
    wire.BackCommand: _back,
    wire.HintCommand: _hint,
    wire.SayCommand: _say,
    wire.CallTableCommand: _call_table,
    wire.HideCommand: _hide,
    wire.VoiceCommand: _voice,
    wire.LeaveCommand: _leave,
    wire.KeepCommand: _keep,
    wire.NewKeyCommand: _new_key,
    wire.DeleteCommand: _delete,
}
