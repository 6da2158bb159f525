"""A kept table's standings: counts that each finished match adds to, and the last matches.

They hold ids and no names. Their size depends on the number of members, and not on the years.
Any other room only lists its last matches, so that they count if it is kept.
"""

from collections import Counter
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from takkart.protocol.standings import Period
from takkart.rooms.state import roster
from takkart.rooms.state.model import Room

MATCHES_KEPT = 100
"""Matches that a kept table lists. Older ones still count."""
LATEST_KEPT = 20
"""So many matches wait in a small part, so that the end of a match seldom saves the large one."""
WEEKS_KEPT = 53
WEEK_SECONDS = 7 * 24 * 3600
# An evening is told by the breaks between matches, so it needs no time zone and has no midnight.
EVENING_BREAK_SECONDS = 6 * 3600
LONGEST_EVENING_SECONDS = 24 * 3600
ALL_GAMES = ""
MIN_PEOPLE = 2


class Result(Struct, array_like=True):
    game: str
    ended: int
    last_round: int
    rounds: int
    scores: dict[str, int]
    """Of each member who was dealt in."""
    winners: list[str]
    """Empty if a bot won."""
    others: int
    """Bots, and people who are members no more."""
    number: int = 0
    """`Standings.add` sets this and the rest."""
    evening: int = 0
    week: int = 0


class Tally(Struct, array_like=True):
    matches: int = 0
    evenings: int = 0
    last_evening: int = 0
    played: dict[str, int] = {}
    won: dict[str, int] = {}


Tallies = dict[str, Tally]
"""By game, and for `ALL_GAMES`."""


class Standings(Struct):
    evening: int = 0
    evening_began: int = 0
    tonight: Tallies = {}
    weeks: dict[int, Tallies] = {}
    all_time: Tallies = {}
    beats: dict[str, dict[str, dict[str, int]]] = {}
    """By game, winner and loser."""
    matches: list[Result] = []
    """Oldest first."""

    def add(self, match: Result) -> None:
        if not self._is_evening(match.ended):
            self.evening, self.evening_began, self.tonight = self.evening + 1, match.ended, {}
        match.number = self.all_time.get(ALL_GAMES, Tally()).matches + 1
        match.evening, match.week = self.evening, self.evening_began // WEEK_SECONDS
        for tallies in (self.tonight, self.weeks.setdefault(match.week, {}), self.all_time):
            for game in (ALL_GAMES, match.game):
                _count(tallies.setdefault(game, Tally()), match)
        for winner in match.winners:
            losers = (who for who in match.scores if who not in match.winners)
            _add_one(self.beats.setdefault(match.game, {}).setdefault(winner, {}), losers)
        # By their number and not their age, so that a clock that was wrong once costs one week.
        self.weeks = dict(list(self.weeks.items())[-WEEKS_KEPT:])
        self.matches = [*self.matches, match][-MATCHES_KEPT:]

    def forget(self, member: str) -> None:
        """The others keep what they played and won."""
        for tallies in (self.tonight, self.all_time, *self.weeks.values()):
            for tally in tallies.values():
                tally.played.pop(member, None)
                tally.won.pop(member, None)
        for by_winner in self.beats.values():
            by_winner.pop(member, None)
            for losers in by_winner.values():
                losers.pop(member, None)
        for match in self.matches:
            match.others += match.scores.pop(member, None) is not None
            match.winners = [winner for winner in match.winners if winner != member]

    def has_played(self, member: str) -> bool:
        return member in self.all_time.get(ALL_GAMES, Tally()).played

    def tally(self, period: Period, game: str, now: float) -> Tally:
        if period == "year":
            spans = [tallies for week, tallies in self.weeks.items() if _is_in_year(week, now)]
        elif period == "tonight":
            spans = [self.tonight] if self._is_evening(now) else []
        else:
            spans = [self.all_time]
        parts = [tallies[game] for tallies in spans if game in tallies]
        return Tally(
            matches=sum(part.matches for part in parts),
            evenings=sum(part.evenings for part in parts),
            played=_total(part.played for part in parts),
            won=_total(part.won for part in parts),
        )

    def beaten_by(self, member: str, game: str) -> dict[str, int]:
        games = (by_winner for name, by_winner in self.beats.items() if game in (ALL_GAMES, name))
        return _total(by_winner.get(member, {}) for by_winner in games)

    def last_matches(self, period: Period, game: str, now: float) -> list[Result]:
        """Newest first."""
        matches = [match for match in reversed(self.matches) if game in (ALL_GAMES, match.game)]
        if period == "tonight":
            return [m for m in matches if m.evening == self.evening and self._is_evening(now)]
        return [match for match in matches if period == "all" or _is_in_year(match.week, now)]

    def _is_evening(self, now: float) -> bool:
        """Whether the evening of the last match goes on."""
        return (
            bool(self.matches)
            and abs(now - self.matches[-1].ended) < EVENING_BREAK_SECONDS
            and now - self.evening_began < LONGEST_EVENING_SECONDS
        )


_decode = msgspec.msgpack.Decoder(Standings).decode
_decode_matches = msgspec.msgpack.Decoder(list[Result]).decode


def standings_of(room: Room) -> Standings:
    """A copy of its own for each caller."""
    standings = _decode(room.part("standings")) if "standings" in room.digests else Standings()
    for match in _latest(room):
        standings.add(match)
    return standings


def _latest(room: Room) -> list[Result]:
    return _decode_matches(room.part("latest")) if "latest" in room.digests else []


def set_standings(room: Room, standings: Standings) -> None:
    room.set_part("standings", standings)
    room.set_part("latest", [])


def count_match(room: Room, now: float) -> None:
    """It is saved with the move that ended the match, so no crash can lose it or count it twice."""
    people = [person.id for person in roster.members(room) if person.id in room.match.totals]
    if room.match.champions and len(people) >= MIN_PEOPLE:
        match = Result(
            game=room.game_id,
            ended=int(now),
            last_round=room.match.round,
            rounds=room.match.round - room.match.earlier_rounds,
            scores={who: room.match.totals[who] for who in people},
            winners=[who for who in room.match.champions if who in people],
            others=sum(who not in people for who in room.match.seats),
        )
        add_match(room, match)


def add_match(room: Room, match: Result) -> None:
    latest = [*_latest(room), match][-MATCHES_KEPT:]
    room.set_part("latest", latest)
    if room.kept:
        room.kept.revision += 1
        if len(latest) >= LATEST_KEPT:
            set_standings(room, standings_of(room))


def _count(tally: Tally, match: Result) -> None:
    tally.matches += 1
    tally.evenings += tally.last_evening != match.evening
    tally.last_evening = match.evening
    _add_one(tally.played, match.scores)
    _add_one(tally.won, match.winners)


def _add_one(counts: dict[str, int], members: Iterable[str]) -> None:
    for member in members:
        counts[member] = counts.get(member, 0) + 1


def _total(counts: Iterable[dict[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for count in counts:
        total.update(count)
    return dict(total)


def _is_in_year(week: int, now: float) -> bool:
    return week > now // WEEK_SECONDS - WEEKS_KEPT
