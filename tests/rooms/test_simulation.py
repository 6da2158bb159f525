"""People come, go and wait at random, in every game, and the table never gets stuck."""

import json
from collections import Counter

import pytest

from takkart.engine.catalog import GAMES
from takkart.engine.records import read_journal
from takkart.engine.replay import outcome_of
from takkart.live.frames import FrameBuilder
from takkart.protocol.codec import encode
from takkart.refusal import Refusal
from takkart.rooms.change import Change
from tests.rooms.party import Party

OPTIONS = {
    "classic": {"seven_zero": True, "multi_play": True, "jump_in": True, "stacking": "any"},
    "flip": {"deflect": True, "mercy": 15},
    "liars": {"wild_challenge": True},
    "haft": {"target": 10, "scoring": "elimination"},
    "nomercy": {"round_minutes": 10, "shuffle_seats": True},
}
DECISIONS = {
    "classic": {"turn", "drawn", "owing", "swap", "run"},
    "flip": {"turn", "drawn", "owing", "color"},
    "liars": {"turn", "drawn", "claim", "offer", "inspect", "swap"},
    "haft": {"turn", "drawn", "owing", "give"},
    "nomercy": {"turn", "drawn", "owing", "roulette", "swap"},
}
DISTURBANCES = ("drop", "leave", "remove", "wait", "kill")
LONGEST_STALL = 20 + 30 + 3  # A dead process's lease, an away player's wait, a bot's pause.


class Evening:
    def __init__(self, seed, tried):
        self.party, self.tried = Party(seed), tried
        self.rng = self.party.rng
        self.party.start_process()

    def online(self):
        return [guest for guest in self.party.guests if guest.is_online]

    def members(self):
        return [guest for guest in self.party.guests if guest.id in self.party.room.phones]

    def asked(self):
        """The connected phones that the table is waiting for."""
        room = self.party.room
        if room.phase != "playing":
            return [guest for guest in self.online() if guest.id == room.host]
        phones = {room.seated()[seat].phone for seat in room.game.waiting()}
        return [guest for guest in self.online() if guest.id in phones]

    async def run(self, game, steps):
        clock = self.rng.choice([0, 10])
        await self.party.open(4, game, hand_size=4, turn_seconds=clock, **OPTIONS.get(game, {}))
        for _ in range(steps):
            await self.arrive()
            await self.disturb()
            await self.go_on()
            self.check_screens()
        for journal in self.party.store.journals.values():
            outcome = outcome_of(read_journal(journal))
            assert outcome.winners and outcome.refused is None
        for hub in self.party.hubs.copy():
            await self.party.kill(hub)

    def check_screens(self):
        """Whatever frames left out, every connected phone shows the room as it is saved."""
        change = Change(self.party.room, self.party.clock.now(), None)
        frames = FrameBuilder(change, self.party.saved.version)
        for guest in self.online():
            assert guest.room == json.loads(frames.room_json)
            me = {key: value for key, value in guest.me.items() if key != "drew"}  # Sent once.
            assert me == json.loads(encode(frames.state_for(guest.id).me))
        at_table = [player.avatar for player in change.room.players.values() if not player.watch]
        assert len(set(at_table)) == len(at_table)

    async def arrive(self):
        hub = self.rng.choice(self.party.hubs)
        away = [guest for guest in self.members() if not guest.is_online]
        if away and (not self.online() or self.rng.random() < 0.15):
            await self.rng.choice(away).connect(hub)
        if len(self.members()) < 3 or self.rng.random() < 0.01:
            try:
                guest = await self.party.join(hub=hub)
            except Refusal as refusal:
                assert refusal.code == "room_full"
                return
            if self.rng.random() < 0.3:
                await guest.send(self.rng.choice(["add_local", "add_bot"]))

    async def disturb(self):
        """Most often the very person who is asked, and in the way least tried on that decision."""
        party, room = self.party, self.party.room
        ask = room.game.state.decision.name if room.phase == "playing" else room.phase
        kind = min(DISTURBANCES, key=lambda kind: self.tried[ask, kind])
        if self.tried[ask, kind] and self.rng.random() > 0.06:
            return
        guest = self.rng.choice(self.asked() or self.online())
        host = next((other for other in self.online() if other.id == room.host), None)
        if kind == "drop":
            await guest.drop()
        elif kind == "kill":
            await party.kill(guest.hub)
            party.start_process()
        elif kind == "wait":
            await party.wait(self.rng.choice([10, 25]))
        elif len(self.members()) == 1 or (kind == "remove" and not host):
            return
        elif kind == "leave":
            await guest.do("leave")
        else:
            await host.do("remove", player=guest.id)
        self.tried[ask, kind] += 1

    async def go_on(self):
        party = self.party
        if not self.online():
            before = party.saved
            await party.wait(1000)
            assert party.saved == before, "a room with nobody in it played on"
        elif not (asked := self.asked()):
            step = party.room.step
            for _ in range(LONGEST_STALL):
                assert party.clock.is_set(), "nobody is asked, and nothing is due"
                await party.wait(1)
                if party.room.step != step or self.asked():
                    return
            raise AssertionError("the table is stuck")
        elif party.room.phase == "playing":
            assert await self.rng.choice(asked).take_turn(self.rng)
        elif (await asked[0].send("start")).get("code") == "too_few_players":
            await asked[0].send("end")
            await asked[0].send("add_bot", level="easy")


@pytest.mark.parametrize("game", GAMES)
async def test_the_table_always_waits_for_a_connected_person_or_has_a_deadline(game):
    tried = Counter()
    for seed in range(6):
        await Evening(seed, tried).run(game, steps=250)
    assert {(ask, kind) for ask in DECISIONS.get(game, {"turn"}) for kind in DISTURBANCES} <= set(
        +tried
    )
