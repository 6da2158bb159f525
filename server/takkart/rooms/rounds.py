"""Rounds in a room: dealing, making and recording moves, and keeping the match's score."""

from takkart.engine.match import standing
from takkart.engine.moves import Move, not_none
from takkart.engine.notation import TIME_UP, write_move
from takkart.engine.options import ROUND_MINUTES, TARGET
from takkart.engine.records import FORMAT, Record, journal_head
from takkart.engine.shuffle import seed_hash
from takkart.refusal import Refusal
from takkart.rooms.change import Change
from takkart.rooms.events import MatchOver
from takkart.rooms.model import Player, Room
from takkart.rooms.seating import next_teams, take_seats

# Far beyond any real round. It bounds the journal, and keeps a record within its size limit.
MOST_MOVES = 15_000


def deal(change: Change) -> None:
    room, chance = change.room, change.venue.chance
    if room.phase == "playing":
        raise Refusal("game_in_progress")
    rules, teams = room.rules, next_teams(room)
    rules.check_deal(sum(map(len, teams)))

    if room.phase != "round_over":
        forget_match(room)
    take_seats(room, teams, chance)
    for player in room.players.values():
        player.secrets = []
    for phone in room.phones.values():
        phone.lifted = None
    seed = chance.randbytes(32).hex()
    table = rules.deal(seed, len(room.seats), not_none(room.dealer))
    room.set_table(table)
    room.phase, room.seed_hash = "playing", seed_hash(seed)
    room.round, room.moves = room.round + 1, 0
    minutes = ROUND_MINUTES.of(rules.options)
    room.round_ends = change.now + 60 * minutes if minutes else None
    change.events += table.take_events()
    change.journal += journal_head(
        Record(
            format=FORMAT,
            game=room.game,
            options=room.options,
            round=room.round,
            players=room.names,
            dealer=room.dealer,
            seed=seed,
            seed_hash=room.seed_hash,
            moves=[],
        )
    )
    next_step(change)


def forget_match(room: Room) -> None:
    room.totals, room.champions = {}, []
    for player in room.players.values():
        player.eliminated = False


def back_to_lobby(room: Room) -> None:
    forget_match(room)
    room.set_table(None)
    room.phase, room.seats, room.names, room.seed_hash = "lobby", [], [], None


def make_move(change: Change, seat: int, move: Move) -> None:
    table = change.room.table
    line = write_move(table, seat, move)
    closed = table.apply(seat, move, change.room.moves_of(seat))
    note_move(change, line, closed)
    if table.is_over:
        close_round(change)
    elif change.room.moves >= MOST_MOVES:
        call_time(change)


def call_time(change: Change, abandoned: bool = False) -> None:
    change.room.table.time_up()
    note_move(change, TIME_UP, closed=True)
    close_round(change, abandoned)


def note_move(change: Change, line: str, closed: bool) -> None:
    change.room.listed.clear()
    change.journal += line + "\n"
    change.moves += 1
    change.room.moves += 1
    change.events += change.room.table.take_events()
    if closed:
        next_step(change)


def next_step(change: Change) -> None:
    change.room.step += 1
    change.room.asked_at = change.now


def close_round(change: Change, abandoned: bool = False) -> None:
    room = change.room
    state, seated = room.table.state, room.seated()
    change.closes_round = room.round
    room.phase, room.round_ends = "round_over", None
    for player, points in zip(seated, state.points, strict=True):
        room.totals[player.id] += points
    # A bot may win a round for someone who has left, but no match goes on for them.
    rivals = seated if not TARGET.of(room.options) else [p for p in seated if not p.left] or seated
    totals = [room.totals[player.id] for player in rivals]
    champions, eliminated = standing(room.rules.options, totals, state.winners)
    for place in eliminated:
        rivals[place].eliminated = True
    if champions and not abandoned:
        close_match(change, [rivals[place] for place in champions])
    room.players = {who: player for who, player in room.players.items() if not player.left}


def crown_last_survivor(change: Change) -> None:
    """An elimination match is also won when the other survivors walk away."""
    room = change.room
    if room.phase == "round_over" and any(player.eliminated for player in room.players.values()):
        survivors = [player for player in room.contenders() if not player.eliminated]
        if len(survivors) < 2:
            close_match(change, survivors)


def close_match(change: Change, champions: list[Player]) -> None:
    change.room.phase = "match_over"
    change.room.champions = [player.id for player in champions]
    for player in champions:
        player.wins += 1
    change.events.append(MatchOver())


def abandon(change: Change) -> None:
    room = change.room
    if room.phase not in ("playing", "round_over"):
        raise Refusal("no_game")
    if room.phase == "playing":
        call_time(change, abandoned=True)
    close_match(change, [])
