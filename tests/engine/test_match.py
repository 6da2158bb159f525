"""How rounds add up to a match."""

import pytest

from takkart.engine.match import newcomer_total, standing


def test_without_a_target_a_round_is_a_match():
    assert standing({}, [900, 0, 0], [1, 2]) == ([1, 2], [])


@pytest.mark.parametrize(
    ("scoring", "totals", "champions", "eliminated"),
    [
        ("winner", [499, 20, 0], [], []),
        ("winner", [20, 500, 0], [1], []),
        ("winner", [510, 530, 0], [1], []),
        ("winner", [510, 40, 510, 40], [0, 2], []),
        ("lowest", [499, 20, 0], [], []),
        ("lowest", [500, 20, 30], [1], []),
        ("lowest", [500, 20, 20], [1, 2], []),
        ("elimination", [499, 20, 0], [], []),
        ("elimination", [500, 20, 30], [], [0]),
        ("elimination", [500, 20, 700, 30], [], [0, 2]),
        ("elimination", [500, 499, 700], [1], []),
        ("elimination", [520, 510], [1], []),
    ],
)
def test_a_match_to_500(scoring, totals, champions, eliminated):
    assert standing({"target": 500, "scoring": scoring}, totals, [0]) == (champions, eliminated)


@pytest.mark.parametrize(("scoring", "total"), [("winner", 0), ("lowest", 90), ("elimination", 90)])
def test_a_newcomer_starts_ahead_of_nobody(scoring, total):
    assert newcomer_total({"target": 500, "scoring": scoring}, [30, 90]) == total
