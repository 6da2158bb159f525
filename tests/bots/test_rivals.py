"""The ladder: each rival's way of playing, its slips and its reactions."""

from random import Random

import pytest

from takkart.bots import ALL_LEVELS, LADDER, LEVELS, new_bot
from takkart.bots.arena import play_rounds, wilson
from takkart.bots.reactions import REACTIONS, reaction
from takkart.engine.catalog import Rules
from takkart.engine.events import Caught, Challenged, Drew, Gift, Played, RoundOver, Shown
from takkart.engine.moves import Move
from takkart.engine.views import view_from
from takkart.protocol import values
from tests.bots.tables import FIVE, Scene, choices


def test_the_ladder_starts_with_the_beginner_and_repeats_no_id_or_face():
    assert LADDER[0].id == "beginner"
    assert len(set(ALL_LEVELS)) == len(LEVELS) + len(LADDER)
    assert len({rival.avatar for rival in LADDER} & {*values.AVATARS}) == len(LADDER)


@pytest.mark.parametrize("rung", range(2, len(LADDER)))
def test_a_rival_beats_the_one_two_rungs_below(rung):
    bots = [new_bot(LADDER[place].id, Random(place)) for place in (rung, rung - 2)]
    rounds = list(play_rounds(Rules("classic", {}), bots, 150, Random(0)))
    assert wilson(rounds.count([0]), len(rounds))[0] > 0.5


def test_the_beginner_forgets_the_call_at_times_and_is_not_reminded_by_being_asked():
    forgot = 0
    for seed in range(60):
        scene = Scene("beginner", ["red-1 blue-2", FIVE], "red-7", seed=seed)
        if scene.bot.choose(view_from(scene.game, 0)).do == "play":
            forgot += 1
            scene.after("0 play red-1")
            assert {scene.bot.choose(view_from(scene.game, 0)) for _ in range(10)} == {None}
    assert 10 < forgot < 30


@pytest.mark.parametrize("rival", LADDER, ids=lambda rival: rival.id)
def test_every_rival_plays_its_last_card_and_only_the_first_two_never_catch(rival):
    assert set(choices(rival.id, ["red-1", FIVE], "red-7", times=20)) == {"play red-1"}
    scene = Scene(rival.id, [FIVE, "red-1 red-2", FIVE], "red-7", turn=1).after("1 play red-1")
    catch = None if rival in LADDER[:2] else Move("catch", target=1)
    assert scene.bot.choose(view_from(scene.game, 0)) == catch


@pytest.mark.parametrize(
    ("rival", "hand", "usual", "normals"),
    [
        ("hasty", "wild red-1 blue-2 blue-3", "play wild color=blue", "play red-1"),
        ("hoarder", "wild blue-1 blue-2 blue-3", "draw", "play wild color=blue"),
        ("attacker", "red-draw2 red-1 blue-2 blue-3", "play red-draw2", "play red-1"),
        ("bluffer", "wild-draw4 red-1 blue-2 blue-3", "play wild-draw4 color=blue", "play red-1"),
    ],
)
def test_a_rival_has_its_own_way(rival, hand, usual, normals):
    for level, expected in ((rival, usual), ("normal", normals)):
        [(move, _)] = choices(level, [hand, FIVE, FIVE], "red-7").most_common(1)
        assert move == expected


def test_the_watcher_keeps_to_a_color_that_its_opponent_lacks_even_against_its_own_hand():
    hands = ["red-9 red-5 blue-9 blue-1 blue-2 blue-3 blue-4 blue-6 blue-8 blue-8", FIVE]
    for level, expected in (("watcher", "play red-5"), ("normal", "play blue-9")):
        scene = Scene(level, hands, "red-7")
        scene.bot.choose(view_from(scene.game, 0))
        assert scene.after("0 play red-9", "1 draw").choice() == expected


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([Played(0, "red-1")], None),
        ([Drew(0, 2, "owed")], None),
        ([Drew(0, 5, "turn")], None),
        ([Drew(1, 4, "owed")], None),
        ([Drew(0, 4, "owed")], "😢"),
        ([Caught(1, 0)], "😢"),
        ([Caught(0, 1)], "🔥"),
        ([Challenged(0, 1, guilty=True)], "🔥"),
        ([Challenged(1, 0, guilty=True)], "😢"),
        ([Challenged(1, 0, guilty=False)], "🔥"),
        ([Drew(0, 4, "owed"), RoundOver("went_out", [1])], "😮"),
        ([RoundOver("went_out", [0])], "🎉"),
        ([Gift(1, 0, "wild", only=[0, 1]), Shown(0, 1, "red", ["wild"], only=[0])], None),
    ],
)
def test_a_reaction(events, expected):
    assert reaction("hasty", 0, events) == expected
    assert reaction("hard", 0, events) is None


def test_every_rival_reacts_and_only_with_the_catalogs_reactions():
    assert list(REACTIONS) == [rival.id for rival in LADDER]
    assert {sign for own in REACTIONS.values() for sign in own.values()} <= {*values.REACTIONS}
