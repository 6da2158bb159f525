"""What follows from any change to a room, whatever made it."""

from takkart.rooms import (
    deadlines,
    history,
    hosts,
    keeping,
    members,
    pace,
    presence,
    rivals,
    roster,
    rounds,
    seat_requests,
    shared_phone,
)
from takkart.rooms.change import Change


def draw_consequences(change: Change) -> None:
    """Runs before every save. It leaves a room that nothing has happened to as it is."""
    room = change.room
    if room.kept:
        members.update_places(change)  # Somebody who has gone home is no longer in the match.
    rounds.end_match_if_one_survives(change)
    keeping.count_finished_match(change)
    members.update_places(change)
    seat_requests.end_outdated(change)
    roster.put_away_absent(room)
    keeping.notice_deserted_match(change)
    deadlines.stop_or_restart_clocks(change)
    presence.renew_leases(change)
    rivals.react(change)
    pace.wait_for_moments(change)

    seats_by_phone = room.seats_by_phone()
    shared_phone.lower_curtains(change, seats_by_phone)
    shared_phone.keep_private_events(change)
    limit = deadlines.time_limit(room, seats_by_phone)
    if not limit:
        deadlines.stand_in_for_absent(change)
    hosts.choose_owner_and_host(change)
    deadlines.mark_overdue(change, limit)
    room.next_deadline = deadlines.next_deadline(room, limit)
    history.record(change)
