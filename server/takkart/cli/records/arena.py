"""`takkart arena`."""

import json
from random import Random
from typing import Annotated

import typer

from takkart.cli.common.terminal import stop
from takkart.engine.catalog import GAMES, Rules
from takkart.refusal import Refusal


def arena(
    game: Annotated[str, typer.Option(help=f"One of {', '.join(GAMES)}.")] = "classic",
    bots: Annotated[
        str, typer.Option(help="A level or a rival for each seat, with commas.")
    ] = "hard,easy",
    rounds: Annotated[int, typer.Option(help="How many rounds to play.")] = 1000,
    seed: Annotated[str, typer.Option(help="The same seed gives the same result.")] = "0",
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play bots against each other, seats rotated, and print how often each wins.

    A round that reaches 3,000 moves ends on points. With `--json` it prints `rounds`, and `bots` in
    the order given, each with `level`, `wins`, `rate` and its 95 % `interval`.
    """
    # Imported here, so that the other commands start without them.
    from rich.console import Console
    from rich.progress import track

    from takkart.bots import ALL_LEVELS, new_bot
    from takkart.bots.arena import play_rounds, wilson

    levels = bots.lower().replace(",", " ").split()
    if unknown := [level for level in levels if level not in ALL_LEVELS]:
        stop(2, f"{unknown[0]!r} is not a level; the levels are {', '.join(ALL_LEVELS)}")
    if rounds < 1:
        stop(2, "--rounds must be at least 1")
    try:
        rules = Rules(game.strip().lower(), {})
    except Refusal as refusal:
        stop(2, f"--{refusal}")
    minimum, maximum = rules.game.min_players, rules.game.max_players
    if not minimum <= len(levels) <= maximum:
        span = f"{minimum} to {maximum}"
        stop(2, f"--bots must name {span} levels for {rules.game.id}, as in hard,easy")

    players = [new_bot(level, Random(f"{seed} {place}")) for place, level in enumerate(levels)]
    results = play_rounds(rules, players, rounds, Random(seed))
    console = Console(stderr=True)
    wins = [0] * len(levels)
    for winners in track(
        results, "Playing", rounds, console=console, transient=True, disable=not console.is_terminal
    ):
        for place in winners:
            wins[place] += 1

    if as_json:
        rows = [
            {"level": level, "wins": won, "rate": won / rounds, "interval": wilson(won, rounds)}
            for level, won in zip(levels, wins, strict=True)
        ]
        typer.echo(json.dumps({"rounds": rounds, "bots": rows}))
        return
    typer.echo(f"{'level':<10}{'wins':>8}{'rate':>9}   95 % interval")
    for level, won in zip(levels, wins, strict=True):
        low, high = wilson(won, rounds)
        typer.echo(f"{level:<10}{won:>8}{won / rounds:>9.1%}   {low:.1%} to {high:.1%}")
