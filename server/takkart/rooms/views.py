"""What players are shown of a room. Like the engine's views, each starts empty and is added to."""

from collections.abc import Iterable

from msgspec.structs import replace

from takkart.engine.options import TURN_SECONDS
from takkart.engine.views import TableView
from takkart.protocol.bodies import AwayPlayer, RoomSummary
from takkart.protocol.frames import ListedMove, MeView, PlayerView, RoomView
from takkart.rooms import roles, seat_requests
from takkart.rooms.avatars import taken_avatars
from takkart.rooms.deadlines import time_limit, turn_seconds
from takkart.rooms.members import count_places_taken
from takkart.rooms.model import Player, Room
from takkart.rooms.saved import write_room
from takkart.rooms.seating import lineup
from takkart.rooms.shared_phone import curtain_seat, has_curtain, needs_no_hand, shown_seat

# Each change to the room sends its list of players to every phone.
MAX_AWAY_SPECTATORS_LISTED = 10


def summary(room: Room, now: float) -> RoomSummary:
    away = seat_requests.reclaimable(room)
    offered = [player for player in away if roles.somebody_may_give_seat(room, player.id)]
    return RoomSummary(
        room.code,
        room.game_id,
        room.phase,
        count_places_taken(room, now),
        room.locked,
        [AwayPlayer(player.id, player.name, player.avatar) for player in offered],
        taken_avatars(room),
        len(offered) < len(away),
    )


def room_view(room: Room, rounds_kept: int) -> RoomView:
    seat_of = {who: seat for seat, who in enumerate(room.seat_order())}
    players = [
        PlayerView(
            p.id,
            p.name,
            p.avatar,
            seat_of.get(p.id),
            p.bot,
            room.is_online(p),
            p.wins,
            p.watch,
            None if p.phone == p.id else p.phone,
            p.stand_in,
            p.left,
            p.eliminated,
            p.wants,
            seat_requests.word_of(room, p) if p.wants else None,
            p.absent,
        )
        for p in _listed_players(room)
    ]
    playing = room.phase == "playing"
    phones = set(room.seated_phones()) if playing else room.player_phones()
    last_finished, kept = room.round - playing, room.kept
    oldest = max(last_finished - rounds_kept + 1, 1, kept.oldest_round if kept else 0)
    return RoomView(
        room.code,
        room.phase,
        room.host,
        room.owner,
        room.game_id,
        room.options,
        {**room.rules.options, TURN_SECONDS.name: turn_seconds(room, len(phones))},
        room.locked,
        room.chat,
        players,
        room.seats,
        room.names,
        room.avatars,
        room.seed_hash,
        list(range(oldest, last_finished + 1)),
        room.champions,
        room.paused,
        room.overdue,
        [] if playing else lineup(room),
        room.earlier_rounds,
        sum(exit.reason == "removed" for exit in room.exits),
        title=kept.title if kept else None,
        revision=kept.revision if kept else 0,
    )


def room_view_key(room: Room) -> bytes:
    """Rooms with the same key have the same `room_view`, which takes far longer to make.

    The key is the whole room, less the fields that a move changes and that the view does not show.
    """
    rest = replace(
        room,
        state=None,
        step=0,
        move_count=0,
        history=None,
        asked_at=0,
        moments_end=0,
        next_deadline=None,
        phones=[(phone.process, phone.request) for phone in room.phones.values()],
    )
    return write_room(rest)


def _listed_players(room: Room) -> Iterable[Player]:
    if len(room.players) <= MAX_AWAY_SPECTATORS_LISTED:
        return room.players.values()
    named = {room.owner, *room.player_phones(), *room.seats}
    named |= {player.wants for player in room.players.values()}
    away = [
        p
        for p in room.players.values()
        if p.watch and not (p.wants or p.id in named or room.is_online(p))
    ]
    away.sort(key=lambda player: player.absent)
    unlisted = {player.id for player in away[:-MAX_AWAY_SPECTATORS_LISTED]}
    return [player for player in room.players.values() if player.id not in unlisted]


def me_view(room: Room, phone_id: str, seats: list[int]) -> MeView:
    """`seats` are the phone's."""
    phone = room.phones[phone_id]
    seat = shown_seat(phone, seats)
    if room.state and seat is not None:
        # A `Choice` is encoded just as a `ListedMove` with no seat is.
        hand, moves = room.game.hand_view(seat), room.moves_of(seat)
        me = MeView(phone_id, seat, None, hand, moves)  # type: ignore[arg-type]
    else:
        me = MeView(phone_id, seat, None, [], ())
    if has_curtain(phone, seats):
        me.seats, me.curtain = seats, curtain_seat(room, phone, seats)
        if room.state:
            private = [move for move in me.moves if not needs_no_hand(room, seat or 0, move.do)]
            me.moves = private + _moves_without_a_hand(room, seats)
    return me


def _moves_without_a_hand(room: Room, seats: list[int]) -> list[ListedMove]:
    return [
        ListedMove(choice.do, target=choice.target, seat=seat)
        for seat in seats
        for choice in room.moves_of(seat)
        if needs_no_hand(room, seat, choice.do)
    ]


def add_scores_and_clocks(table: TableView, room: Room, now: float) -> None:
    """Fill in what the engine does not know."""
    table.round, table.step = room.round, room.step
    for seat_view, who in zip(table.seats, room.seats, strict=True):
        seat_view.score = room.totals[who]
    if limit := time_limit(room):
        table.ms_left, table.ms_total = _ms(room.asked_at + limit - now), 1000 * limit
    if room.round_ends is not None and not room.stopped_at:
        table.round_ms_left = _ms(room.round_ends - now)


def _ms(seconds: float) -> int:
    return max(0, round(1000 * seconds))
