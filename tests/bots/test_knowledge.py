"""What the bots find out about the rules by asking the engine."""

import pytest

from takkart.bots.knowledge import knowledge_of
from takkart.engine.catalog import Rules


@pytest.mark.parametrize(
    ("game", "options", "side", "face", "debt", "bluffer", "challenger"),
    [
        ("classic", {}, 0, "wild-draw4", 4, 4, 6),
        # A caught bluffer also takes the card back.
        ("flip", {}, 0, "wild-draw4", 4, 3, 4),
        ("flip", {}, 1, "wild-drawcolor", 2, 5, 6),
        ("flip", {"edition": "boxed"}, 0, "wild-draw2", 2, 2, 4),
        ("flip", {"edition": "boxed"}, 1, "wild-drawcolor", 4, 4, 6),
    ],
)
def test_what_a_challenge_costs(game, options, side, face, debt, bluffer, challenger):
    kind = knowledge_of(Rules(game, options), 2, side).kind(face)
    assert (kind.draws, debt + kind.bluffer_extra, debt + kind.challenger_extra) == (
        debt,
        bluffer,
        challenger,
    )


@pytest.mark.parametrize("on", [False, True])
def test_house_rules(on):
    options = dict.fromkeys(("finish_on_number", "multi_play", "draw_until_playable"), on)
    knowledge = knowledge_of(Rules("classic", options | {"mercy": 40 * on}), 2, 0)
    assert (knowledge.draws_until_playable, knowledge.hand_limit) == (on, 40 * on)
    assert (knowledge.kind("red-5").starts_run, knowledge.kind("red-5").can_be_last) == (on, True)
    assert knowledge.kind("wild").can_be_last != on
