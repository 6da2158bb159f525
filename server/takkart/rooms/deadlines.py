"""What happens as time passes. Deadlines are values in the saved room, so no process owns them."""

from takkart.engine.decisions import Turn
from takkart.engine.events import Believed
from takkart.engine.options import TURN_SECONDS
from takkart.engine.timeouts import timeout_move
from takkart.protocol.events import StandIn, TimedOut
from takkart.rooms.change import Change
from takkart.rooms.members import AWAY_SECONDS, TIMEOUTS_TO_STAND_IN, is_long_away
from takkart.rooms.model import Player, Room
from takkart.rooms.roles import next_host
from takkart.rooms.rounds import end_round_on_time, make_move

# Longer than a busy event loop can make a timer late.
OUTAGE_SECONDS = 3


def turn_seconds(room: Room, phone_count: int) -> int:
    """People who all share one phone get no clock, unless they ask for one."""
    has_clock = phone_count > 1 or TURN_SECONDS.name in room.options
    return TURN_SECONDS.of(room.options) if has_clock else 0


def time_limit(room: Room, seats_by_phone: dict[str, list[int]]) -> int:
    """Seconds for the open decision; 0 while no clock runs."""
    if room.phase != "playing" or room.paused_at:
        return 0
    own_limit = room.game.state.decision.seconds(room.game)
    if own_limit is None:
        return turn_seconds(room, len(seats_by_phone))
    one_shared_phone = len(seats_by_phone) == 1 and len(*seats_by_phone.values()) > 1
    return 0 if one_shared_phone else own_limit


def next_deadline(room: Room, limit: int) -> float | None:
    """When the room next changes by itself. `limit` is its `time_limit`."""
    deadlines = [*room.leases.values()]
    if room.host and next_host(room):
        deadlines.append(room.phones[room.host].away_since + AWAY_SECONDS)
    if limit:
        deadlines.append(room.asked_at + limit)
    else:
        phones = (room.phones[player.phone or ""] for player in _awaited_and_away(room))
        deadlines += [phone.away_since + AWAY_SECONDS for phone in phones]
    if room.round_ends is not None and not room.paused_at:
        deadlines.append(room.round_ends)
    return min(deadlines, default=None)


# Stopping the clocks


def is_attended(room: Room) -> bool:
    """Whether play goes on. A TV that stays on does not count while the players are all away."""
    anybody_plays = False
    for player in room.players.values():
        if player.phone and not player.watch:
            if room.phones[player.phone].process:
                return True
            anybody_plays = True
    return not anybody_plays and bool(room.processes())


def pause_for_outage(change: Change) -> None:
    """Treat the room as paused since the open decision began."""
    room = change.room
    room.paused_at = room.paused_at or room.asked_at or change.now


def notice_missed_deadline(change: Change, late_by: float = OUTAGE_SECONDS) -> None:
    """A deadline on which no process acted passed while the server or its store was down."""
    room = change.room
    if room.next_deadline is not None and change.now > room.next_deadline + late_by:
        pause_for_outage(change)
        room.leases = {}


def pause_or_resume(change: Change) -> None:
    """Nobody loses a turn, a seat or the host's role for time in which the room was paused."""
    room, now, paused_at = change.room, change.now, change.room.paused_at
    if not is_attended(room):
        room.paused_at = paused_at or now
    elif paused_at:
        if room.round_ends is not None:
            room.round_ends += now - paused_at
        room.asked_at, room.paused_at = now, None
        for phone in room.phones.values():
            phone.away_since += now - max(paused_at, phone.away_since)


# Running out of time


def run_clocks(change: Change) -> None:
    room, now = change.room, change.now
    if room.phase != "playing" or room.paused_at:
        return
    limit = time_limit(room, room.seats_by_phone())
    if room.round_ends is not None and now >= room.round_ends:
        end_round_on_time(change)
    elif limit and now >= room.asked_at + limit:
        _time_out(change)


def _time_out(change: Change) -> None:
    game = change.room.game
    # To let a claim's own short clock run out is an answer like any other.
    is_turn_clock = game.state.decision.seconds(game) is None
    for seat in game.waiting():
        if game.is_over:
            break
        player = change.room.player_at(seat)
        if is_turn_clock and player.phone:
            change.events.append(TimedOut(seat))
            player.timeouts += 1
            if player.timeouts >= TIMEOUTS_TO_STAND_IN:
                _stand_in(change, player)
        make_move(change, seat, timeout_move(game, seat))
        # The rest of the same turn, such as the card just drawn, gets no second wait.
        while (
            is_turn_clock and game.waiting() == [seat] and not isinstance(game.state.decision, Turn)
        ):
            make_move(change, seat, timeout_move(game, seat))
    for event in change.events:
        if isinstance(event, Believed):
            event.why = "timeout"


def stand_in_for_absent(change: Change) -> None:
    """Where there is no clock, a bot plays for whoever is waited for and stays away."""
    for player in _awaited_and_away(change.room):
        if is_long_away(change, player):
            _stand_in(change, player)


def _awaited_and_away(room: Room) -> list[Player]:
    if room.phase != "playing" or room.paused_at:
        return []
    awaited = map(room.player_at, room.game.waiting())
    return [p for p in awaited if p.phone and not p.stand_in and not room.is_online(p)]


def _stand_in(change: Change, player: Player) -> None:
    if not player.stand_in:
        player.stand_in = True
        change.events.append(StandIn(change.room.seats.index(player.id)))
