"""Compares what the players were told with what the servers recorded."""

import json
import re
from collections.abc import Iterator

from bench.chaos.players import Player
from takkart.engine.notation import Line, parse_line
from takkart.engine.records import read_record
from takkart.engine.replay import outcome_of

_CARD = re.compile(r"\b(red|yellow|green|blue|wild|hearts|spades|clubs|diamonds)-\w")


def audit_table(players: list[Player]) -> Iterator[str]:
    endings = {n: ending for player in players for n, ending in player.endings.items()}
    lines = {}
    for number, (text, table) in endings.items():
        record = read_record(text)
        lines[number] = [line for line in map(parse_line, record.moves) if line]
        outcome = outcome_of(record)
        shown = [sorted(face.rstrip("*") for face in s.get("hand", ())) for s in table["seats"]]
        if outcome.refused or outcome.turn is not None:
            yield f"round {number} does not replay to an end: {outcome.refused}"
        elif (outcome.winners, list(map(sorted, outcome.hands))) != (table["winners"], shown):
            yield f"round {number} replays to another end than the one that was shown"
    for player in players:
        states = [f for client in player.clients for f in client.frames if f["type"] == "state"]
        dealt_in = {(s["table"]["round"], s["me"]["seat"]) for s in states if s["table"]}
        for number, seat in dealt_in | player.acknowledged.keys():
            recorded = [line for line in lines.get(number, ()) if line.seat == seat]
            if problem := compare(player.acknowledged[number, seat], recorded):
                yield f"round {number}, seat {seat}: {problem}"
        versions = [state["v"] for state in states]
        if versions != sorted(versions):
            yield f"{player.ticket['player']} saw the version go down"


def compare(acknowledged: list[dict], recorded: list[Line]) -> str | None:
    """A seat's record must be its acknowledged moves, in order, and nothing else.

    The one exception is `believe`, which the server says for whoever lets a claim go by.
    """
    waiting = acknowledged[::-1]
    for line in recorded:
        if waiting and _is_written_as(waiting[-1], line):
            waiting.pop()
        elif line.do != "believe":
            return f"the record has {line}, where {waiting[-1:] or 'nothing'} was acknowledged"
    return f"{waiting[-1]} was acknowledged, and is not in the record" if waiting else None


def _is_written_as(move: dict, line: Line) -> bool:
    faces = line.face.rstrip("*").split("/") if line.face else [None]
    fields = ("do", "color", "claim", "target")
    return move["face"] in faces and all(move.get(f) == getattr(line, f) for f in fields)


def audit_log(log: str, players: list[Player], keys: list[str]) -> Iterator[str]:
    records = [read_record(text) for player in players for text, _ in player.endings.values()]
    secrets = [*(player.ticket["token"] for player in players), *(r.seed for r in records)]
    secrets += keys
    for line in log.splitlines():
        if _CARD.search(line) or any(secret in line for secret in secrets):
            yield "a token, a key, a card or a seed is in a log"
        elif "Traceback" in line or (line.startswith("{") and _is_unexpected(json.loads(line))):
            yield f"logged: {line}"


def _is_unexpected(entry: dict) -> bool:
    # A server that gets SIGTERM while Redis is silent is meant to stop waiting, and says so.
    return entry["level"] == "error" and "graceful shutdown exceeded" not in entry["message"]
