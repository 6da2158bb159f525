"""A clock that is set back. One that is set ahead looks like an outage, and is treated as one."""

from takkart.rooms.state.change import Change

TOLERANCE_SECONDS = 1
"""The clocks of two machines never agree exactly."""


def follow_clock_back(change: Change) -> None:
    """If something in the room has happened in the future, move all its times back by as much."""
    room, phones = change.room, change.room.people.phones.values()
    clocks = room.clocks
    latest = max(clocks.asked_at, clocks.stopped_at or 0, *(phone.away_since for phone in phones))
    ahead = latest - change.now
    if ahead <= TOLERANCE_SECONDS:
        return
    clocks.asked_at -= ahead
    clocks.moments_end -= ahead
    clocks.stopped_at = clocks.stopped_at and clocks.stopped_at - ahead
    clocks.round_ends = clocks.round_ends and clocks.round_ends - ahead
    clocks.leases = {process: until - ahead for process, until in clocks.leases.items()}
    for phone in phones:
        phone.away_since -= ahead
        if request := phone.request:
            request.expires -= ahead
            request.own_phone_until = request.own_phone_until and request.own_phone_until - ahead
    for player in room.people.players.values():
        if player.transfer:
            player.transfer.expires -= ahead
