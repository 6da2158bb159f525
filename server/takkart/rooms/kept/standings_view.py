"""A kept table's standings, as its members are shown them."""

from takkart.protocol.standings import (
    MatchPlayer,
    Member,
    MemberRecord,
    PastMatch,
    Period,
    TableStandings,
)
from takkart.rooms.kept.standings import ALL_GAMES, Result, Standings, standings_of
from takkart.rooms.state import roster
from takkart.rooms.state.model import Room


def standings_view(
    room: Room, period: Period, games: list[str], now: float
) -> list[TableStandings]:
    """One for each of the games, of which one may be `ALL_GAMES`."""
    standings = standings_of(room)
    return [_of_game(room, standings, period, game, now) for game in games]


def _of_game(
    room: Room, standings: Standings, period: Period, game: str, now: float
) -> TableStandings:
    people, tally = roster.members(room), standings.tally(period, game, now)
    phones = roster.phones(room)
    players, spectators = [], []
    for person in people:
        member = person.id, person.name, person.avatar, person.phone in phones
        if person.watch and not (person.absent or standings.has_played(person.id)):
            spectators.append(Member(*member))
        else:
            played, won = tally.played.get(person.id, 0), tally.won.get(person.id, 0)
            players.append(MemberRecord(*member, played, won, standings.beaten_by(person.id, game)))
    players.sort(key=lambda record: (-record.won, not record.played, record.played))
    names = {person.id: person.name for person in people}
    return TableStandings(
        players,
        spectators,
        [_past_match(match, names) for match in standings.last_matches(period, game, now)],
        tally.matches,
        tally.evenings,
        [played for played in standings.all_time if played != ALL_GAMES],
    )


def _past_match(match: Result, names: dict[str, str]) -> PastMatch:
    players = [
        MatchPlayer(who, names[who], score, who in match.winners)
        for who, score in match.scores.items()
    ]
    when = match.ended, match.rounds, match.last_round
    return PastMatch(match.number, match.game, *when, players, match.others)
