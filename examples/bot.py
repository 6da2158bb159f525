"""Joins a room and plays any game: python examples/bot.py LINK [NAME]. Needs `websockets`."""

import json
import random
import re
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.sync.client import connect


def choose(moves: list[dict]) -> dict:
    """Its whole strategy. A list in a move is a choice, and every combination is legal."""
    best = next((m for do in ("uno", "play", "draw") for m in moves if m["do"] == do), moves[0])
    return {key: random.choice(it) if isinstance(it, list) else it for key, it in best.items()}


def play(link: str = "", name: str = "Example bot") -> None:
    if not (room := re.search(r"(?:(https?)://)?([\w\[]\S*?)/r/(\d+)", link, re.I | re.A)):
        sys.exit("Give a room's link, such as http://localhost:8000/r/482913")
    site, code = f"{(room[1] or 'http').lower()}://{room[2]}", room[3]
    key = re.search(r"[?&#]key=([\w-]+)", link)  # A kept table's link has one.
    body = json.dumps({"name": name, "key": key and key[1]}).encode()
    join = Request(f"{site}/api/rooms/{code}/players", body, {"Content-Type": "application/json"})
    token = json.load(urlopen(join, timeout=30))["token"]
    with connect(f"ws{site.removeprefix('http')}/ws/{code}") as socket:
        socket.send(json.dumps({"type": "hello", "token": token}))
        # Errors need no handling: a move that comes too late is followed by a newer state.
        for frame in map(json.loads, socket):
            if frame["type"] == "state" and frame["me"]["moves"]:
                time.sleep(0.05)  # The server takes 20 commands a second.
                move = {"step": frame["table"]["step"], "move": choose(frame["me"]["moves"])}
                socket.send(json.dumps({"type": "move", "id": str(frame["v"]), **move}))


if __name__ == "__main__":
    try:
        play(*sys.argv[1:3])
    except Exception as error:
        sys.exit(error.read().decode() if isinstance(error, HTTPError) else str(error))
