"""The program that fits the chance of winning, and the scores that judge it."""

from math import log

import pytest

from bench.coach.__main__ import tables_for
from bench.coach.fit import fit_game, logistic_regression
from bench.coach.scores import brier_skill, calibration_error
from takkart.coach.calibration import (
    CHECKED_RULES,
    FINDS_MISTAKES,
    FITTED,
    SHOWS_CHANCES,
    coverage_for,
)
from takkart.engine.catalog import GAMES, Rules, options_of


def test_the_regression_finds_known_odds():
    rows = [[0, 1]] * 4 + [[1, 1]] * 4
    outcomes = [True, False, False, False, True, True, True, False]
    assert logistic_regression(rows, outcomes) == pytest.approx([2 * log(3), -log(3)])


def test_the_same_seed_gives_the_same_fit():
    assert fit_game("haft", 200, "1") == fit_game("haft", 200, "1") != fit_game("haft", 200, "2")


def test_the_scores():
    points = [(0.75, won, 0.5) for won in (True, True, True, False)]
    assert (calibration_error(points), brier_skill(points)) == (0, 0.25)
    assert calibration_error([(0.75, False, 0.5), (0.25, True, 0.5)]) == 0.75


def test_all_that_is_offered_is_fitted():
    for offered in (SHOWS_CHANCES, FINDS_MISTAKES):
        for game, tables in offered.items():
            assert tables <= set(tables_for("chances", game))
            assert set(FITTED[game]) == set(range(2, GAMES[game].max_players + 1))
    for game, names in CHECKED_RULES.items():
        assert set(names) <= set(options_of(GAMES[game]))


@pytest.mark.parametrize(
    ("tables", "players", "options", "is_offered"),
    [
        ({"2", "4"}, 3, {"target": 500}, True),
        ({"4"}, 3, {}, False),
        ({"2", "4"}, 5, {}, False),
        ({"5+"}, 9, {}, True),
        ({"2", "4"}, 2, {"jump_in": True}, False),
        ({"house"}, 2, {"jump_in": True}, True),
        ({"stacking"}, 3, {"stacking": "same"}, True),
        ({"stacking"}, 3, {"stacking": "same", "jump_in": True}, False),
        ({"house", "5+"}, 5, {"jump_in": True}, False),
        ({"house", "4"}, 4, {"teams": True}, False),
    ],
)
def test_only_what_was_measured_is_offered(monkeypatch, tables, players, options, is_offered):
    monkeypatch.setitem(SHOWS_CHANCES, "classic", tables)
    assert coverage_for(Rules("classic", options), players).shows_chances == is_offered
