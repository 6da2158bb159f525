"""A socket client that knows no rule: it plays whatever `me.moves` lists."""

import asyncio
import json
import secrets
from random import Random

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PATIENCE = 20


async def request(method, url, **arguments):
    # Loopback only, so no proxy from the environment and no certificates to load.
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=PATIENCE) as http:
        return await http.request(method, url, **arguments)


def pick(state, rng):
    """A legal move that brings the round nearer its end, or None if nothing is asked."""
    me, table = state["me"], state["table"]
    asked = [
        choice
        for choice in me["moves"]
        if choice["do"] not in ("uno", "catch")
        and choice.get("seat", me["seat"]) in table["waiting"]
    ]
    if not asked:
        return None
    preferred = [choice for choice in asked if choice["do"] in ("play", "believe")]
    choice = rng.choice(preferred if preferred and rng.random() < 0.9 else asked)
    if "claim" in choice:
        # Players who lie about draw cards, and believe each other, never run out of cards.
        calm = [c for c in asked if c["do"] == "play" and "draw" not in c.get("claim", [""])[0]]
        choice = rng.choice(calm or [choice])
    return {
        key: rng.choice(value) if isinstance(value, list) else value
        for key, value in choice.items()
    }


class Client:
    """`state` is the newest state, with `room` filled in; `frames` is all that has arrived."""

    def __init__(self, url, ticket):
        self.url = url
        self.code, self.player, self.token = ticket["code"], ticket["player"], ticket["token"]
        self.socket = self.reader = self.state = self.close_code = None
        self.frames = []
        self.changed = asyncio.Event()

    @classmethod
    async def create(cls, url, **body):
        return await cls._enter(url, "/api/rooms", body)

    @classmethod
    async def join(cls, url, code, **body):
        return await cls._enter(url, f"/api/rooms/{code}/players", body)

    @classmethod
    async def _enter(cls, url, path, body):
        response = await request("POST", url + path, json=body)
        assert response.status_code == 201, response.text
        return await cls(url, response.json()).connect()

    async def connect(self, url=None):
        """Open a socket in place of any other, perhaps to another server."""
        await self.close()
        self.url = url or self.url
        self.socket = await connect(f"ws{self.url[4:]}/ws/{self.code}", proxy=None)
        self.state = self.close_code = None
        self.reader = asyncio.create_task(self._read())
        await self.socket.send(json.dumps({"type": "hello", "token": self.token}))
        await self.until(lambda: self.state)
        return self

    async def close(self):
        if self.socket:
            await self.socket.close()
            await self.reader

    async def _read(self):
        try:
            async for text in self.socket:
                frame = json.loads(text)
                self.frames.append(frame)
                if frame["type"] == "state":
                    self.state = {"room": self.state and self.state["room"], **frame}
                self.changed.set()
        except ConnectionClosed:
            pass
        self.close_code = self.socket.close_code
        self.changed.set()

    async def until(self, condition, seconds=PATIENCE):
        """Wait for `condition()` to be true. A socket that closes first raises ConnectionError."""
        async with asyncio.timeout(seconds):
            while not (result := condition()):
                if self.close_code is not None:
                    raise ConnectionError(f"closed with {self.close_code}")
                self.changed.clear()
                await self.changed.wait()
        return result

    async def send(self, type, id=None, **fields):
        """Send a command, and give its answer: a state or an error."""
        id, since = id or secrets.token_hex(6), len(self.frames)
        await self.socket.send(json.dumps({"type": type, "id": id, **fields}))
        answers = await self.until(
            lambda: [f for f in self.frames[since:] if id in (f.get("ack"), f.get("id"))]
        )
        return answers[0]

    async def do(self, type, **fields):
        """Send a command that has to be accepted."""
        answer = await self.send(type, **fields)
        assert answer["type"] == "state", answer
        return answer

    async def move(self, do, id=None, **fields):
        return await self.send("move", id, step=self.table["step"], move={"do": do, **fields})

    async def play(self, rng=None, until=None):
        """Play until the round is over, or `until()` is true."""
        rng = rng or Random(self.player)

        def done():
            return self.room["phase"] in ("round_over", "match_over") or (until and until())

        def asked():
            return self.table and (self.me["curtain"] is not None or pick(self.state, Random(0)))

        while await self.until(lambda: done() or asked()) and not done():
            if self.me["curtain"] is not None:
                answer = await self.send("lift", seat=self.me["curtain"])
            else:
                answer = await self.move(**pick(self.state, rng))
            assert answer.get("code") in (None, "stale", "not_your_turn"), answer

    async def record(self, round_number, tail=""):
        return await request(
            "GET",
            f"{self.url}/api/rooms/{self.code}/rounds/{round_number}{tail}",
            headers={"Authorization": f"Bearer {self.token}"},
        )

    @property
    def room(self):
        return self.state["room"]

    @property
    def table(self):
        return self.state["table"]

    @property
    def me(self):
        return self.state["me"]

    @property
    def events(self):
        return [event for frame in self.frames for event in frame.get("events", ())]


async def seat_table(url, players=2, **room):
    """A dealt round. The first client is the host."""
    clients = [await Client.create(url, **room)]
    for _ in range(players - 1):
        clients.append(await Client.join(url, clients[0].code))
    await clients[0].do("start")
    await catch_up(clients)
    return clients


async def catch_up(clients):
    newest = max(client.state["v"] for client in clients)
    for client in clients:
        await client.until(lambda client=client: client.state["v"] >= newest)


async def play_round(clients):
    await asyncio.gather(*(client.play() for client in clients))
