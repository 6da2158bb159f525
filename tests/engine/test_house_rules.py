"""A house rule needs nothing outside its own class, and the order of the rules changes nothing."""

import re
from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec import Struct

from takkart.bots import new_bot
from takkart.bots.arena import play_rounds
from takkart.engine import catalog
from takkart.engine.catalog import GAMES, Rules, options_of
from takkart.engine.decisions import Turn
from takkart.engine.games.classic import Classic
from takkart.engine.hooks import HOOKS
from takkart.engine.house_rules import HOUSE_RULES, HouseRule
from takkart.engine.moves import Move
from takkart.engine.options import Switch
from takkart.engine.records import Record
from takkart.engine.replay import Replay, outcome_of
from takkart.engine.state import RuleState
from takkart.engine.views import view_from
from tests.engine.positions import played, rulings
from tests.engine.random_play import RandomRound, by_name, reloaded

GUIDE = (Path(__file__).parents[2] / "docs/contributing.md").read_text("utf-8")


class Payers(Struct, RuleState, tag=str.lower):
    seats: list[int] = []


class Doubling(HouseRule):
    """A trial rule with state: whoever paid a debt on their last turn doubles a draw card."""

    option = Switch("trial_doubling")
    state_type = Payers

    def pay_debt(self, seat, debt, why):
        self.rule_state(Payers).seats.append(seat)
        return super().pay_debt(seat, debt, why)

    def debt_for(self, seat, face):
        debt = super().debt_for(seat, face)
        if seat in self.rule_state(Payers).seats:
            debt.count += self.draws(face)
        return debt

    def play(self, seat, move):
        super().play(seat, move)
        self.lose_doubling(seat)

    def draw_on_turn(self, seat):
        self.lose_doubling(seat)
        return super().draw_on_turn(seat)

    def lose_doubling(self, seat):
        payers = self.rule_state(Payers)
        payers.seats = [other for other in payers.seats if other != seat]

    def add_to_view(self, table):
        super().add_to_view(table)
        for seat in self.rule_state(Payers).seats:
            table.seats[seat].marks["trial_doubling"] = True


class OpenHands(HouseRule):
    option = Switch("trial_open_hands")
    hands_are_open = True


class NoWildLast(HouseRule):
    option = Switch("trial_no_wild_last")

    def why_unplayable(self, seat, card):
        if len(self.state.hands[seat]) == 1 and self.is_wild(self.faces[card]):
            return "illegal_move"
        return super().why_unplayable(seat, card)


class ExtraTurn(Turn):
    number: int


@pytest.fixture
def use_rules(monkeypatch):
    def use(rules):
        monkeypatch.setattr(catalog, "HOUSE_RULES", tuple(rules))
        options_of.cache_clear()

    yield use
    options_of.cache_clear()


@pytest.fixture
def trial_rules(use_rules):
    use_rules((*HOUSE_RULES, Doubling, OpenHands, NoWildLast))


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


@pytest.mark.parametrize("kind", [*GAMES.values(), *HOUSE_RULES, Doubling, NoWildLast])
def test_only_hooks_are_overridden(kind):
    inherited = {name for base in kind.__mro__[1:] for name in methods_of(base)}
    assert methods_of(kind) & inherited <= HOOKS


def test_no_two_rules_have_a_helper_of_the_same_name():
    parts = [*HOUSE_RULES, *GAMES.values()]
    for one, other in combinations(parts, 2):
        if issubclass(one, HouseRule):
            assert methods_of(one) & methods_of(other) <= HOOKS | {"state_type"}


def test_the_guide_lists_every_hook_once():
    section = GUIDE.partition("### Hooks")[2].partition("\n#")[0]
    listed = re.findall(r"`(\w+)\(", section)
    assert Counter(listed) == Counter(HOOKS)


def test_a_decision_that_subclasses_another_is_saved_and_loaded():
    game, _ = played(hands="red-1 _ | _")
    game.ask(0, ExtraTurn(2))
    loaded = reloaded(Rules("classic", {}), game)
    assert loaded.state.decision == ExtraTurn(2)
    assert loaded.apply(0, Move("draw"))


def test_a_round_without_such_a_rule_saves_no_rule_state():
    game, _ = played(hands="_ | _", options={"stacking": "same"})
    assert "rule_states" not in msgspec.to_builtins(game.state)


@pytest.mark.usefixtures("trial_rules")
class TestTrialRules:
    def test_a_rules_state_is_saved_and_its_public_part_is_in_the_view(self):
        options = {"trial_doubling": True}
        game, _ = played(
            hands="red-draw2 red-1 _ | red-draw2 _",
            options=options,
            moves="0 play red-draw2; 0 play red-1",
        )
        game = reloaded(Rules("classic", options), game)
        seats = msgspec.to_builtins(view_from(game, 0).table)["seats"]
        assert [seat.get("marks") for seat in seats] == [None, {"trial_doubling": True}]
        game.apply(1, Move("play", game.state.hands[1][0]))
        seats = view_from(game, 0).table.seats
        assert (seats[0].cards, bool(seats[0].marks), bool(seats[1].marks)) == (3 + 4, True, False)

    def test_open_hands_are_in_every_view(self):
        game, _ = played(hands="red-1 | blue-2 blue-1", options={"trial_open_hands": True})
        hands = [seat.hand for seat in view_from(game, 0).table.seats]
        assert hands == [["red-1"], ["blue-1", "blue-2"]]

    def test_rounds_with_them_are_reloaded_and_replayed(self):
        doubled = 0
        for number in range(12):
            random_round = RandomRound("classic", number)
            for _ in random_round.turns():
                game = random_round.game
                assert reloaded(random_round.rules, game).state == game.state
                doubled += any(state.seats for state in game.state.rule_states)
            replay = Replay(random_round.record)
            assert replay.finish().refused is None
            assert by_name(replay.game) == by_name(random_round.game)
        assert doubled

    def test_bots_play_by_them(self):
        options = dict.fromkeys(("trial_doubling", "trial_open_hands", "trial_no_wild_last"), True)
        bots = [new_bot(level, Random(0)) for level in ("hard", "normal", "easy")]
        assert all(play_rounds(Rules(Classic.id, options), bots, 5, Random(0)))
