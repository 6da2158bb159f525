"""Somebody who has only a room's code, and tries every command with several browsers."""

from takkart.protocol.bodies import NewPlayer
from takkart.protocol.events import Left
from takkart.refusal import Refusal
from takkart.rooms.clocks.deadlines import is_attended
from takkart.rooms.people import members
from takkart.rooms.people.roles import WHO_MAY
from takkart.rooms.state.codes import hash_token
from tests.rooms.party import Guest

COMMANDS = [kind.__struct_config__.tag for kind in WHO_MAY]
MAX_BROWSERS = 3


class Stranger:
    """They sit down only while a round is in play or the family sleeps, and get up again before
    the family goes on. Somebody whom the family sees arrive, and deals in, is its guest.
    """

    def __init__(self, party, tried):
        self.party, self.rng, self.tried = party, party.rng, tried
        self.browsers, self.made = [], set()

    def ids(self):
        return {browser.id for browser in self.browsers}

    async def try_something(self, chance):
        if self.rng.random() < chance:
            await self.attack(may_sit=self.party.room.match.phase == "playing", tries=4)

    async def try_everything(self):
        await self.attack(may_sit=True, tries=20, waits=True)

    async def attack(self, may_sit, tries, waits=False):
        party, before = self.party, self.party.room
        family = {
            who for who, p in before.people.players.items() if p.phone and not p.wants
        } - self.made
        if not before.table_phones():
            return  # Nobody has a seat to lose, so the room is anybody's.
        await self.enter(NewPlayer(watch=not may_sit or self.rng.random() < 0.3))
        await party.wait(31 * waits)
        for _ in range(tries):
            if self.rng.random() < 0.2:
                await self.enter(NewPlayer(reclaim=self.rng.choice(sorted(family))))
            elif online := await self.connected():
                self.tried["stranger was host"] += party.room.people.host in self.ids()
                command = self.rng.choice([*COMMANDS, *["approve", "remove"] * 4])
                if may_sit or command != "watch":
                    await self.rng.choice(online[:1] * 3 + online).send(
                        command, **self.fields(command)
                    )
            self.check(before, family)
        await self.get_up(before)

    def check(self, before, family):
        room = self.party.room
        self.made |= room.people.players.keys() - before.people.players.keys()
        assert room.people.owner == before.people.owner
        for who in family:
            assert not room.people.players[who].left
        for who in family & before.people.phones.keys():
            assert room.people.phones[who].token_hash == before.people.phones[who].token_hash
        if before.match.is_under_way:
            assert (room.match.round, room.clocks.paused) == (
                before.match.round,
                before.clocks.paused,
            )
            assert room.match.is_under_way or room.match.champions
            assert room.play.step == before.play.step or is_attended(before)
        for browser in self.browsers:
            assert browser.id in self.made
            for frame in browser.frames:
                if frame["type"] == "state" and frame["me"]["seat"] is None:
                    self.check_shows_no_hand(frame)
            assert not before.match.is_under_way or not any(
                f["me"]["hand"] for f in browser.frames if "me" in f
            )
            browser.frames.clear()

    def check_shows_no_hand(self, frame):
        table = frame["table"] or {"seats": [], "ask": "over"}
        assert not any("only" in event for event in [*frame["events"], *frame.get("history", [])])
        assert frame["me"].get("seats") or not any("backs" in seat for seat in table["seats"])
        assert table["ask"] == "over" or not any("hand" in seat for seat in table["seats"])

    async def enter(self, newcomer):
        party, hub = self.party, self.rng.choice(self.party.hubs)
        try:
            ticket = await hub.join(party.code, newcomer, "stranger")
        except Refusal:
            return
        self.tried["stranger asked" if newcomer.reclaim else "stranger joined"] += 1
        self.made.add(ticket.player)
        browser = await Guest(party, ticket).connect(hub)
        self.browsers.insert(len(self.browsers) if newcomer.reclaim else 0, browser)
        if len(self.browsers) > MAX_BROWSERS:
            await self.browsers.pop(1).drop()

    async def connected(self):
        """A killed process takes their sockets too."""
        room = self.party.room
        for browser in self.browsers.copy():
            if not room.people.phone_with(hash_token(browser.ticket.token)):
                await self.browsers.pop(self.browsers.index(browser)).drop()
            elif browser.hub not in self.party.hubs:
                browser.connection = None
                await browser.connect()
        return self.browsers

    def fields(self, command):
        room, flag = self.party.room, self.rng.random() < 0.5
        askers = [who for who, player in room.people.players.items() if player.wants]
        players = [player.id for player in room.people.active()]
        return {
            "player": self.rng.choice(
                (command == "approve" and askers) or sorted(room.people.players)
            ),
            "players": self.rng.sample(players, len(players)),
            "step": room.play.step,
            "move": {"do": "draw", "seat": self.rng.choice([None, 0, 1])},
            "seat": self.rng.randrange(2),
            "name": "Eve",
            "text": "hello",
            "watch": flag,
            "paused": flag,
            "chat": flag,
        }

    async def get_up(self, before):
        """Their spectators and requests stay. A match that they dealt themselves ends."""
        room = self.party.room
        if room.match.is_under_way and not before.match.is_under_way:
            for browser in await self.connected():
                await browser.send("end")
        while phones := self.party.room.people.player_phones() & self.made:
            await self.remove(min(phones))

    async def remove(self, who):
        """As `leave` does, for a browser that they may have closed."""
        async with self.party.hubs[0].use(self.party.code) as live:
            await live.update(
                lambda change: members.remove(change, change.room.people.player(who), Left)
            )
        await self.party.settle()

    async def go(self):
        for browser in self.browsers:
            if browser.hub in self.party.hubs:
                await browser.drop()
