"""Films a short round on a phone, for the README."""

import base64
import io
from itertools import pairwise
from pathlib import Path

from PIL import Image

from tests.browser.phone import Phone
from tests.browser.rivals import Table
from tests.browser.scenes import calm
from tests.support.staged import Staged

FRAME_MS = 100
HANDS = [
    "red-skip red-2 yellow-8 wild-draw4",
    "green-1 green-6 blue-3 blue-9 yellow-4",
    "red-reverse yellow-3 green-5 green-8",
    "red-5 blue-2 blue-6 green-7 yellow-1 yellow-2",
]


def play(phone: Phone, table: Table) -> None:
    def pause() -> None:
        phone.page.wait_for_timeout(350)
        calm(phone)
        phone.page.wait_for_timeout(450)

    _, dara, bita, kian = table.seats
    steps = [
        lambda: phone.tap_card("red-skip"),
        lambda: bita.play("red-reverse"),
        lambda: dara.move("draw"),
        lambda: phone.tap_card("red-2"),
        lambda: kian.play("blue-2"),
        lambda: bita.move("draw"),
        lambda: dara.play("blue-9"),
        lambda: phone.tap("move.uno"),
        lambda: phone.tap_card("wild-draw4"),
        lambda: phone.touch('.picks [data-color="yellow"]'),
        lambda: kian.move("challenge"),
        lambda: bita.play("yellow-3"),
        lambda: dara.play("yellow-4"),
        lambda: phone.tap_card("yellow-8"),
    ]
    for step in steps:
        pause()
        step()
    phone.see(".results")
    phone.page.wait_for_timeout(3000)


def film(browser, server: Staged, path: Path) -> None:
    phone = Phone(browser, server.url, reduced_motion="no-preference")
    devtools = phone.context.new_cdp_session(phone.page)
    frames: dict[int, str] = {}

    def keep(frame: dict) -> None:
        frames[int(frame["metadata"]["timestamp"] * 1000) // FRAME_MS] = frame["data"]
        devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    position = {"hands": HANDS, "discard": "red-7", "draw": "green-4 " * 40}
    with Table(server, phone, options={"target": 500, "turn_seconds": 0}, **position) as table:
        devtools.on("Page.screencastFrame", keep)
        devtools.send("Page.startScreencast")
        play(phone, table)
        devtools.remove_listener("Page.screencastFrame", keep)
    phone.close()

    times = sorted(frames)
    first, *rest = (Image.open(io.BytesIO(base64.b64decode(frames[at]))) for at in times)
    lengths = [(end - start) * FRAME_MS for start, end in pairwise(times)]
    first.save(path, save_all=True, append_images=rest, duration=[*lengths, 2000], quality=45)
