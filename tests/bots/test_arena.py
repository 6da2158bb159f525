import json
from random import Random

import pytest
from typer.testing import CliRunner

from takkart.bots import new_bot
from takkart.bots.arena import next_move, play_out, play_rounds, wilson
from takkart.cli import app
from takkart.engine.catalog import GAMES, Rules
from tests.bots.tables import Scene, seated


def run(line):
    return CliRunner().invoke(app, ["arena", *line.split()])


def rows(line):
    return json.loads(run(f"{line} --json").stdout)["bots"]


@pytest.mark.parametrize(
    ("game", "level", "rounds"),
    [("classic", "normal", 300), *((game, "hard", 200) for game in GAMES)],
)
def test_beats_easy_by_more_than_the_interval(game, level, rounds):
    first, _ = rows(f"--game {game} --bots {level},easy --rounds {rounds}")
    assert first["interval"][0] > 0.5


def test_json_lists_the_bots_in_the_order_given():
    result = json.loads(run("--bots easy,hard,easy --rounds 12 --json").stdout)
    assert result["rounds"] == sum(row["wins"] for row in result["bots"]) == 12
    assert [row["level"] for row in result["bots"]] == ["easy", "hard", "easy"]
    for row in result["bots"]:
        assert row["interval"][0] <= row["rate"] == row["wins"] / 12 <= row["interval"][1]


def test_the_table_has_a_line_for_each_bot():
    lines = run("--bots Normal,easy, --rounds 2").stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["level", "normal", "easy"]


def test_a_seed_fixes_the_result():
    line = "--game haft --bots hard,normal,easy,easy --rounds 20 --seed"
    assert rows(f"{line} 1") == rows(f"{line} 1") != rows(f"{line} 2")


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("--game poker", "--game"),
        ("--bots hard,clever", "clever"),
        ("--bots hard", "--bots"),
        ("--game liars --bots " + ",".join(["easy"] * 7), "2 to 6"),
        ("--rounds 0", "--rounds"),
    ],
)
def test_bad_input_gets_one_line(line, named):
    result = run(line)
    [said] = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    assert named in said


def test_every_bot_sits_in_every_seat():
    bots = [new_bot("normal", Random(place)) for place in range(3)]
    seats = [bots[0].memory.seat for _ in play_rounds(Rules("haft", {}), bots, 3, Random(0))]
    assert sorted(seats) == [0, 1, 2]


def test_a_jump_in_races_fairly_with_the_player_on_turn():
    scene = Scene("easy", ["red-1 red-2 red-3", "red-7 red-4 red-5"], "red-7", jump_in=True)
    bots, rng = [seated("easy", scene.rules, seat, 2) for seat in (0, 1)], Random(0)
    assert 160 < sum(next_move(scene.game, bots, rng)[0] for _ in range(400)) < 240


def test_a_round_that_is_too_long_ends_on_points():
    scene = Scene("easy", ["red-1 red-2 red-3", "red-7 red-8 red-9"], "red-7")
    play_out(scene.game, [scene.bot, seated("easy", scene.rules, 1, 2)], Random(0), max_moves=1)
    assert scene.game.state.winners == [0]


@pytest.mark.parametrize(
    ("wins", "rounds", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_wilson_interval(wins, rounds, interval):
    assert wilson(wins, rounds) == pytest.approx(interval, abs=1e-4)
