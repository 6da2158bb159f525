"""Rounds in a room: dealing, making and recording moves, and keeping the match's score."""

from random import Random

from takkart.engine.chance import seed_hash
from takkart.engine.events import Event
from takkart.engine.match import newcomer_total, standing
from takkart.engine.moves import Move
from takkart.engine.notation import TIME_UP, write_move
from takkart.engine.options import ROUND_MINUTES, SHUFFLE_SEATS
from takkart.engine.records import FORMAT, Record, journal_head
from takkart.refusal import Refusal
from takkart.rooms.change import Change
from takkart.rooms.room import Player, Room

# Far beyond any real round. It bounds the journal, and keeps a record within its size limit.
MOST_MOVES = 15_000


def deal(change: Change) -> None:
    room, chance = change.room, change.venue.chance
    if room.phase == "playing":
        raise Refusal("game_in_progress")
    new_match = room.phase != "round_over"
    players = [player for player in room.contenders() if new_match or not player.eliminated]
    rules = room.rules
    rules.check_deal(len(players))

    if new_match:
        forget_match(room)
    if SHUFFLE_SEATS.of(rules.options):
        players = reseated(room, players, chance)
    take_seats(room, players)
    dealer = chance.randrange(len(players)) if room.dealer is None else room.dealer + 1
    room.dealer = dealer % len(players)
    seed = chance.randbytes(32).hex()
    table = rules.deal(seed, len(players), room.dealer)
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


def reseated(room: Room, players: list[Player], chance: Random) -> list[Player]:
    """A new order, in which the partners of a match that is under way stay partners."""
    if room.phase != "round_over" or {player.id for player in players} != set(room.seats):
        return chance.sample(players, len(players))
    teams = sorted({tuple(sorted(room.table.team(seat))) for seat in range(len(players))})
    mixed = [chance.sample(team, len(team)) for team in chance.sample(teams, len(teams))]
    return [room.players[room.seats[seat]] for row in zip(*mixed, strict=True) for seat in row]


def forget_match(room: Room) -> None:
    room.totals, room.champions = {}, []
    for player in room.players.values():
        player.eliminated = False


def take_seats(room: Room, players: list[Player]) -> None:
    so_far = [room.totals[player.id] for player in players if player.id in room.totals]
    for player in players:
        room.totals.setdefault(player.id, newcomer_total(room.rules.options, so_far))
        player.secrets = []
    room.totals = {who: total for who, total in room.totals.items() if who in room.players}
    room.seats = [player.id for player in players]
    room.names = [player.name for player in players]
    for phone in room.phones.values():
        phone.lifted = None


def back_to_lobby(room: Room) -> None:
    forget_match(room)
    room.set_table(None)
    room.phase, room.seats, room.names, room.seed_hash = "lobby", [], [], None


def make_move(change: Change, seat: int, move: Move) -> None:
    table = change.room.table
    line = write_move(table, seat, move)
    closed = table.apply(seat, move)
    note_move(change, line, closed)
    if change.room.moves >= MOST_MOVES and not table.is_over:
        call_time(change)


def call_time(change: Change) -> None:
    change.room.table.time_up()
    note_move(change, TIME_UP, closed=True)


def note_move(change: Change, line: str, closed: bool) -> None:
    table = change.room.table
    change.journal += line + "\n"
    change.moves += 1
    change.room.moves += 1
    change.events += table.take_events()
    if closed:
        next_step(change)
    if table.is_over:
        close_round(change)


def next_step(change: Change) -> None:
    change.room.step += 1
    change.room.asked_at = change.now


def close_round(change: Change) -> None:
    room = change.room
    state, seated = room.table.state, room.seated()
    change.closes_round = room.round
    room.phase, room.round_ends = "round_over", None
    for player, points in zip(seated, state.points, strict=True):
        room.totals[player.id] += points
    totals = [room.totals[player.id] for player in seated]
    champions, eliminated = standing(room.rules.options, totals, state.winners)
    for seat in eliminated:
        seated[seat].eliminated = True
    if champions:
        close_match(change, [seated[seat] for seat in champions])
    room.players = {who: player for who, player in room.players.items() if not player.left}


def close_match(change: Change, champions: list[Player]) -> None:
    change.room.phase = "match_over"
    change.room.champions = [player.id for player in champions]
    for player in champions:
        player.wins += 1
    change.events.append(Event("match_over"))


def abandon(change: Change) -> None:
    room = change.room
    if room.phase not in ("playing", "round_over"):
        raise Refusal("no_game")
    if room.phase == "playing":
        call_time(change)
    if room.phase == "round_over":
        close_match(change, [])
