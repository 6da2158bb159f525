"""The bodies of the routes that only kept tables have."""

from typing import Literal

from msgspec import Struct

from takkart.protocol.values import Avatar

Period = Literal["tonight", "year", "all"]


class Member(Struct):
    """A person who belongs to a kept table, whether or not they are there."""

    id: str
    name: str
    avatar: Avatar
    has_phone: bool
    """False once they have been removed, or taken off a shared phone."""


class MemberRecord(Member):
    """A member's matches in the period."""

    played: int
    won: int
    beats: dict[str, int]
    """By id: in how many matches of all time they won, and that member played and did not."""


class MatchPlayer(Struct):
    """A member who was dealt into a match."""

    id: str
    name: str
    score: int
    won: bool


class PastMatch(Struct):
    """A match that counts."""

    number: int
    """From 1."""
    game: str
    ended: int
    """In seconds since 1970."""
    rounds: int
    last_round: int
    """The `table.round` that ended it."""
    players: list[MatchPlayer]
    others: int
    """How many bots played, and people who are members no more."""


class TableStandings(Struct):
    """Who is ahead at a kept table."""

    players: list[MemberRecord]
    """Most wins first, and then fewest matches."""
    spectators: list[Member]
    """The members who only watch, such as a TV."""
    matches: list[PastMatch]
    """Those of the table's last 100 that are in the period, newest first."""
    played: int
    """All the matches in the period."""
    evenings: int
    """How many evenings they were played on."""
    games: list[str]
    """Every game that has been played at the table."""


class KeptTicket(Struct):
    """A seat at a kept table, as the browser's cookie remembers it."""

    code: str
    player: str
    token: str
    title: str
    watch: bool


class KeptTickets(Struct):
    """The kept tables that this browser belongs to."""

    tables: list[KeptTicket]
