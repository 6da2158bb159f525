"""Somebody who has only a room's code, and tries every command with several browsers."""

from takkart.protocol.bodies import NewPlayer
from takkart.protocol.events import Left
from takkart.refusal import Refusal
from takkart.rooms import members
from takkart.rooms.codes import hash_token
from takkart.rooms.deadlines import is_attended
from takkart.rooms.roles import WHO_MAY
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
            await self.attack(may_sit=self.party.room.phase == "playing", tries=4)

    async def try_everything(self):
        await self.attack(may_sit=True, tries=20, waits=True)

    async def attack(self, may_sit, tries, waits=False):
        party, before = self.party, self.party.room
        family = {who for who, p in before.players.items() if p.phone and not p.wants} - self.made
        if not before.table_phones():
            return  # Nobody has a seat to lose, so the room is anybody's.
        await self.enter(NewPlayer(watch=not may_sit or self.rng.random() < 0.3))
        await party.wait(31 * waits)
        for _ in range(tries):
            if self.rng.random() < 0.2:
                await self.enter(NewPlayer(reclaim=self.rng.choice(sorted(family))))
            elif online := await self.connected():
                self.tried["stranger was host"] += party.room.host in self.ids()
                command = self.rng.choice([*COMMANDS, *["approve", "remove"] * 4])
                if may_sit or command != "watch":
                    await self.rng.choice(online[:1] * 3 + online).send(
                        command, **self.fields(command)
                    )
            self.check(before, family)
        await self.get_up(before)

    def check(self, before, family):
        room = self.party.room
        self.made |= room.players.keys() - before.players.keys()
        assert room.owner == before.owner
        for who in family:
            assert not room.players[who].left
        for who in family & before.phones.keys():
            assert room.phones[who].token_hash == before.phones[who].token_hash
        if before.has_match:
            assert (room.round, room.paused) == (before.round, before.paused)
            assert room.has_match or room.champions
            assert room.step == before.step or is_attended(before)
        for browser in self.browsers:
            assert browser.id in self.made
            for frame in browser.frames:
                if frame["type"] == "state" and frame["me"]["seat"] is None:
                    self.check_shows_no_hand(frame)
            assert not before.has_match or not any(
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
            if not room.phone_with(hash_token(browser.ticket.token)):
                await self.browsers.pop(self.browsers.index(browser)).drop()
            elif browser.hub not in self.party.hubs:
                browser.connection = None
                await browser.connect()
        return self.browsers

    def fields(self, command):
        room, flag = self.party.room, self.rng.random() < 0.5
        askers = [who for who, player in room.players.items() if player.wants]
        players = [player.id for player in room.active_players()]
        return {
            "player": self.rng.choice((command == "approve" and askers) or sorted(room.players)),
            "players": self.rng.sample(players, len(players)),
            "step": room.step,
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
        if room.has_match and not before.has_match:
            for browser in await self.connected():
                await browser.send("end")
        while phones := self.party.room.player_phones() & self.made:
            await self.remove(min(phones))

    async def remove(self, who):
        """As `leave` does, for a browser that they may have closed."""
        async with self.party.hubs[0].use(self.party.code) as live:
            await live.update(lambda change: members.remove(change, change.room.player(who), Left))
        await self.party.settle()

    async def go(self):
        for browser in self.browsers:
            if browser.hub in self.party.hubs:
                await browser.drop()
