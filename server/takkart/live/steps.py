"""The three things that change a room once it has people: a command, a socket, and time.

Each says whether there is anything to save.
"""

import hashlib
from collections.abc import Mapping

from takkart.live.bot_driver import BotSeats
from takkart.refusal import Refusal
from takkart.rooms import deadlines, members, presence, rounds
from takkart.rooms.change import Change
from takkart.rooms.commands import Command, Leave, MakeMove, Say

# Ids are saved with every move, so fewer of the moves' are kept: an older one is stale anyway.
MOVE_IDS_KEPT = 16
OTHER_IDS_KEPT = 64
_DIGEST_BYTES = 6

CHAT_BURST = 5
CHAT_SECONDS = 2.0
# Longer than a busy loop can make a timer late.
OUTAGE_SECONDS = 3


def obey(change: Change, phone_id: str, command: Command) -> bool:
    room = change.room
    phone, sender = room.phones[phone_id], room.players[phone_id]
    digest = hashlib.blake2b(command.id.encode(), digest_size=_DIGEST_BYTES).digest()
    if digest in phone.move_ids or digest in phone.other_ids:
        return False
    if sender.wants and not isinstance(command, Leave):
        raise Refusal("not_seated", "the host has not let you in yet")
    if command.host_only and room.host != phone_id:
        raise Refusal("not_host")
    # Every command is sent on to the whole room, so a crowd of spectators gets no more than chat.
    is_bystander = sender.watch and room.host != phone_id and not isinstance(command, Leave)
    chat_debt = phone.chat_debt
    if change.venue.rate_limits and (is_bystander or isinstance(command, Say)):
        chat_debt = max(chat_debt, change.now) + CHAT_SECONDS
        if chat_debt > change.now + CHAT_BURST * CHAT_SECONDS:
            raise Refusal("rate_limited")
    seat = command.run(change, sender)
    phone.chat_debt = chat_debt
    if is_move := isinstance(command, MakeMove):
        phone.move_ids = (phone.move_ids + digest)[-MOVE_IDS_KEPT * _DIGEST_BYTES :]
    else:
        phone.other_ids = (phone.other_ids + digest)[-OTHER_IDS_KEPT * _DIGEST_BYTES :]
    awake = room.people_on(phone_id) if seat is None else [room.players[room.seats[seat]]]
    returned = members.take_back_seats(change, awake)
    change.routine = is_move and not returned and not change.closes_round
    return True


def greet(change: Change, token: bytes, sockets: Mapping[bytes, int], alone: bool) -> int:
    """Take a new socket in beside this process's others, and give its number."""
    room = change.room
    phone_id = presence.owner_of(room, token)
    if alone and not sockets:
        # Whoever the room still takes to be online went down with the last process.
        room.paused_at = room.paused_at or room.asked_at or change.now
    deadlines.note_outage(change, OUTAGE_SECONDS if sockets else 0)
    number = presence.connect(change, phone_id)
    presence.take_roll(change, {**sockets, token: number}, alone)
    return number


def tick(change: Change, sockets: Mapping[bytes, int], alone: bool, bots: BotSeats) -> bool:
    room, now = change.room, change.now
    is_due = room.due is not None and now >= room.due
    deadlines.note_outage(change, OUTAGE_SECONDS)
    came_or_went = presence.take_roll(change, sockets, alone)
    if sockets and deadlines.is_attended(room):
        deadlines.run_clocks(change)
        bots_due = None if change.moves else bots.due(room)
        if bots_due is not None and now >= bots_due and (chosen := bots.next_move(room, now)):
            rounds.make_move(change, *chosen)
    change.quiet = not (is_due or came_or_went or change.moves)
    change.routine = not (is_due or came_or_went or change.closes_round)
    return presence.renew_leases(change) or not change.quiet
