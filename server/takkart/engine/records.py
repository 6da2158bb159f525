"""A round as one JSON file: reading it, and setting up the round for its first move."""

import json
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from takkart.engine.cards import SIDES, Side
from takkart.engine.catalog import Rules
from takkart.engine.games.classic import Classic
from takkart.engine.notation import TIME_UP, Line, parse_line
from takkart.engine.shuffle import seed_hash
from takkart.refusal import Refusal

FORMAT = 1
MAX_BYTES = 1_000_000
"""Bytes in a record's file."""
# A position can hold hands that no deal leads to, in which every move is expensive.
MAX_COMPOSED_CARDS = 250
"""Cards in a composed position."""
MAX_COMPOSED_MOVES = 5_000
"""Moves in a record that starts from a composed position."""
ABANDONED = "abandoned"
"""A journal's last line, which its record has as a field."""

Seed = Annotated[str, Meta(pattern=r"^[0-9a-fA-F]{64}\Z")]


class BadRecord(Exception):
    """Not a record. The message names the cause."""


class Position(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A composed start, which holds exactly the cards that it names.

    Card names are separated by spaces, and piles list the top card first. The top card's effect is
    spent.
    """

    hands: list[str]
    discard: str
    draw: str = ""
    turn: int = 0
    """0 by default."""
    direction: Literal[1, -1] = 1
    """1 by default."""
    color: str | None = None
    """The top card's by default. If it has none, the player on turn names one first."""
    side: Side = "light"
    """`light` by default."""


class Record(Struct, kw_only=True, omit_defaults=True):
    """One round: a seed or a composed position, and the moves."""

    format: int
    game: str
    options: dict[str, Any] | None = None
    round: int | None = None
    players: list[str] | None = None
    dealer: int | None = None
    seed: Seed | None = None
    seed_hash: Seed | None = None
    position: Position | None = None
    moves: list[str]
    abandoned: bool = False
    """The host ended the game, so the last move, `timeup`, gives nobody a win or a point."""


def read_record(data: bytes) -> Record:
    if len(data) > MAX_BYTES:
        raise BadRecord("it is larger than 1 MB")
    try:
        # `json` finds the encoding by itself, with or without a byte-order mark.
        document = json.loads(data)
        if isinstance(document, dict) and document.get("format", FORMAT) != FORMAT:
            found = ascii(document["format"])[:20]
            raise BadRecord(f"its format is {found}, and this version reads format {FORMAT}")
    except json.JSONDecodeError as error:
        raise BadRecord(
            f"it is not JSON: {error}" if error.doc.strip() else "it is empty"
        ) from None
    except UnicodeDecodeError:
        raise BadRecord("it is not text in UTF-8 or UTF-16") from None
    except (RecursionError, ValueError):
        raise BadRecord("it is nested too deeply, or holds too long a number") from None
    try:
        return msgspec.convert(document, Record)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadRecord(str(error)) from None


def journal_head(record: Record) -> str:
    """A round in play is stored as its record without moves, and then one move a line."""
    return msgspec.json.encode(record).decode() + "\n"


def read_journal(journal: str) -> Record:
    head, *moves = journal.rstrip("\n").split("\n")
    try:
        record = msgspec.json.decode(head, type=Record)
    except msgspec.DecodeError as error:
        raise BadRecord(str(error)) from None
    record.abandoned = moves[-1:] == [ABANDONED]
    record.moves = [*moves[:-1], TIME_UP] if record.abandoned else moves
    return record


def set_up(record: Record) -> Classic:
    """The round before its first move."""
    if record.seed_hash and record.seed_hash.lower() != seed_hash((record.seed or "").lower()):
        raise BadRecord("its seed does not match its hash")
    try:
        rules = Rules(record.game, record.options or {})
        if record.position:
            return compose(rules, record.position, record.seed or "")
        if record.seed is None or record.players is None or record.dealer is None:
            raise BadRecord("it needs a position, or else a seed, players and a dealer")
        if record.dealer not in range(len(record.players)):
            raise BadRecord("its dealer is not one of its players")
        return rules.deal(record.seed, len(record.players), record.dealer)
    except Refusal as refusal:
        raise BadRecord(str(refusal)) from None


def compose(rules: Rules, position: Position, seed: str = "") -> Classic:
    rules.check_players(len(position.hands))
    game = rules.empty_round(seed, SIDES.index(position.side))
    state = game.state

    def cards(names: str) -> list[int]:
        first = len(state.deck)
        state.deck += names.split()
        if len(state.deck) > MAX_COMPOSED_CARDS:
            raise BadRecord(f"its position holds more than {MAX_COMPOSED_CARDS} cards")
        for name in state.deck[first:]:
            if not game.has_card(name):
                raise BadRecord(f"{name[:40]!r} is not a card of {game.id}")
        return list(range(first, len(state.deck)))

    state.hands = [cards(hand) for hand in position.hands]
    state.discard, state.pile = cards(position.discard)[::-1], cards(position.draw)[::-1]
    if not state.discard or not all(state.hands):
        raise BadRecord("every hand and the discard pile need a card")
    if state.side and "/" not in state.deck[0]:
        raise BadRecord(f"{game.id} has no dark side")
    if position.color is not None and position.color not in game.colors():
        raise BadRecord(f"its color must be one of {', '.join(game.colors())}")
    if position.turn not in range(len(state.hands)):
        raise BadRecord("its turn is not one of its seats")
    game.read_faces()
    top = game.faces[state.discard[-1]]
    state.top, state.color = top.name, position.color or top.color
    state.direction = position.direction
    game.give_first_turn(position.turn)
    return game


def read_lines(record: Record, players: int) -> list[Line | None]:
    if record.position and len(record.moves) > MAX_COMPOSED_MOVES:
        raise BadRecord(f"it has more than {MAX_COMPOSED_MOVES} moves from a composed position")
    lines = []
    for index, text in enumerate(record.moves):
        try:
            line = parse_line(text)
            if line and line.seat >= players:
                raise ValueError(f"there is no seat {line.seat}")
        except ValueError as error:
            raise BadRecord(f"move {index}, {text[:60]!r}, is damaged: {error}") from None
        lines.append(line)
    return lines
