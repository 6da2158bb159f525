"""A recorded round, told in words."""

from collections.abc import Iterator

from msgspec.structs import asdict

from takkart.cli.common.terminal import plain
from takkart.engine.events import Claimed, GameEvent, Stood
from takkart.engine.house_rules import RULE_ERRORS
from takkart.engine.records import Record
from takkart.engine.replay import Refused, Replay

SENTENCES = {
    "dealt": "{seat} deals and turns up {face}.",
    "played": "{seat} plays {face}{naming}.",
    "jumped_in": "{seat} jumps in.",
    "drew": "{seat} draws {count}{why}{face_up}.",
    "passed": "{seat} passes.",
    "skipped": "{seat} is skipped.",
    "again": "{seat} goes again.",
    "deflected": "{seat} turns the debt away.",
    "rule": "The house rule {option} acts for {seat}.",
    "uno": "{seat} calls UNO.",
    "believed": "{seat} believes it.",
    "offered": "{seat} offers a card.",
    "out": "{seat} has too many cards and is out.",
    "reversed": "The direction turns.",
    "rotated": "All hands move on one seat.",
    "owes": "{seat} owes {debt}.",
    "color": "{seat} names {color}.",
    "challenged": "{seat} challenges {target}, {verdict}{real_face}.",
    "shown": "The colour was {color}, and {target} held {cards}.",
    "took_back": "{seat} takes {face} back.",
    "caught": "{seat} catches {target} without a call.",
    "swapped": "{seat} swaps hands with {target}.",
    "gave": "{seat} gives {target} a card.",
    "gift": "It is {face}.",
    "flipped": "The table turns {side}, with {face} on top.",
    "claimed": "{seat} lays a card face down and claims {face}{naming}.",
    "stood": "The claim stands.",
    "discarded": "{seat} also discards {cards}.",
    "reshuffled": "The discards become a new pile of {count}.",
    "round_over": "The round is over{why}.",
}

REASONS = {
    "penalty": " as a penalty",
    "last_left": ": only one player is left",
    "blocked": ": nobody can draw",
    "timeup": ": the time is up",
    "ended": ": the host has ended the game",
}

REFUSALS = {
    "not_your_turn": "it is not that player's turn",
    "round_over": "the round is over",
    "card_not_held": "that player holds no such card",
    "no_match": "the card does not match",
    "only_drawn_card": "only the card just drawn may be played",
    "cards_owed": "cards are owed, and that card does not answer the debt",
    "must_play": "a playable card must be played",
    "illegal_move": "the rules do not allow it at this point",
    **RULE_ERRORS,
}


def narrate(replay: Replay) -> Iterator[str]:
    """The lines of the story. Moves are numbered from 0, as in a refusal."""
    names = names_at(replay)
    yield from heading(replay.record)
    yield ""
    yield from hands(replay, names)
    yield ""
    lies = []
    for index, events in enumerate(replay.run(), start=-1):
        told = [sentence(event, names) for event in events]
        real = replay.lie_in(events)
        for event in events if real else ():
            if isinstance(event, Claimed):
                told.append(f"It is a lie: the card is {real}.")
            elif isinstance(event, Stood):
                liar = names[event.seat]
                lies.append(f"  Move {index}: {liar} passed off {real} as {event.face}.")
        if told:
            yield f"{index if index >= 0 else '':>5}  {' '.join(told)}"
    yield ""
    yield from hands(replay, names)
    yield ""
    if lies:
        yield from ("Lies that got through:", *lies, "")
    yield from ending(replay, names)


def heading(record: Record) -> Iterator[str]:
    yield f"Game: {record.game}" + (f", round {record.round}" if record.round else "")
    if record.options:
        chosen = (f"{name}={str(value).lower()}" for name, value in record.options.items())
        yield f"Options: {', '.join(chosen)}"
    if record.position:
        yield "This is a composed position, not a deal."
    elif record.seed_hash:
        yield f"The seed matches its hash: {record.seed_hash.lower()}"
    else:
        yield "The record has no hash to check its seed against."


def hands(replay: Replay, names: list[str]) -> Iterator[str]:
    for name, hand in zip(names, replay.hands(), strict=True):
        yield f"{name} holds {', '.join(hand) or 'nothing'}."


def ending(replay: Replay, names: list[str]) -> Iterator[str]:
    outcome = replay.outcome()
    if outcome.turn is not None:
        waited_for = " and ".join(names[seat] for seat in replay.game.waiting())
        yield f"The round is not over: {outcome.top} is on top, and it waits for {waited_for}."
        return
    winners = " and ".join(names[seat] for seat in outcome.winners) or "Nobody"
    yield f"{winners} {'win' if len(outcome.winners) > 1 else 'wins'}."
    scores = (f"{name} {points}" for name, points in zip(names, outcome.points, strict=True))
    yield f"Points: {', '.join(scores)}"


def sentence(event: GameEvent, names: list[str]) -> str:
    field = asdict(event).get
    face, color, cards = field("face"), field("color"), ", ".join(field("cards") or ())
    count = {0: "nothing", 1: "1 card"}.get(field("count", 0), f"{field('count')} cards")
    return SENTENCES[event.type].format(
        seat=names[field("seat", 0)],
        target=names[field("target", 0)],
        face=face,
        color=color,
        side=field("side"),
        option=field("option"),
        cards=cards,
        count=count,
        debt=f"cards until {color} comes" if color else count,
        naming=f", naming {color}" if color else "",
        face_up=f": {cards}" if cards else "",
        real_face=f": the card is {face}" if face else "",
        verdict="rightly" if field("guilty") else "wrongly",
        why=REASONS.get(field("why", ""), ""),
    )


def refusal_in_words(record: Record, refused: Refused) -> str:
    move = " ".join(record.moves[refused.move].split())[:60]
    return f"move {refused.move}, '{move}', is refused: {REFUSALS[refused.code]}"


def names_at(replay: Replay) -> list[str]:
    """A name for each seat, with the seat's number where the name is missing or shared."""
    seats = len(replay.game.state.hands)
    given = [plain(name.strip(), max_length=40) for name in (replay.record.players or [])[:seats]]
    given += [""] * (seats - len(given))
    return [
        f"Seat {seat}" if not name else f"{name} (seat {seat})" if given.count(name) > 1 else name
        for seat, name in enumerate(given)
    ]
