"""Rounds for the coach to follow."""

from random import Random

import msgspec

from takkart.bots import new_bot
from takkart.bots.arena import next_move
from takkart.coach.hints import hint
from takkart.coach.review import review
from takkart.coach.seen import Observer
from takkart.engine.catalog import Rules
from takkart.engine.notation import write_move
from takkart.engine.records import FORMAT, Record
from takkart.engine.replay import Replay
from takkart.engine.views import view_from
from tests.engine.positions import composed


def record_of(**case):
    return msgspec.convert(composed(**case), Record)


def review_of(seat=0, **case):
    return review(record_of(**case), seat)


def hint_from(rules, seen, view):
    observer = Observer(rules, view.seat, len(view.table.seats))
    for item in seen:
        observer.note(item)
    return hint(observer, view)


def hint_after(seat=0, **case):
    """The hint after the case's moves, as (the move without its seat, why, blanks)."""
    record = record_of(**case)
    replay = Replay(record)
    observer = Observer(Rules(record.game, record.options), seat, len(record.position.hands))
    list(observer.follow(replay))
    assert replay.refused is None
    given = hint(observer, view_from(replay.game, seat))
    if given is None:
        return None
    line = write_move(replay.game, seat, given.move).partition(" ")[2]
    return line, given.why, msgspec.to_builtins(given.blanks)


def bot_moves(rules, game, name, levels=("easy", "normal", "hasty"), limit=300):
    """Yields the new events and the next seat and move, and then makes the move."""
    rng, seats = Random(name), range(len(game.state.hands))
    bots = [new_bot(rng.choice(levels), rng) for _ in seats]
    for seat in seats:
        bots[seat].sit(rules, seat, list(map(str, seats)))
    for _ in range(limit):
        if game.is_over:
            return
        events = game.take_events()
        for seat in seats:
            bots[seat].observe([event for event in events if event.is_for((seat,))])
        seat, move = next_move(game, bots, rng)
        yield events, seat, move
        game.apply(seat, move)


def longest_round():
    """15,000 moves of Classic, by two players who draw whenever they hold five cards or fewer."""
    seed, lines = "1" * 64, []
    game = Rules("classic", {}).deal(seed, 2, 0)
    while len(lines) < 15_000:
        [seat] = game.waiting()
        choices = [choice for choice in game.moves(seat) if choice.do != "challenge"]
        move = next(choices[0 if len(game.state.hands[seat]) > 5 else -1].expand())
        lines.append(write_move(game, seat, move))
        game.apply(seat, move)
    return Record(format=FORMAT, game="classic", players=["", ""], dealer=0, seed=seed, moves=lines)
