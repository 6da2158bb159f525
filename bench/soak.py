"""Random rounds of every game: no crash, stuck table or lost card, and every record replays.

    python -m bench.soak [--rounds 100000] [--first 0]

A round follows from its number alone, so `--first N --rounds 1` repeats a failure.
"""

import argparse
import sys
import time
import traceback
from collections import Counter
from dataclasses import dataclass, field

from takkart.engine.catalog import GAMES
from tests.engine.random_play import RandomRound, cards_in_play


@dataclass
class Tally:
    lengths: list[int] = field(default_factory=list)
    verbs: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    failures: int = 0


def soak(game_id: str, number: int, tally: Tally) -> None:
    played = RandomRound(game_id, number)
    game = played.game
    deck = list(range(len(played.rules.deck(len(played.seats)))))
    for _, move in played.turns():
        tally.verbs[move.do] += 1
        assert sorted(cards_in_play(game)) == deck, "a card is lost or doubled"
    assert sorted(cards_in_play(game)) == deck, "a card is lost or doubled"
    played.check_replay()
    tally.lengths.append(len(played.record.moves))
    tally.endings[str(game.take_events()[-1].why)] += 1


def report(tallies: dict[str, Tally]) -> None:
    print(f"{'game':8} {'rounds':>8} {'moves':>11} {'longest':>8} {'failures':>9}")
    for game_id, tally in tallies.items():
        lengths = tally.lengths
        print(
            f"{game_id:8} {len(lengths) + tally.failures:8,} {sum(lengths):11,}"
            f" {max(lengths, default=0):8,} {tally.failures:9,}"
        )
    for title, counts in (
        ("moves", sum((tally.verbs for tally in tallies.values()), Counter())),
        ("endings", sum((tally.endings for tally in tallies.values()), Counter())),
    ):
        print(f"{title}: {', '.join(f'{name} {count:,}' for name, count in counts.most_common())}")
    print(f"CPU time: {time.process_time():.0f} s")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rounds", type=int, default=100_000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first round")
    flags = parser.parse_args()
    games = list(GAMES)
    tallies = {game_id: Tally() for game_id in games}
    for done, number in enumerate(range(flags.first, flags.first + flags.rounds), start=1):
        game_id = games[number % len(games)]
        try:
            soak(game_id, number, tallies[game_id])
        except Exception:
            tallies[game_id].failures += 1
            print(f"Round {number} ({game_id}) failed.\n{traceback.format_exc()}", file=sys.stderr)
        if done % 10_000 == 0:
            print(f"{done:,} rounds", file=sys.stderr)
    report(tallies)
    return any(tally.failures for tally in tallies.values())


if __name__ == "__main__":
    sys.exit(main())
