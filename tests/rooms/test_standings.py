"""The standings as data: their periods, and their size."""

from random import Random

import msgspec

from takkart.engine.catalog import GAMES
from takkart.rooms.kept.standings import ALL_GAMES, MATCHES_KEPT, Result, Standings

HOUR, DAY = 3600, 24 * 3600
MIDNIGHT = 20_000 * DAY


def match(ended, game="classic", people=("p1", "p2")):
    return Result(game, ended, 1, 1, dict.fromkeys(people, 0), [people[0]], 0)


def played(standings, period, now, game=ALL_GAMES):
    count = standings.tally(period, game, now).matches
    assert len(standings.last_matches(period, game, now)) == count
    return count


def test_tonight_is_the_same_in_every_time_zone():
    for start in range(MIDNIGHT, MIDNIGHT + 7 * DAY, HOUR):
        standings = Standings()
        for ended in (start - DAY, start, start + 2 * HOUR, start + 7 * HOUR):
            standings.add(match(ended))
        assert played(standings, "tonight", start + 12 * HOUR) == 3
        assert played(standings, "tonight", start + 13 * HOUR) == 0
        assert standings.tally("year", ALL_GAMES, start + DAY).evenings == 2


def test_a_match_is_in_the_year_for_52_weeks_and_less_than_one_more():
    for ended in range(MIDNIGHT, MIDNIGHT + 7 * DAY, 5 * HOUR):
        standings = Standings()
        standings.add(match(ended, "flip"))
        assert played(standings, "year", ended + 364 * DAY) == 1
        assert played(standings, "year", ended + 364 * DAY, "classic") == 0
        assert played(standings, "year", ended + 371 * DAY) == 0
        assert played(standings, "all", ended + 9999 * DAY, "flip") == 1


def test_a_clock_that_was_years_ahead_once_erases_nothing():
    standings = Standings()
    for ended in (MIDNIGHT, MIDNIGHT + 3000 * DAY, MIDNIGHT + DAY):
        standings.add(match(ended))
    assert played(standings, "year", MIDNIGHT + DAY) == 3
    assert played(standings, "tonight", MIDNIGHT + DAY) == 1


def test_the_size_stops_growing_though_every_member_plays_every_game_every_week():
    rng, standings, sizes = Random(1), Standings(), []
    people = [f"p{n}" for n in range(1, 51)]
    for week in range(4 * 53):
        for game in GAMES:
            rng.shuffle(people)
            for first in range(0, 50, 10):
                standings.add(match(MIDNIGHT + week * 7 * DAY, game, people[first : first + 10]))
        sizes += [len(msgspec.msgpack.encode(standings))] if week % 53 == 52 else []
    assert len(standings.matches) == MATCHES_KEPT
    # What is left to grow is the last pairs who have never met, and the width of the numbers.
    assert sizes[-1] - sizes[-2] < 0.02 * sizes[-1] and sizes[-1] < 200_000
