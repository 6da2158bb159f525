"""`takkart review`."""

import sys
from collections.abc import Iterator
from typing import Annotated

import msgspec
import typer

from takkart.cli.common.terminal import stop, write
from takkart.cli.records.files import RecordFile, opened
from takkart.cli.records.narration import names_at, refusal_in_words
from takkart.coach.reasons import MistakeWhy
from takkart.coach.review import Mistake, Reviewer
from takkart.engine.moves import not_none
from takkart.engine.records import BadRecord
from takkart.refusal import Refusal

BAR_WIDTH = 40

SENTENCES: dict[MistakeWhy, str] = {
    "go_out": "This empties your hand, so you win the round.",
    "no_bluff": "You still hold {color}, so a wild draw card is a bluff. You could be caught.",
    "no_lie": "You have a card that really fits, so there is no need to lie.",
    "draws_yourself": "With two players, {face} comes back to you, and you owe the cards.",
    "take_smaller_hand": "{name} has only {cards}, and this card gets you that hand.",
    "keep_your_hand": "{face} gives your hand away, and you get more cards back.",
    "stop_next": "{name} has only {cards} left. This card can stop them.",
    "keep_wild": "A wild fits anything, so keep it for when nothing else does.",
    "shed_more": "This card gets rid of {count} cards at once.",
    "play_again": "This card gives you another turn, and you have a card to play in it.",
    "they_lack_color": "{name} drew a card when the colour was {color}, and may have no {color}.",
    "avoid_their_color": "{name} chose {color}, and may have more of it. Another colour is safer.",
    "longest_color": "This makes the colour {color}, and you still have {cards} of it.",
    "attack": "This card tells {name} to draw cards.",
    "keep_colors": "This leaves more colours in your hand, so next time a card is likelier to fit.",
    "play_a_card": "You have a card that fits. Playing it brings you closer to an empty hand.",
    "pass_debt": "This card passes the debt on, so you do not draw now.",
    "challenge_free": "Here a wrong challenge costs no extra cards, so it is worth a try.",
}


def review(
    file: RecordFile,
    seat: Annotated[int, typer.Option(help="Whose moves to review. Seats count from 0.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the review as JSON.")] = False,
) -> None:
    """Show a seat's chance of winning move by move, and its worst decisions.

    The exit status is 1 if the rules refuse a move, and 2 for a wrong file or seat.
    """
    try:
        with opened(file) as record:
            reviewer = Reviewer(record, seat)
    except Refusal as refusal:
        stop(2, f"--{refusal}")
    try:
        for _ in reviewer.work():
            pass
    except BadRecord:
        stop(1, refusal_in_words(record, not_none(reviewer.replay.refused)))
    body = msgspec.json.encode(reviewer.review).decode()
    write(sys.stdout, [body] if as_json else in_words(reviewer))


def in_words(reviewer: Reviewer) -> Iterator[str]:
    result, names = reviewer.review, names_at(reviewer.replay)
    yield f"Review for {names[result.seat]}"
    if not reviewer.replay.game.is_over:
        yield "The round is not over."
    yield ""
    if result.chances:
        yield " Move  Chance of winning"
        for point in result.chances:
            bar = "#" * round(BAR_WIDTH * point.chance)
            yield f"{point.move:>5}  {point.chance:>4.0%} {bar}".rstrip()
    else:
        yield "No chance of winning is shown for this round."
    yield ""
    for mistake in result.mistakes:
        yield from mistake_in_words(mistake, names)
    if not result.judged:
        yield "Moves are not judged under these rules, or with this many players."
    elif not result.mistakes:
        yield "No mistake was found."


def mistake_in_words(mistake: Mistake, names: list[str]) -> Iterator[str]:
    blanks = msgspec.structs.asdict(mistake.blanks)
    blanks["name"] = names[blanks["seat"] or 0]
    blanks["cards"] = "1 card" if blanks["count"] == 1 else f"{blanks['count']} cards"
    played, better = (line.partition(" ")[2] for line in (mistake.played, mistake.better))
    yield f"Move {mistake.move}, on {mistake.top}, with the colour {mistake.color or 'open'}:"
    yield f"  played  {mistake.played_chance:>4.0%}  {played}"
    yield f"  better  {mistake.better_chance:>4.0%}  {better}"
    yield f"  {SENTENCES[mistake.why].format(**blanks)}"
