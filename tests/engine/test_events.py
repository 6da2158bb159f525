"""What a move tells, and to whom."""

from typing import get_args

from takkart.engine.events import (
    Challenged,
    Drew,
    Event,
    GameEvent,
    Gift,
    PrivateEvent,
    RoundOver,
    SecretEvent,
    Shown,
)
from takkart.engine.moves import Move
from takkart.engine.views import ChallengeView, view_from
from tests.engine.positions import played


def seen_by(seat, events):
    return [event.type for event in events if event.is_for([seat])]


def test_the_challenger_alone_sees_the_hand_as_it_was_just_after_the_play():
    _, events = played(
        hands="wild-draw4 red-1 | _ | _",
        moves="0 play wild-draw4 color=blue; 2 catch target=0; 1 challenge",
    )
    assert Shown(1, 0, cards=["red-1"], color="red", only=[1]) in events
    assert ["shown" in seen_by(seat, events) for seat in range(3)] == [False, True, False]


def test_a_gift_is_seen_by_those_two_alone():
    _, events = played(
        game="haft",
        hands="hearts-2 clubs-k clubs-3 | spades-3 | spades-4",
        discard="hearts-9",
        draw="",
        moves="0 play hearts-2; 0 give clubs-k target=2",
    )
    assert Gift(0, 2, face="clubs-k", only=[0, 2]) in events
    assert seen_by(1, events) == ["played", "gave"]


def test_roulette_cards_are_drawn_face_up():
    _, events = played(
        game="nomercy",
        hands="wild-roulette _ | _",
        draw="red-1 wild-draw6 blue-2 blue-3",
        moves="0 play wild-roulette; 1 color color=blue",
    )
    assert events[-1] == Drew(1, count=3, why="owed", cards=["red-1", "wild-draw6", "blue-2"])


def test_a_challenged_card_is_shown_to_all():
    _, events = played(
        game="liars", hands="blue-5* _ | _ | _", moves="0 play blue-5* claim=red-9; 2 challenge"
    )
    assert Challenged(2, 0, face="blue-5", guilty=True) in events


def test_flip_shows_the_backs_of_other_hands_and_of_the_pile():
    game, _ = played(
        game="flip",
        hands="red-1/pink-9 | red-2/teal-8 red-4/pink-7",
        discard="red-3/pink-3",
        draw="blue-1/orange-5 blue-2/orange-6",
    )
    view = view_from(game, 0)
    assert [card.face for card in view.hand] == ["red-1"]
    assert [seat.backs for seat in view.table.seats] == [None, ["pink-7", "teal-8"]]
    assert (view.table.side, view.table.pile_back) == ("light", "orange-5")


def test_the_badge_shows_for_one_card_called_or_not():
    game, _ = played(hands="red-1 | red-2 | red-4 red-5", moves="1 uno")
    seats = view_from(game, 2).table.seats
    assert [(seat.uno, seat.called) for seat in seats] == [
        (True, False),
        (True, True),
        (False, False),
    ]


def test_only_a_move_that_closes_the_decision_raises_the_step():
    game, _ = played(
        game="liars", hands="blue-5* red-1 | _ | red-2", moves="0 play blue-5* claim=red-9"
    )
    moves = [(2, Move("uno")), (1, Move("believe")), (2, Move("believe"))]
    moves += [(1, Move("catch", target=0)), (1, Move("draw"))]
    assert [game.apply(seat, move) for seat, move in moves] == [False, False, True, False, True]


def test_two_players_forced_to_pass_two_reverses_back_and_forth_end_the_round_blocked():
    lap = "0 draw; 0 play blue-reverse; 2 draw; 2 play yellow-reverse;"
    game, events = played(
        options={"forced_play": True},
        hands="red-1 red-2 | red-3 red-4 | red-5 red-6",
        discard="yellow-reverse blue-reverse",
        draw="",
        moves=lap * 50,
    )
    assert events[-1] == RoundOver(seats=[0], why="blocked")
    assert game.state.points == [18, 0, 0]


def test_the_table_shows_what_a_challenge_turns_on_only_while_one_is_possible():
    case = {"hands": "wild-draw4 _ | wild-draw4 _ | _", "options": {"stacking": "same"}}
    first = "0 play wild-draw4 color=blue"
    game, _ = played(**case, moves=first)
    assert view_from(game, 2).table.challenge == ChallengeView(0, "red")
    for answer in ("1 draw", "1 challenge", "1 play wild-draw4 color=red"):
        game, _ = played(**case, moves=f"{first}; {answer}")
        assert view_from(game, 2).table.challenge is None


def test_partners_share_a_team_number():
    for teams, numbers in ((True, [1, 2, 3, 1, 2, 3]), (False, [None] * 6)):
        game, _ = played(hands="_ | _ | _ | _ | _ | _", options={"teams": teams})
        assert [seat.team for seat in view_from(game, 0).table.seats] == numbers


def test_every_event_of_the_engine_is_in_the_union():
    kinds = {*Event.__subclasses__(), *PrivateEvent.__subclasses__()} - {PrivateEvent}
    own = {kind for kind in kinds if kind.__module__.startswith("takkart.engine")}
    assert own == set(get_args(GameEvent))
    assert set(PrivateEvent.__subclasses__()) == set(get_args(SecretEvent))
