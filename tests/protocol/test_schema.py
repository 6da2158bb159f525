"""The socket's schema fits every real frame, and no wrong one."""

import json
from random import Random
from typing import get_args

import jsonschema_rs
import pytest

from takkart.engine.catalog import GAMES
from takkart.live.frames import FrameBuilder
from takkart.protocol.bodies import Arrival
from takkart.protocol.codec import decode, encode
from takkart.protocol.commands import AnyCommand
from takkart.protocol.schema import socket_schema
from takkart.refusal import Refusal
from takkart.rooms.commands import HANDLERS
from takkart.rooms.people import members
from takkart.rooms.play import rounds
from takkart.rooms.state.change import Change, ProcessContext
from takkart.web.api.socket import CLIENT_FRAME, id_in
from tests.engine.random_play import RandomRound, reloaded
from tests.support.schema import check_frame, fits

ME = {"player": "p1", "seat": None, "curtain": None, "hand": [], "moves": []}
STATE = {"type": "state", "v": 1, "table": None, "me": ME, "events": []}


def with_event(**event):
    return STATE | {"events": [event]}


def test_the_schema_is_a_json_schema_and_allows_fields_of_later_releases():
    jsonschema_rs.meta.validate(socket_schema())
    assert jsonschema_rs.is_valid(socket_schema(), STATE | {"weather": "fine"})


def test_every_command_has_a_handler():
    assert HANDLERS.keys() == set(get_args(AnyCommand))


@pytest.mark.parametrize(
    "frame",
    [
        STATE | {"weather": "fine"},
        STATE | {"v": "1"},
        STATE | {"ack": None},
        STATE | {"type": "status"},
        STATE | {"me": ME | {"hand": [{"id": 1}]}},
        STATE | {"me": ME | {"moves": [{"do": "dance"}]}},
        STATE | {"me": ME | {"moves": [{"do": "play", "card": 1}]}},
        {key: value for key, value in STATE.items() if key != "me"},
        with_event(type="danced", seat=0),
        with_event(type="played", seat=0),
        with_event(type="played", seat=0, face="red-1", color=None),
        with_event(type="played", seat=0, face="red-1", count=1),
        with_event(type="drew", seat=0, count=1, why="fun"),
        {"type": "error", "id": None, "code": "oops"},
        {"type": "error", "code": "stale"},
    ],
)
def test_a_wrong_frame_does_not_fit(frame):
    assert fits(with_event(type="played", seat=0, face="red-1"), "ServerFrame")
    assert not fits(frame, "ServerFrame")


@pytest.mark.parametrize("game_id", GAMES)
def test_every_frame_of_a_random_round_fits(game_id):
    context = ProcessContext("here", Random(0))
    for number in range(6):
        played = RandomRound(game_id, number)
        room = members.new_room("123456", played.rules)
        change = Change(room, 1.0, context)
        for seat in played.seats:
            members.join(change, bytes([seat]), Arrival())
        tv = members.join(change, b"tv", Arrival(watch=True))
        rounds.deal(change)
        room.set_game(reloaded(played.rules, played.game))
        for seat, move in played.turns():
            rounds.make_move(change, seat, move)
            frames = FrameBuilder(change, 1)
            for phone_id in (room.match.seats[seat], tv.id):
                frame = json.loads(encode(frames.state_for(phone_id)))
                check_frame(
                    frame | {"room": json.loads(frames.room_json_for(phone_id))}, "ServerFrame"
                )
            change = Change(room, 1.0, context)


# What the first release did with each of these. Its clients may rely on any of it.
ACCEPTED = [
    '{"type": "ping", "id": 7}',
    '{"type": "start", "id": "c", "unknown": {"deep": [1, null]}}',
    '{"id": "c", "type": "back"}',
    '{"type": "back", "id": "%s"}' % ("ک" * 32),
    '{"type": "configure", "id": "c", "game": null, "options": null}',
    '{"type": "configure", "id": "c", "options": {"hand_size": [7.5]}}',
    '{"type": "add_bot", "id": "c", "name": null}',
    '{"type": "moderate", "id": "c", "locked": null}',
    '{"type": "rename", "id": "c", "name": "", "player": null}',
    '{"type": "say", "id": "c", "text": "hi", "reaction": null}',
    '{"type": "move", "id": "c", "step": 1, "move": {"do": "draw", "card": null, "why": 1}}',
    '{"type": "lift", "id": "c", "seat": -1000000000000000000000000000000}',
]
REFUSED = [
    ('{"type": "lift", "id": "c", "seat": "1"}', "c"),
    ('{"type": "lift", "id": "c", "seat": true}', "c"),
    ('{"type": "lift", "id": "c", "seat": 1.5}', "c"),
    ('{"type": "lift", "id": "c", "seat": NaN}', None),
    ('{"type": "watch", "id": "c", "watch": 1}', "c"),
    ('{"type": "watch", "id": "c", "watch": null}', "c"),
    ('{"type": "add_bot", "id": "c", "level": null}', "c"),
    ('{"type": "configure", "id": "c", "options": []}', "c"),
    ('{"type": "hello", "id": "c"}', "c"),
    ('{"id": "c"}', "c"),
    ('{"type": "back", "id": ""}', None),
    ('{"type": "back", "id": 1}', None),
]


@pytest.mark.parametrize("text", ACCEPTED)
def test_what_the_first_release_accepted_is_read_and_fits(text):
    sent = json.loads(text, parse_constant=lambda _: None)
    assert decode(text.encode(), CLIENT_FRAME).__struct_config__.tag == sent["type"]
    check_frame(sent, "ClientFrame")


@pytest.mark.parametrize(("text", "id"), REFUSED)
def test_what_the_first_release_refused_is_refused_under_the_same_id(text, id):
    with pytest.raises(Refusal) as refusal:
        decode(text.encode(), CLIENT_FRAME)
    assert (refusal.value.code, id_in(text.encode())) == ("bad_request", id)
    assert not fits(json.loads(text), "ClientFrame")
