"""Joins a room and plays any game: python examples/bot.py LINK [NAME]. Needs `websockets`."""

import json
import random
import re
import sys
import time
import uuid
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect


def choose(moves: list[dict]) -> dict:
    """Its whole strategy. A list in a move is a choice, and every combination is legal."""
    best = next((m for do in ("uno", "play", "draw") for m in moves if m["do"] == do), moves[0])
    return {key: random.choice(it) if isinstance(it, list) else it for key, it in best.items()}


def play(link: str = "", name: str = "Example bot") -> None:
    if not (room := re.search(r"(?:(https?)://)?([\w\[]\S*?)/r/(\d+)", link, re.I | re.A)):
        sys.exit("Give a room's link, such as http://localhost:8000/r/482913")
    scheme, server, code = (room[1] or "http").lower(), room[2], room[3]
    key = re.search(r"[?&#]key=([\w-]+)", link)
    body = json.dumps({"name": name, "key": key and key[1]}).encode()
    url = f"{scheme}://{server}/api/rooms/{code}/players"
    with urlopen(Request(url, body, {"Content-Type": "application/json"}), timeout=30) as answer:
        token = json.load(answer)["token"]
    with connect(f"{scheme.replace('http', 'ws')}://{server}/ws/{code}") as socket:
        socket.send(json.dumps({"type": "hello", "token": token}))
        state = unanswered = None
        for frame in map(json.loads, socket):
            if frame["type"] == "state":
                state = frame
            elif frame["type"] == "error" and frame["code"] != "stale":
                time.sleep(1)  # The room is paused, or the bot is too quick. It tries again.
            if unanswered in (frame.get("ack"), frame.get("id")):
                unanswered = None
            if state and state["me"]["moves"] and not unanswered:
                move = {"step": state["table"]["step"], "move": choose(state["me"]["moves"])}
                unanswered = uuid.uuid4().hex
                socket.send(json.dumps({"type": "move", "id": unanswered, **move}))


if __name__ == "__main__":
    try:
        play(*sys.argv[1:3])
    except (OSError, WebSocketException) as error:
        sys.exit(error.read().decode() if isinstance(error, HTTPError) else str(error))
