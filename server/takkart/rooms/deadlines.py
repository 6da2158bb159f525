"""What happens as time passes. Deadlines are values in the saved room, so no process owns them."""

from takkart.engine.decisions import Turn
from takkart.engine.options import TURN_SECONDS
from takkart.engine.timeouts import timeout_move
from takkart.rooms.change import Change
from takkart.rooms.events import StandIn, TimedOut
from takkart.rooms.members import (
    AWAY_SECONDS,
    TIMEOUTS_TO_STAND_IN,
    heir,
    is_long_away,
    pass_on_host,
)
from takkart.rooms.model import Room
from takkart.rooms.presence import renew_leases
from takkart.rooms.rounds import call_time, crown_last_survivor, make_move
from takkart.rooms.shared_phone import draw_curtains


def turn_seconds(room: Room, phones: int) -> int:
    """People round one phone need no clock, unless they ask for one."""
    return TURN_SECONDS.of(room.options) if phones > 1 or TURN_SECONDS.name in room.options else 0


def time_limit(room: Room) -> int:
    """Seconds for the open decision; 0 for no limit."""
    seats_by_phone = room.seats_by_phone
    own = room.table.state.decision.seconds(room.table)
    if own is None:
        return turn_seconds(room, len(seats_by_phone))
    one_shared_phone = len(seats_by_phone) == 1 and len(*seats_by_phone.values()) > 1
    return 0 if one_shared_phone else own


def is_attended(room: Room) -> bool:
    """A TV that stays on is no reason to play on for people whose phones are asleep."""
    anybody_plays = False
    for player in room.players.values():
        if player.phone and not player.watch:
            if room.phones[player.phone].process:
                return True
            anybody_plays = True
    return not anybody_plays and bool(room.processes())


def note_outage(change: Change, overdue_by: float) -> None:
    """A deadline that nobody acted on fell while the server or its store was down."""
    room = change.room
    if room.due is not None and change.now > room.due + overdue_by:
        room.paused_at, room.leases = room.paused_at or room.asked_at or change.now, {}


def resume(change: Change, paused_at: float) -> None:
    """Nobody loses a turn, a seat or the host's part for time in which the room stood still."""
    room, now = change.room, change.now
    if room.round_ends is not None:
        room.round_ends += now - paused_at
    room.asked_at, room.paused_at = now, None
    for phone in room.phones.values():
        phone.away_since += now - max(paused_at, phone.away_since)


def run_clocks(change: Change) -> None:
    room, now = change.room, change.now
    if room.phase != "playing" or room.paused_at:
        return
    limit = time_limit(room)
    if room.round_ends is not None and now >= room.round_ends:
        call_time(change)
    elif limit and now >= room.asked_at + limit:
        time_out(change)


def time_out(change: Change) -> None:
    table = change.room.table
    # Letting a claim go by is an answer like any other.
    counts = table.state.decision.seconds(table) is None
    for seat in table.waiting():
        if table.is_over:
            break
        player = change.room.seated()[seat]
        if counts and player.phone:
            change.events.append(TimedOut(seat))
            player.timeouts += 1
            if player.timeouts >= TIMEOUTS_TO_STAND_IN:
                stand_in(change, seat)
        make_move(change, seat, timeout_move(table, seat))
        # The rest of the same turn, such as the card just drawn, gets no second wait.
        while counts and table.waiting() == [seat] and not isinstance(table.state.decision, Turn):
            make_move(change, seat, timeout_move(table, seat))


def stand_in(change: Change, seat: int) -> None:
    player = change.room.seated()[seat]
    if not player.stand_in:
        player.stand_in, change.routine = True, False
        change.events.append(StandIn(seat))


def settle(change: Change) -> None:
    """Draw the consequences of any change, and set the next deadline."""
    room = change.room
    if not change.routine:
        room.recount_seats()
    if not is_attended(room):
        room.paused_at = room.paused_at or change.now
    elif room.paused_at:
        resume(change, room.paused_at)
    pass_on_host(change)
    renew_leases(change)
    crown_last_survivor(change)
    draw_curtains(change)
    deadlines: list[float | None] = [*room.leases.values()]
    if room.host and heir(room):
        deadlines.append(room.phones[room.host].away_since + AWAY_SECONDS)
    if room.phase == "playing" and not room.paused_at:
        limit = time_limit(room)
        deadlines += [room.asked_at + limit] if limit else wait_for_the_away(change)
        deadlines.append(room.round_ends)
    room.due = min(filter(None, deadlines), default=None)


def wait_for_the_away(change: Change) -> list[float]:
    """With no clock, a bot stands in for whoever stays away. Gives the times still to come."""
    room = change.room
    deadlines = []
    for seat in room.table.waiting():
        player = room.players[room.seats[seat]]
        if is_long_away(change, player):
            stand_in(change, seat)
        elif player.phone and not player.stand_in and not room.is_online(player):
            deadlines.append(room.phones[player.phone].away_since + AWAY_SECONDS)
    return deadlines
