"""Counts a table's matches from its rounds' records, and compares that with its standings."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from takkart.engine.records import Record
from takkart.engine.replay import outcome_of


class Counted(NamedTuple):
    last_round: int
    people: frozenset[str]
    winners: frozenset[str]


def count_matches(records: Iterable[Record], people: set[str]) -> Iterator[Counted]:
    """By name. The tables score for the round's winner, and have no round clock."""
    totals: Counter[str] = Counter()
    for record in records:
        outcome, target = outcome_of(record), record.options.get("target")
        totals.update(dict(zip(record.players, outcome.points, strict=True)))
        best = max(totals.values())
        if not outcome.winners:  # The owner has ended the match.
            totals.clear()
        elif not target or best >= target:
            leaders = [name for name in totals if totals[name] == best]
            winners = leaders if target else [record.players[seat] for seat in outcome.winners]
            if len(dealt_in := frozenset(people & totals.keys())) > 1:
                yield Counted(record.round, dealt_in, dealt_in.intersection(winners))
            totals.clear()


def audit_standings(standings: dict, counted: list[Counted]) -> Iterator[str]:
    if standings["played"] != len(counted):
        yield f"{standings['played']} matches are in the standings, and {len(counted)} were played"
    for player in standings["players"]:
        name = player["name"]
        played = sum(name in match.people for match in counted)
        won = sum(name in match.winners for match in counted)
        if (player["played"], player["won"]) != (played, won):
            yield f"{name} won {won} of {played}, and the standings say {player}"
    listed = [
        Counted(
            match["last_round"],
            frozenset(player["name"] for player in match["players"]),
            frozenset(player["name"] for player in match["players"] if player["won"]),
        )
        for match in reversed(standings["matches"])
    ]
    if listed != counted[-100:]:
        yield "the list of the last matches is not what was played"
