"""A table at which the test plays every seat that has no phone, over a real socket.

with Table(server, phone, hands=["red-1", "red-skip blue-2"], discard="red-7", turn=1) as table:
    table.seats[1].play("red-skip")
"""

import json
from contextlib import ExitStack
from itertools import count

from websockets.sync.client import connect

from tests.browser.tables import PILE, post

NAMES = {
    "en": "Arash Dara Bita Kian Mina Omid Baba Elif Sam Nika",
    "fa": "آرش دارا بیتا کیان مینا امید بابا الهه سام نیکا",
}
FACES = ["fox", "owl", "cat", "panda", "rabbit", "frog", "lion", "penguin", "tiger", "koala"]


class Rival:
    def __init__(self, socket, token):
        self.socket, self.ids = socket, count()
        socket.send(json.dumps({"type": "hello", "token": token}))
        self.state = json.loads(socket.recv(30))

    def send(self, kind, **fields):
        """Gives the error code, or None."""
        number = f"r{next(self.ids)}"
        self.socket.send(json.dumps({"type": kind, "id": number, **fields}))
        while True:
            frame = json.loads(self.socket.recv(30))
            if frame["type"] == "state":
                self.state = frame
            if number in (frame.get("ack"), frame.get("id")):
                return frame.get("code")

    def move(self, verb, face=None, **fields):
        self.send("back")  # Its answer comes after every state that is on its way.
        if face:
            fields["card"] = next(c["id"] for c in self.state["me"]["hand"] if c["face"] == face)
        refused = self.send("move", step=self.state["table"]["step"], move={"do": verb, **fields})
        assert not refused, (verb, face, refused)

    def play(self, face, **fields):
        self.move("play", face, **fields)


class Table(ExitStack):
    """The phones take the first seats. Other keyword arguments are a record's position."""

    def __init__(self, server, *phones, game="classic", options=None, names=None, **position):
        super().__init__()
        self.server = server
        names = names or NAMES[phones[0].language if phones else "en"].split()
        people = [{"name": name, "avatar": face} for name, face in zip(names, FACES, strict=False)]
        tickets = [post(server, "/api/rooms", game=game, options=options or {}, **people[0])]
        self.code = tickets[0]["code"]
        for person in people[1 : len(position["hands"])]:
            tickets.append(post(server, f"/api/rooms/{self.code}/players", **person))
        self.seats = [*phones]
        for ticket in tickets[len(phones) :]:
            url = f"ws://127.0.0.1:{server.port}/ws/{self.code}"
            socket = self.enter_context(connect(url, proxy=None, max_queue=None))
            self.seats.append(Rival(socket, ticket["token"]))
        self.stage(**position)
        for phone, ticket in zip(phones, tickets, strict=False):
            phone.remember(ticket)
            phone.open(f"/r/{self.code}").see(".felt")

    def watch(self, phone):
        phone.remember(post(self.server, f"/api/rooms/{self.code}/players", watch=True))
        phone.open(f"/r/{self.code}").see(".felt")

    def stage(self, **position):
        self.server.stage(self.code, **{"draw": PILE} | position)
