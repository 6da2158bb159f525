"""Tables to sit bots at: random ones, and composed ones."""

from collections import Counter
from random import Random

from takkart.bots import new_bot
from takkart.bots.arena import share_events
from takkart.engine.catalog import Rules
from takkart.engine.notation import parse_line, read_move, write_move
from takkart.engine.records import Position, compose
from takkart.engine.views import view_from
from tests.engine.random_play import random_table

FIVE = "yellow-9 yellow-8 green-9 green-8 blue-9"
PILE = "green-1 yellow-1 green-2 yellow-2 green-3 yellow-3 green-4 yellow-4 green-6 yellow-6"


def random_deal(game_id, rng):
    rules, players = random_table(game_id, rng)
    return rules, rules.deal(rng.randbytes(32).hex(), players, rng.randrange(players))


def seated(level, rules, seat, players, seed=0):
    bot = new_bot(level, Random(f"{seed} {seat}"))
    bot.sit(rules, seat, [f"p{other}" for other in range(players)])
    return bot


class Scene:
    """A composed position with a bot at seat 0, whose moves come back as lines of a record."""

    def __init__(self, level, hands, top, *, game="classic", pile=PILE, turn=0, seed=0, **options):
        self.rules = Rules(game, options)
        self.position = Position(hands, top, pile, turn)
        self.bot = new_bot(level, Random(seed))
        self.again()

    def again(self):
        """The same position, as the next round of the same people."""
        self.game = compose(self.rules, self.position)
        self.bot.sit(self.rules, 0, [f"p{seat}" for seat in range(len(self.position.hands))])

    def after(self, *lines):
        for line in map(parse_line, lines):
            self.game.apply(line.seat, read_move(self.game, line))
            share_events(self.game, [self.bot])
        return self

    def choice(self):
        """Its move, past any call."""
        move = self.bot.choose(view_from(self.game, 0))
        if move and move.do == "uno":
            return self.after("0 uno").choice()
        return move and write_move(self.game, 0, move).removeprefix("0 ")


def choices(level, *position, lines=(), times=60, **table):
    """What it does over many seeds."""
    scenes = (Scene(level, *position, seed=seed, **table) for seed in range(times))
    return Counter(scene.after(*lines).choice() for scene in scenes)
