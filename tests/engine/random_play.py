"""Seeded random rounds of any game with any options, for the property tests and the soak."""

import random

import msgspec

from takkart.engine.catalog import GAMES, Rules, options_of
from takkart.engine.moves import CALLS
from takkart.engine.notation import TIME_UP, write_move
from takkart.engine.options import Number, Pick
from takkart.engine.records import FORMAT, Record, read_record
from takkart.engine.replay import Replay
from takkart.engine.shuffle import seed_hash
from takkart.engine.state import State, decode_tagged
from takkart.refusal import Refusal

# Random play that has not ended by now counts as a round that never ends.
MAX_MOVES = 50_000

# Plays are likely enough to end a round, and every other move still comes up.
WEIGHTS = {"play": 30, "believe": 20, "draw": 1, "pass": 3, "challenge": 1, "uno": 6, "catch": 2}


def random_table(game_id, rng):
    """Rules and a number of players that can be dealt. Each option is set one time in two."""
    game = GAMES[game_id]
    while True:
        options = {
            name: random_value(option, rng)
            for name, option in options_of(game).items()
            if rng.random() < 0.5
        }
        players = rng.randint(game.min_players, game.max_players)
        try:
            rules = Rules(game_id, options)
            rules.check_deal(players)
        except Refusal:
            continue
        return rules, players


def random_value(option, rng):
    if isinstance(option, Number):
        return rng.randint(option.minimum, option.maximum)
    if isinstance(option, Pick):
        return rng.choice(option.others)
    return not option.default


class RandomRound:
    """One round that follows from its game and its number, and is written down as it goes."""

    def __init__(self, game_id, number):
        self.rng = rng = random.Random(f"{game_id} {number}")
        self.rules, players = random_table(game_id, rng)
        seed = rng.randbytes(32).hex()
        self.record = Record(
            format=FORMAT,
            game=game_id,
            options=self.rules.chosen,
            players=[f"Player {seat}" for seat in range(players)],
            dealer=rng.randrange(players),
            seed=seed,
            seed_hash=seed_hash(seed),
            moves=[],
        )
        self.game = self.rules.deal(seed, players, self.record.dealer)
        self.seats = range(players)
        self.time_up_at = rng.randrange(100) if rng.random() < 0.05 else None

    def turns(self):
        """Yield each seat and move while the table is still as it was, and then make the move."""
        game, lines = self.game, self.record.moves
        while not game.is_over:
            assert len(lines) < MAX_MOVES, "the round does not end"
            if len(lines) == self.time_up_at:
                lines.append(TIME_UP)
                game.time_up()
                return
            seat, move = random_move(game, self.rng)
            game.take_events()
            yield seat, move
            lines.append(write_move(game, seat, move))
            game.apply(seat, move)

    def check_replay(self):
        """The record, saved and read again, leads to the very same table."""
        replay = Replay(read_record(msgspec.json.encode(self.record)))
        assert replay.finish().refused is None
        assert by_name(replay.game) == by_name(self.game)


def random_move(game, rng):
    waiting = game.waiting()
    assert waiting, "the table waits for nobody"
    # Now and then another seat is quicker, with a call, a catch or a jump-in.
    seat = rng.choice(range(len(game.state.hands)) if rng.random() < 0.2 else waiting)
    choices = game.moves(seat)
    if not choices and seat not in waiting:
        seat = rng.choice(waiting)
        choices = game.moves(seat)
    assert seat not in waiting or any(c.do not in CALLS for c in choices), "the table is stuck"
    [choice] = rng.choices(choices, [weight(choice) for choice in choices])
    return seat, rng.choice(list(choice.expand()))


def weight(choice):
    # Any liar card can be called a wild draw four, and a table that does so never runs out.
    return 1 if choice.claim and choice.color else WEIGHTS.get(choice.do, 10)


def cards_in_play(game):
    state = game.state
    cards = state.pile + state.discard
    for hand in state.hands:
        cards += hand
    return cards + [card for _, card in state.decision.face_down(game)]


def by_name(game):
    """The table without card ids or hand order, neither of which a record keeps."""
    state = game.state

    def names(cards):
        return [state.deck[card] for card in cards]

    return (
        [sorted(names(hand)) for hand in state.hands],
        (names(state.pile), names(state.discard), state.top, state.color, state.side),
        (state.turn, state.direction, state.decision.name, state.called, state.exposed),
        (state.out, state.winners, state.points),
    )


_STATE = msgspec.msgpack.Decoder(State, dec_hook=decode_tagged)


def reloaded(rules, game):
    """The round as a server would find it in the store."""
    return rules.resume(_STATE.decode(msgspec.msgpack.encode(game.state)))
