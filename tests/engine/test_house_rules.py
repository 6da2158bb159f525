"""A house rule needs nothing outside its own class, and the order of the rules changes nothing."""

from itertools import combinations, count
from random import Random

import msgspec
import pytest

from takkart.bots import new_bot
from takkart.bots.arena import play_rounds
from takkart.engine import catalog
from takkart.engine.catalog import GAMES, Rules, options_of
from takkart.engine.decisions import Turn
from takkart.engine.events import Owes, RuleActed
from takkart.engine.hooks import HOOKS
from takkart.engine.house_rules import HOUSE_RULES, HouseRule
from takkart.engine.moves import Move
from takkart.engine.records import Record
from takkart.engine.replay import outcome_of
from takkart.engine.state import Debt
from takkart.engine.views import public_table, view_from
from tests.engine.positions import played, rulings
from tests.engine.random_play import RandomRound, reloaded


class ExtraTurn(Turn):
    number: int


@pytest.fixture
def use_rules(monkeypatch):
    def use(rules):
        monkeypatch.setattr(catalog, "HOUSE_RULES", tuple(rules))
        options_of.cache_clear()

    yield use
    options_of.cache_clear()


def test_the_order_of_the_rules_changes_no_ruling_and_no_random_round(use_rules):
    cases = [msgspec.convert(record, Record) for _, record, _ in rulings()]
    for number in range(40):
        random_round = RandomRound(("classic", "flip")[number % 2], number)
        for _ in random_round.turns():
            pass
        cases.append(random_round.record)
    outcomes = [outcome_of(record) for record in cases]
    # The reverse swaps every pair of rules.
    for order in (HOUSE_RULES[::-1], Random(0).sample(HOUSE_RULES, len(HOUSE_RULES))):
        use_rules(order)
        assert [outcome_of(record) for record in cases] == outcomes


@pytest.mark.parametrize("common", ["option", "state_type", "error", "priority"])
def test_a_rule_cannot_read_another_rules_setting_by_accident(common):
    game = Rules("classic", {"stacking": "same", "jump_in": True}).empty_round()
    with pytest.raises(AttributeError):
        getattr(game, common)


def methods_of(kind):
    return {name for name in vars(kind) if callable(getattr(kind, name)) and name[0] != "_"}


@pytest.mark.parametrize("kind", [*GAMES.values(), *HOUSE_RULES])
def test_only_hooks_are_overridden(kind):
    inherited = {name for base in kind.__mro__[1:] for name in methods_of(base)}
    assert methods_of(kind) & inherited <= HOOKS


def test_no_two_rules_have_a_helper_of_the_same_name():
    parts = [*HOUSE_RULES, *GAMES.values()]
    for one, other in combinations(parts, 2):
        if issubclass(one, HouseRule):
            assert methods_of(one) & methods_of(other) <= HOOKS | {"state_type"}


def test_a_decision_that_subclasses_another_is_saved_and_loaded():
    game, _ = played(hands="red-1 _ | _")
    game.ask(0, ExtraTurn(2))
    loaded = reloaded(Rules("classic", {}), game)
    assert loaded.state.decision == ExtraTurn(2)
    assert loaded.apply(0, Move("draw"))


def test_a_round_without_such_a_rule_saves_no_rule_state():
    game, _ = played(hands="_ | _", options={"stacking": "same"})
    assert "rule_states" not in msgspec.to_builtins(game.state)


def avengers(game):
    """Those whom a view marks, as a server would find the round in its store."""
    table = view_from(reloaded(Rules(game.id, game.options), game), 0).table
    return [seat for seat, shown in enumerate(table.seats) if shown.marks == {"revenge": True}]


@pytest.mark.parametrize(
    ("case", "marked"),
    [
        ({"moves": ""}, []),
        ({"moves": "0 play red-draw2"}, [1]),
        ({"moves": "0 play red-draw2; 0 play red-1; 1 play red-draw2"}, [0]),
        ({"moves": "0 play red-draw2; 0 play red-1; 1 draw"}, []),
        ({"moves": "0 play red-draw2; timeup"}, []),
        ({"moves": "0 play red-draw2", "hands": "red-draw2 _ | red-1x13 | _"}, []),
    ],
    ids=["at first", "after a debt", "used", "unused", "round over", "knocked out"],
)
def test_a_rules_state_is_saved_and_its_public_part_is_in_the_view(case, marked):
    hands = "red-draw2 red-1 _ | red-draw2 _"
    game, _ = played(**{"hands": hands, "options": {"revenge": True, "mercy": 15}} | case)
    assert avengers(game) == marked


def test_a_debt_for_which_no_card_is_left_gives_no_revenge():
    game, _ = played(hands="_ | _", draw="", options={"revenge": True})
    game.charge_debt(1, Debt(2, "red-draw2"))
    assert avengers(game) == []


def test_an_opening_draw_card_gives_revenge():
    rules = Rules("classic", {"revenge": True})
    deals = (rules.deal(f"{number:064x}", 3, 0) for number in count())
    assert avengers(next(game for game in deals if game.top.rank == "draw2")) == [1]


def test_the_events_tell_of_revenge_and_of_the_doubled_number():
    _, events = played(
        hands="red-draw2 red-1 _ | wild-draw4 _",
        options={"revenge": True},
        moves="0 play red-draw2; 0 play red-1; 1 play wild-draw4 color=blue",
    )
    assert [event.type for event in events].count("rule") == 1
    assert events[-2:] == [RuleActed(1, "revenge"), Owes(0, 8)]


@pytest.mark.parametrize("game_id", ["classic", "flip", "haft", "nomercy"])
def test_open_hands_show_every_hand_to_everybody_and_nothing_else(game_id):
    games = [Rules(game_id, {"open_hands": on}).deal("0" * 64, 3, 0) for on in (False, True)]
    closed, opened = (public_table(game) for game in games)
    for hand, seat in zip(games[0].state.hands, closed.seats, strict=True):
        assert seat.hand is None
        seat.hand = games[0].face_names(hand)
    assert opened == closed


@pytest.mark.parametrize("game_id", ["classic", "flip"])
def test_bots_play_by_the_rules_with_no_code_for_them(game_id):
    switches = ("revenge", "open_hands", "no_wild_or_draw_finish", "seven_swap")
    rules = Rules(game_id, dict.fromkeys(switches, True) | {"stacking": "draw2"})
    bots = [new_bot(level, Random(0)) for level in ("hard", "normal", "easy")]
    assert all(play_rounds(rules, bots, 5, Random(0)))
