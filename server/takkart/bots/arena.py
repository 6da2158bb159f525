"""Bots against each other, with no room and no clock."""

from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random

from takkart.bots.base import Bot
from takkart.engine.catalog import Rules
from takkart.engine.events import PrivateEvent
from takkart.engine.moves import Move
from takkart.engine.round import Round
from takkart.engine.views import view_from

# Far more than any real round has. One that gets there ends as if its time were up.
MAX_MOVES = 3_000

Z_95 = 1.959964


def play_rounds(
    rules: Rules, bots: Sequence[Bot], rounds: int, rng: Random, max_moves: int = MAX_MOVES
) -> Iterator[list[int]]:
    """Each round's winners, as places in `bots`. The bots move on one seat a round."""
    count = len(bots)
    for number in range(rounds):
        order = [(seat + number) % count for seat in range(count)]
        game = rules.deal(rng.randbytes(32).hex(), count, dealer=0)
        seated, players = [bots[place] for place in order], [str(place) for place in order]
        for seat, bot in enumerate(seated):
            bot.sit(rules, seat, players)
        play_out(game, seated, rng, max_moves)
        yield [order[seat] for seat in game.state.winners]


def play_out(game: Round, bots: Sequence[Bot], rng: Random, max_moves: int = MAX_MOVES) -> None:
    for _ in range(max_moves):
        share_events(game, bots)
        if game.is_over:
            return
        game.apply(*next_move(game, bots, rng))
    if not game.is_over:
        game.time_up()


def share_events(game: Round, bots: Sequence[Bot]) -> None:
    events = game.take_events()
    secret = any(isinstance(event, PrivateEvent) for event in events)
    for seat, bot in enumerate(bots):
        bot.observe([event for event in events if event.is_for((seat,))] if secret else events)


def next_move(game: Round, bots: Sequence[Bot], rng: Random) -> tuple[int, Move]:
    """Where several may move, in turn or out of it, each is as likely to be the quickest."""
    waiting = game.waiting()
    seats = [seat for seat in range(len(bots)) if seat in waiting or game.moves(seat)]
    rng.shuffle(seats)
    for seat in seats:
        if move := bots[seat].choose(view_from(game, seat)):
            return seat, move
    raise RuntimeError(f"the bots at seats {waiting} had to move, and did not")


def wilson(wins: int, rounds: int) -> tuple[float, float]:
    """The 95 % Wilson score interval of a rate."""
    middle = wins + Z_95**2 / 2
    spread = Z_95 * sqrt(wins * (rounds - wins) / rounds + Z_95**2 / 4)
    scale = rounds + Z_95**2
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)
