"""Anybody does anything at a kept table, and its members and standings stay whole."""

from collections import Counter
from contextlib import suppress

import pytest

from takkart.protocol.bodies import NewPlayer
from takkart.refusal import Refusal
from takkart.rooms import roster
from takkart.rooms.saved import write_room
from tests.rooms.family import kept_table, key_of, loaded, standings
from tests.rooms.party import Guest, Party

COMMANDS = [
    *("start", "start", "start", "end", "leave", "remove", "remove", "approve", "approve", "watch"),
    *("add_local", "add_bot", "rename", "hand_over", "stand_in", "pause", "new_key", "configure"),
]
OPTIONS = [{}, {"target": 50}, {"target": 50, "scoring": "elimination"}, {"teams": True}]


async def send_any_command(party, guest, ids):
    rng, command = party.rng, party.rng.choice(COMMANDS)
    askers = [who for who, player in party.room.players.items() if player.wants]
    fields = {
        "player": rng.choice((command == "approve" and askers) or ids),
        "name": rng.choice(["Ann", "Gran", None]),
        "avatar": rng.choice(["fox", "owl", None]),
        "options": rng.choice(OPTIONS) | {"hand_size": 3},
        **{flag: rng.random() < 0.3 for flag in ("forget", "watch", "paused")},
    }
    answer = await guest.send(command, **fields)
    assert answer.get("code") != "internal_error"
    if "code" in answer and (room := guest.live.replica.room):
        assert write_room(room) == party.saved.room, f"a refused {command} changed the room"
    return command if answer["type"] == "state" else None


async def do_anything(party, ids):
    rng, hub, guest = party.rng, party.rng.choice(party.hubs), party.rng.choice(party.guests)
    online, dice = [one for one in party.guests if one.is_online], rng.random()
    if dice < 0.2 or not online:
        await guest.connect(hub)
    elif dice < 0.27:
        await guest.drop()
    elif dice < 0.34:
        wants, watch = rng.choice([None, rng.choice(ids)]), rng.random() < 0.2
        await party.join(watch=watch, wants=wants, hub=hub, key=await key_of(party))
    elif dice < 0.35:
        transfer = await hub.offer_transfer(party.code, guest.ticket.token)
        party.guests.append(Guest(party, await hub.join(party.code, NewPlayer(transfer=transfer))))
    elif dice < 0.36:
        await party.kill(hub)
        party.start_process()
    elif dice < 0.41:
        await party.wait(rng.choice([5, 40, 200]))
    elif dice < 0.7:
        hosts = [one for one in online if one.id == party.room.host]
        return await send_any_command(party, rng.choice(online + hosts * len(online) * 2), ids)
    else:
        for player in online * 4:
            if party.room.phase == "playing" and not party.room.paused and player.is_online:
                await player.take_turn(rng)
    return None


async def check(party):
    room = await loaded(party)
    people = roster.members(room)
    assert len({p.id for p in people}) == len({p.name for p in people}) == len(people)
    assert room.owner in (None, *(person.id for person in people))
    assert len(room.active_players()) <= 10
    assert all(not away.phone.process and away.people for away in room.away())
    stored = [name for _, name in party.store.parts if not name.startswith(("events", "said"))]
    assert sorted(stored) == sorted(room.parts)
    view = await standings(party)
    played = Counter(player.id for match in view.matches for player in match.players)
    assert all(player.played == played[player.id] for player in view.players)
    return room


@pytest.mark.parametrize("seed", range(2))
async def test_members_and_standings_stay_whole(seed, monkeypatch):
    monkeypatch.setattr("tests.rooms.party.check_frame", lambda *_: None)
    party, done = Party(seed, rate_limits=False), Counter()
    await kept_table(party, "Ann", "Bob", "Cy", "Di", hand_size=3)
    party.start_process()
    for _ in range(400):
        room = await check(party)
        ids = [*room.players, *(person.id for person in room.away_people())] or ["p1"]
        with suppress(Refusal):
            done[await do_anything(party, ids)] += 1
        if party.saved is None:  # Its last member has left for good.
            break
    assert len(done) > 8
    for hub in party.hubs.copy():
        await party.kill(hub)
