"""People come, go and wait at random, in every game, while a stranger tries everything."""

import json
from collections import Counter

import pytest

from takkart.engine.catalog import GAMES
from takkart.engine.records import read_journal
from takkart.engine.replay import outcome_of
from takkart.live.frames import FrameBuilder
from takkart.protocol.bodies import NewPlayer
from takkart.protocol.codec import encode
from takkart.refusal import Refusal
from takkart.rooms.clocks.deadlines import PATIENCE_SECONDS
from takkart.rooms.phones.presence import LEASE_SECONDS
from takkart.rooms.saved import read_room
from takkart.rooms.state.change import Change
from takkart.rooms.state.codes import hash_token
from tests.rooms.party import Guest, Party
from tests.rooms.stranger import Stranger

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
HABITS = ("pause", "hand_over", "transfer", "arrange", "configure", "sleep", "walk_off", "reclaim")
MAX_ROOM_BYTES = 12_000


class Evening:
    def __init__(self, seed, tried):
        self.party, self.tried = Party(seed, rate_limits=False), tried
        self.rng = self.party.rng
        self.party.start_process()
        self.stranger = Stranger(self.party, tried)
        self.ended = set()
        """The rounds that a host has ended."""
        save = self.party.store.save
        self.party.store.save = lambda write: self.note(write) or save(write)

    def note(self, write):
        if write.finished_round and not read_room(write.room).play.state.winners:
            self.ended.add(write.finished_round)

    def online(self):
        return [guest for guest in self.party.guests if guest.is_online]

    def members(self):
        room = self.party.room
        return [g for g in self.party.guests if room.people.phone_with(hash_token(g.ticket.token))]

    def host(self):
        return next(
            (guest for guest in self.online() if guest.id == self.party.room.people.host), None
        )

    def at_table(self):
        """The connected phones of those who are dealt in, or would be between matches."""
        room = self.party.room
        seated = (
            {p.phone for p in room.seated() if p.phone} if room.match.phase == "playing" else None
        )
        phones = seated or room.table_phones() or room.people.phones
        return [guest for guest in self.online() if guest.id in phones]

    def asked(self):
        """The connected phones that the table is waiting for."""
        room = self.party.room
        if room.match.phase != "playing" or room.clocks.paused:
            return [guest for guest in self.online() if guest.id == room.people.host]
        phones = {room.seated()[seat].phone for seat in room.game.waiting()}
        return [guest for guest in self.online() if guest.id in phones]

    async def run(self, game, steps):
        clocks = {
            "turn_seconds": self.rng.choice([0, 10]),
            "away_seconds": self.rng.choice([0, 30]),
        }
        await self.party.open(4, game, hand_size=4, **clocks, **OPTIONS.get(game, {}))
        for _ in range(steps):
            await self.arrive()
            await self.disturb()
            await self.follow_a_habit()
            await self.stranger.try_something(chance=0.1)
            await self.go_on()
            self.check_screens()
            assert len(self.party.saved.room) < MAX_ROOM_BYTES
        for (_, number), journal in self.party.store.journals.items():
            outcome = outcome_of(read_journal(journal))
            assert bool(outcome.winners) != (number in self.ended) and outcome.refused is None
        await self.stranger.go()
        for hub in self.party.hubs.copy():
            await self.party.kill(hub)

    def check_screens(self):
        """Whatever frames left out, every connected phone shows the room as it is saved."""
        change = Change(self.party.room, self.party.clock.now(), None)
        frames = FrameBuilder(change, self.party.saved.version)
        for guest in self.online():
            assert guest.room == json.loads(frames.room_json_for(guest.id))
            me = {key: value for key, value in guest.me.items() if key != "drew"}  # Sent once.
            assert me == json.loads(encode(frames.state_for(guest.id).me))
        at_table = [
            player.avatar for player in change.room.people.players.values() if not player.watch
        ]
        assert len(set(at_table)) == len(at_table)

    async def arrive(self):
        hub = self.rng.choice(self.party.hubs)
        away = [guest for guest in self.members() if not guest.is_online]
        if away and (not self.at_table() or self.rng.random() < 0.15):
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
        ask = room.game.state.decision.name if room.match.phase == "playing" else room.match.phase
        kind = min(DISTURBANCES, key=lambda kind: self.tried[ask, kind])
        if (self.tried[ask, kind] and self.rng.random() > 0.06) or not self.online():
            return
        guest = self.rng.choice(self.asked() or self.online())
        host = self.host()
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
        elif "code" in await host.send("remove", player=guest.id):
            assert guest.id == room.people.owner
            return
        self.tried[ask, kind] += 1

    async def follow_a_habit(self):
        """The least tried that is possible now."""
        is_time = self.rng.random() < 0.06
        for habit in sorted(HABITS, key=self.tried.__getitem__):
            if not (host := self.host()) or (self.tried[habit] and not is_time):
                return
            if await getattr(self, habit)(host) is not False:
                self.tried[habit] += 1
                return

    async def pause(self, host):
        if "code" in await host.send("pause", paused=True):
            return False
        step = self.party.room.play.step
        await self.party.wait(40)
        assert self.party.room.play.step == step
        return True

    async def hand_over(self, host):
        return "code" not in await host.send("hand_over", player=self.rng.choice(self.online()).id)

    async def transfer(self, _):
        party, old, hub = self.party, self.rng.choice(self.online()), self.party.hubs[-1]
        transfer = await hub.offer_transfer(party.code, old.ticket.token)
        party.guests.append(Guest(party, await hub.join(party.code, NewPlayer(transfer=transfer))))
        assert (await party.guests[-1].connect(hub)).id == old.id and not old.is_online

    async def reclaim(self, host):
        if not (away := self.party.summary.away):
            return False
        try:
            asker = await self.party.join(wants=self.rng.choice(away).id, address="family")
        except Refusal as refusal:
            assert refusal.code == "rate_limited"
            return False
        if "code" in await host.send("approve", player=asker.id):
            await asker.do("leave")
            return False
        return True

    async def arrange(self, host):
        await host.send("end")
        players = [player.id for player in self.party.room.people.active()]
        await host.do("arrange", players=self.rng.sample(players, len(players)))

    async def configure(self, host):
        options = {**host.room["options"], "turn_seconds": self.rng.choice([0, 10])}
        return "code" not in await host.send("configure", options=options)

    async def sleep(self, host):
        """Every phone sleeps, and the stranger has the room to themselves."""
        if self.tried["sleep"] % 2:
            await host.send("end")
        await self.party.sleep(*self.online(), seconds=self.rng.choice([21, 31, 300]))
        await self.stranger.try_everything()

    async def walk_off(self, host):
        """The host leaves the page open, and any other player gets the table moving."""
        party, before = self.party, self.party.room
        others = [guest for guest in self.at_table() if guest is not host]
        if self.asked() != [host] or not others or others[0].id not in before.table_phones():
            return False
        await party.wait(PATIENCE_SECONDS + LONGEST_STALL)
        if party.room.play.step == before.play.step:
            await self.get_moving(others[0])
            await party.wait(LONGEST_STALL)
            assert (
                party.room.play.step != before.play.step
                or self.asked() != [host]
                or before.clocks.paused
            )
        return True

    async def get_moving(self, guest):
        room = self.party.room
        if room.clocks.paused:
            await guest.do("pause", paused=False)
        elif room.match.phase == "playing":
            for seat in room.game.waiting():
                if room.player_at(seat).phone not in (None, guest.id):
                    await guest.do("stand_in", player=room.match.seats[seat])
        elif (answer := await guest.send("start")).get("code") == "too_few_players":
            await guest.do("add_bot", level="easy")
            await self.get_moving(guest)
        else:
            assert answer["type"] == "state", answer

    async def go_on(self):
        party = self.party
        if not self.at_table():
            await party.wait(LEASE_SECONDS)  # A killed process's players still count until then.
            before = party.room
            await party.wait(40)
            only_bots = before.match.phase == "playing" and not any(
                p.phone for p in before.seated()
            )
            assert party.room.play.step == before.play.step or only_bots, (
                "it played on with no player"
            )
        elif not (asked := self.asked()):
            step = party.room.play.step
            for _ in range(LONGEST_STALL):
                await party.wait(1)
                if party.room.play.step != step or self.asked() or not self.at_table():
                    return
            if party.room.people.host in self.stranger.ids():
                await party.wait(PATIENCE_SECONDS)
                await self.get_moving(self.at_table()[0])
                return
            assert party.room.rules.options["away_seconds"] == 0, "the table is stuck"
            await self.at_table()[0].do("back")  # A bot may have their seat, and so the role.
            await self.get_moving(self.host())
            self.tried["stand_in"] += 1
        elif party.room.match.phase == "playing" and not party.room.clocks.paused:
            assert await self.rng.choice(asked).take_turn(self.rng)
        else:
            await self.get_moving(asked[0])


@pytest.mark.parametrize("game", GAMES)
async def test_a_connected_player_can_always_get_the_table_moving_and_a_stranger_gains_nothing(
    game,
):
    tried = Counter()
    wanted = {(ask, kind) for ask in DECISIONS.get(game, {"turn"}) for kind in DISTURBANCES}
    wanted |= {*HABITS, "stranger joined", "stranger asked", "stranger was host"}
    # A new command changes what the seeds lead to, so more evenings run until all has come up.
    for seed in range(10):
        if seed < 3 or not wanted <= set(+tried):
            await Evening(seed, tried).run(game, steps=250)
    assert wanted <= set(+tried)
