"""What players are shown of a room. Like the engine's views, each starts empty and is added to."""

from takkart.engine.options import TURN_SECONDS
from takkart.engine.views import TableView
from takkart.protocol.bodies import AwayPlayer, RoomSummary
from takkart.protocol.frames import ListedMove, MeView, PlayerView, RoomView
from takkart.rooms.avatars import taken_avatars
from takkart.rooms.deadlines import time_limit, turn_seconds
from takkart.rooms.members import reclaimable
from takkart.rooms.model import Room
from takkart.rooms.shared_phone import curtain_seat, has_curtain, needs_no_hand, shown_seat


def summary(room: Room) -> RoomSummary:
    return RoomSummary(
        room.code,
        room.game_id,
        room.phase,
        len(room.active_players()),
        room.locked,
        [AwayPlayer(player.id, player.name, player.avatar) for player in reclaimable(room)],
        taken_avatars(room),
    )


def room_view(room: Room, seats_by_phone: dict[str, list[int]], rounds_kept: int) -> RoomView:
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
        )
        for p in room.players.values()
    ]
    playing = room.phase == "playing"
    phones = seats_by_phone if playing else {p.phone for p in room.active_players()} - {None}
    last_finished = room.round - playing
    return RoomView(
        room.code,
        room.phase,
        room.host,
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
        list(range(max(last_finished - rounds_kept, 0) + 1, last_finished + 1)),
        room.champions,
    )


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


def add_scores_and_clocks(
    table: TableView, room: Room, seats_by_phone: dict[str, list[int]], now: float
) -> None:
    """Fill in what the engine does not know."""
    table.round, table.step = room.round, room.step
    for seat_view, who in zip(table.seats, room.seats, strict=True):
        seat_view.score = room.totals[who]
    if limit := time_limit(room, seats_by_phone):
        table.ms_left, table.ms_total = _ms(room.asked_at + limit - now), 1000 * limit
    if room.round_ends is not None and not room.paused_at:
        table.round_ms_left = _ms(room.round_ends - now)


def _ms(seconds: float) -> int:
    return max(0, round(1000 * seconds))
