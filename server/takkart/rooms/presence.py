"""Who is online. Each process vouches for its own sockets, and a dead process's word lapses."""

from collections.abc import Mapping

from takkart.refusal import Refusal
from takkart.rooms.change import Change
from takkart.rooms.members import TIMEOUTS_TO_STAND_IN, take_back_seats
from takkart.rooms.model import Room

LEASE_SECONDS = 20
RENEW_AFTER = 8


def connect(change: Change, phone_id: str) -> int:
    """Make a new socket the phone's only one, and give its number."""
    phone = change.room.phones[phone_id]
    phone.socket += 1
    phone.process, phone.lifted = change.venue.process, None
    # A socket comes back by itself, so it takes a tap to show that a dawdler is back too.
    people = change.room.people_on(phone_id)
    take_back_seats(change, [p for p in people if p.stand_in and p.timeouts < TIMEOUTS_TO_STAND_IN])
    return phone.socket


def owner_of(room: Room, token: bytes) -> str:
    owner = room.phone_with(token)
    if owner is None:
        raise Refusal("bad_token")
    return owner


def take_roll(change: Change, sockets: Mapping[bytes, int], alone: bool) -> bool:
    """Bring the room in line with this process's sockets, and say whether anybody came or went.

    `sockets` gives each one's number by its token; `alone`, that no other process can be alive.
    """
    room, now, here = change.room, change.now, change.venue.process
    changed = False
    for phone in room.phones.values():
        number, process, since = sockets.get(phone.token, -1), phone.process, now
        if number >= phone.socket:
            phone.socket, process = number, here
        elif process == here or alone:
            process = None
        elif process and room.leases.get(process, now + 1) <= now:
            since, process = room.leases[process] - LEASE_SECONDS, None
        if process != phone.process:
            phone.process, phone.away_since, changed = process, since, True
    return changed


def renew_leases(change: Change) -> bool:
    """Say whether any lease changed. A room that one process has to itself needs none."""
    room, here, fresh = change.room, change.venue.process, change.now + LEASE_SECONDS
    processes = room.processes()
    leases = {p: room.leases.get(p, fresh) for p in processes} if len(processes) > 1 else {}
    renewal = renewal_due(room, here)
    if here in leases and renewal is not None and change.now >= renewal:
        leases[here] = fresh
    changed, room.leases = leases != room.leases, leases
    return changed


def renewal_due(room: Room, process: str) -> float | None:
    lease = room.leases.get(process)
    return None if lease is None else lease - LEASE_SECONDS + RENEW_AFTER
