"""A clock that is set back. One that is set ahead looks like an outage, and is treated as one."""

from takkart.rooms.change import Change

TOLERANCE_SECONDS = 1
"""The clocks of two machines never agree exactly."""


def follow_clock_back(change: Change) -> None:
    """If something in the room has happened in the future, move all its times back by as much."""
    room, phones = change.room, change.room.phones.values()
    latest = max(room.asked_at, room.stopped_at or 0, *(phone.away_since for phone in phones))
    ahead = latest - change.now
    if ahead <= TOLERANCE_SECONDS:
        return
    room.asked_at, room.moments_end = room.asked_at - ahead, room.moments_end - ahead
    room.stopped_at = room.stopped_at and room.stopped_at - ahead
    room.round_ends = room.round_ends and room.round_ends - ahead
    room.leases = {process: until - ahead for process, until in room.leases.items()}
    for phone in phones:
        phone.away_since -= ahead
        if request := phone.request:
            request.expires -= ahead
            request.own_phone_until = request.own_phone_until and request.own_phone_until - ahead
    for player in room.players.values():
        if player.transfer:
            player.transfer.expires -= ahead
