"""A walk through every screen, for the accessibility tests and for screenshots.

Each walk yields a name whenever its phone shows something new.
"""

from contextlib import contextmanager
from unittest.mock import patch

from takkart.engine.records import journal_head
from tests.browser.tables import (
    PILE,
    SEVEN,
    THIRTY,
    keep_table,
    key_of,
    let_a_bot_play_for,
    post,
    sit,
    socket_of,
    some,
)
from tests.coach.rounds import record_of

LONGEST_TITLE = "Der große Familienabend bei Oma und Opa!"


def sheet(phone, name, *taps):
    phone.tap(*taps)
    phone.see(f'[data-sheet="{name}"]')
    yield name
    phone.tap("close")


@contextmanager
def as_a_tv(phone):
    """The smallest screen that gets the TV's own lobby."""
    size = phone.page.viewport_size
    phone.page.set_viewport_size({"width": 700, "height": 380})
    yield
    phone.page.set_viewport_size(size)


def getting_in(phone, server):
    phone.open().see(".games button")
    yield "home"
    yield from sheet(phone, "name", "name.change")
    yield from sheet(phone, "computer", "home.adjust")
    yield from sheet(phone, "tv", "home.tv")
    yield from sheet(phone, "language", "language")
    phone.open("/r/000000").see(".notice")
    yield "no-room"
    options = {"stacking": "same", "jump_in": True}
    code = post(server, "/api/rooms", name="Mina", options=options)["code"]
    phone.open(f"/r/{code}").see("[data-game]")
    yield "door"
    phone.tap("door.join")
    phone.see("[data-rule]")
    yield "guest-lobby"
    yield from sheet(phone, "name", "people.rename")
    phone.page.evaluate("localStorage.clear()")
    phone.open().tap("home.tv")
    phone.submit("home.tv.code", code)
    phone.see(".lobby .qr")
    yield "upright-tv-lobby"
    with as_a_tv(phone):
        phone.see(".tv-lobby")
        yield "tv-lobby"
    with patch.object(server.settings, "host_password", "open sesame"):
        phone.open().tap("home.online")
        phone.submit("password.label", "open barley")
        phone.see('[aria-invalid="true"]')
        yield "password"


def hosting(phone, server):
    sit(server, phone, bots=2)
    phone.see("[data-rule]")
    yield "lobby"
    phone.choose("preset", "party")
    yield from sheet(phone, "options", "options")
    yield from sheet(phone, "seat", "lobby.empty_seat")
    yield from sheet(phone, "bot", "people.add_bot")
    phone.tap("chat")
    phone.submit("chat.message", "سلام! Ready?")
    phone.see(".messages li")
    yield from sheet(phone, "chat")
    yield from sheet(phone, "guide", "guide")


def classic(phone, server):
    hands = [SEVEN, some(5), "blue-9", "red-7 " + some(6)]
    code = sit(server, phone, hands=hands, discard="red-3", turn=3)
    phone.see('.discards[data-face="red-7"]')
    yield "classic"
    phone.tap_card("wild-draw4")
    yield "colours"
    phone.tap("cancel")
    yield from sheet(phone, "menu", "menu")
    for name in ("rules", "people", "invite", "log"):
        yield from sheet(phone, name, "menu", name)
    hands = [SEVEN, some(5), some(3), "wild-draw4 blue-1 blue-2 yellow-9"]
    server.stage(code, hands=hands, discard="red-7", draw=PILE, turn=3)
    phone.button("move.challenge").wait_for()
    yield "owing"
    yield from sheet(phone, "shown", "move.challenge")
    hands = ["red-1", SEVEN, "blue-9 wild", "green-1 yellow-skip red-5"]
    server.stage(code, hands=hands, discard="red-7", draw=PILE)
    phone.tap_card("red-1")
    phone.see(".results")
    yield "results"


def ten_seats(phone, server):
    hands = [THIRTY, *(some(count) for count in (4, 12, 1, 7, 3, 9, 1, 5, 6))]
    sit(server, phone, hands=hands, discard="green-7", turn=9)
    phone.see("[data-playable]")
    yield "ten-seats"
    phone.tap_card("wild")
    yield "ten-seats-colours"


def flip(phone, server):
    mine = (
        "red-3/pink-5 red-skip/teal-draw5 yellow-8/orange-skipall green-1/purple-2 "
        "blue-6/purple-reverse wild/wild-drawcolor wild-flip/wild-flip"
    )
    other = "green-5/orange-1 green-6/pink-2 blue-2/orange-8 yellow-1/purple-7 blue-4/pink-4"
    pile = "blue-1/teal-4 green-2/teal-9 " * 20
    table = {"hands": [mine, other, f"red-9/teal-7 {other}"], "draw": pile, "turn": 2}
    code = sit(server, phone, game="flip", discard="red-7/teal-5", **table)
    phone.see("[data-playable]")
    yield "flip-light"
    phone.touch(".backs")
    yield from sheet(phone, "backs")
    server.stage(code, discard="red-7/teal-5", side="dark", **table)
    phone.see('.discards[data-face="teal-7"]')
    yield "flip-dark"


def liars(phone, server):
    mine = "red-2 red-skip* yellow-4* green-4 blue-9* blue-3 wild-draw4*"
    code = sit(server, phone, game="liars", hands=[mine, some(4), some(6)], discard="red-8")
    phone.tap_card("yellow-4")
    yield "liars-lie"
    hands = [mine, some(4), "red-5* green-1 green-2"]
    server.stage(code, hands=hands, discard="red-8", draw=PILE, turn=2)
    phone.button("move.liar").wait_for()
    yield "liars-claim"


def haft(phone, server):
    mine = "hearts-7 hearts-q clubs-2 clubs-j diamonds-10 spades-a spades-k"
    hands = [mine, some(5, "spades-4"), some(2, "spades-4"), "clubs-k " + some(5, "spades-4")]
    sit(
        server,
        phone,
        game="haft",
        hands=hands,
        discard="clubs-5",
        draw=some(20, "hearts-3"),
        turn=3,
    )
    phone.see("[data-playable]")
    yield "haft"
    phone.tap_card("clubs-2")
    phone.see('[data-ask="give"]')
    phone.tap_card("spades-a")
    yield "haft-gift"


def no_mercy(phone, server):
    mine = (
        "red-1 red-discardall red-draw4 yellow-0 yellow-skipall green-7 green-draw2 blue-3 "
        "blue-skip wild-reverse4 wild-draw6 wild-draw10 wild-roulette"
    )
    hands = [mine, some(9), some(21), some(4), "wild-draw6 green-1 green-2"]
    sit(server, phone, game="nomercy", hands=hands, discard="blue-8", turn=4)
    phone.see(".owed")
    yield "no-mercy"


def one_phone(phone, server):
    code = phone.open().create("classic", way="home.phone")
    yield "one-phone-lobby"
    server.stage(code, hands=["red-1 blue-2", SEVEN], discard="red-7", draw=PILE)
    phone.tap("lift")
    phone.tap_card("red-1")
    phone.see(".curtain .catch")
    yield "curtain"
    phone.tap("menu", "people", "people.add_local", "close", "menu", "room.end", "confirm")
    server.stage(code, hands=[some(3)] * 3, discard="red-7", draw=PILE, turn=1)
    let_a_bot_play_for(server, code, "p1", "p3")
    phone.see('[data-do="seat.back"] + [data-do="seat.back"]')
    yield "curtain-with-bots"


def replay(phone, server):
    sit(server, phone, game="liars", bots=3)
    phone.start()
    phone.tap("menu", "room.end", "confirm", "menu", "replay", "replay.next")
    yield from sheet(phone, "replay")


def watching(phone, server):
    code = sit(server, phone, bots=6)
    post(server, f"/api/rooms/{code}/players", name="Mina")
    phone.tap("room.watch")
    phone.see('[data-do="room.watch"][aria-checked="true"]')
    hands = [some(count) for count in (4, 12, 1, 7, 3, 9, 5)]
    server.stage(code, hands=hands, discard="yellow-skip", draw=PILE, turn=6)
    phone.see(".join-corner")
    yield "watching"


def an_evening(phone, server):
    options = {"teams": True, "target": 500, "turn_seconds": 0, "away_seconds": 0}
    code = sit(server, phone, options=options, bots=2)
    away = post(server, f"/api/rooms/{code}/players", name="Mina")
    phone.see(".pin-team")
    phone.see('[data-do="people.leave_out"]')
    yield "teams"
    yield from sheet(phone, "arrange", "lobby.arrange")
    yield from sheet(phone, "hand_over", "room.hand_over")
    hands = ["red-1", SEVEN, some(3), some(4)]
    server.stage(code, hands=hands, discard="red-7", draw=PILE, turn=3)
    phone.see('[data-do="people.stand_in"]')
    yield "waiting"
    asker = post(server, f"/api/rooms/{code}/players", reclaim=away["player"])
    with socket_of(server, asker):
        phone.see(".request")
        yield "request"
    phone.tap("menu", "transfer")
    phone.see("svg.qr")
    yield from sheet(phone, "transfer")
    phone.tap("pause")
    phone.see(".paused")
    yield "paused"
    phone.tap("pause.resume")
    phone.see(".table")
    server.stage(code, hands=hands, discard="red-7", draw=PILE)
    phone.tap_card("red-1")
    post(server, f"/api/rooms/{code}/players", name="Dara")
    phone.see('[data-change="needs_partner"]')
    yield "between-rounds"
    yield from sheet(phone, "between", "results.adjust")
    phone.tap("menu", "home")
    phone.create()
    phone.tap("menu", "home")
    phone.see(".my-game + .my-game .company")
    yield "my-games"
    phone.remember(asker)
    phone.open(f"/r/{code}").see(".word")
    yield "asking"


def a_review(phone, server):
    """A staged round does not replay, so the store gives another record, with two mistakes."""
    five = "yellow-9 yellow-8 green-9 green-8 blue-9"
    record = record_of(
        hands=f"wild green-7 red-9 | {five}",
        discard="red-7",
        draw="blue-1x9",
        moves="0 play wild color=yellow; 1 play yellow-9; 0 draw",
    )
    moves, record.moves, record.players = record.moves, [], ["Fox", "Owl"]
    journal = journal_head(record) + "\n".join(moves)
    sit(server, phone, hands=["red-1", five], discard="red-7")
    phone.tap_card("red-1")
    with patch.object(server.hub.store, "journal", return_value=journal):
        phone.tap("review")
        phone.see(".compared")
    yield "mistakes"


def a_kept_table(phone, server):
    code = sit(server, phone)
    with socket_of(server, post(server, f"/api/rooms/{code}/players", name="Grandfather")):
        server.stage(code, hands=["red-1", SEVEN], discard="red-7", draw=PILE)
        phone.tap_card("red-1")
        phone.tap("keep")
        phone.see('[data-form="kept.title"]')
        yield "keep"
        phone.submit("kept.title", LONGEST_TITLE)
        phone.see("button.leaders")
        phone.tap("close")
        yield "kept-results"
    phone.tap("standings")
    phone.see(".duels")
    yield from sheet(phone, "standings")
    phone.tap("results.change")
    phone.see(".ranking")
    yield "kept-lobby"
    phone.tap("menu", "kept.table")
    phone.see('[data-do="kept.erase_name"]')
    yield "kept-table"
    phone.tap("close", "menu", "room.leave")
    phone.see('[data-do="kept.go_home"]')
    yield "kept-leave"
    link = phone.link
    phone.page.goto(f"{phone.url}/healthz")
    phone.page.evaluate("localStorage.clear()")
    phone.context.clear_cookies()
    phone.open(link).see(".table-title")
    yield "kept-door"


def asking_in(phone, server):
    owner, _ = keep_table(server, "Mina", "Grandfather")
    path = f"/r/{owner['code']}"
    phone.open(path).see(".welcome p:not(:empty)")
    yield "closed-door"
    with socket_of(server, owner) as socket:
        socket.recv(30)
        phone.open(path).see('[data-do="door.join"]')
        phone.take_name("Grandfather")
        yield "private-door"
        phone.open(f"{path}#key={key_of(server, owner)}").tap("reclaim")
        yield "door-by-name"
        yield from sheet(phone, "namesake", "door.join")
    phone.return_to(owner)
    for name, body in [("namesake", {"name": "Grandfather"}), ("own", {"reclaim": "p1"})]:
        with socket_of(server, post(server, f"/api/rooms/{owner['code']}/players", **body)):
            phone.see(".request")
            yield f"request-{name}"
            phone.tap("reclaim.refuse")
    phone.tap("menu", "kept.table", "kept.delete", "confirm")
    phone.see(".home")
    phone.open(path).see('[data-do="missing.unlist"]')
    yield "missing-table"


WALKS = [
    getting_in,
    hosting,
    classic,
    ten_seats,
    flip,
    liars,
    haft,
    no_mercy,
    one_phone,
    replay,
    watching,
    an_evening,
    a_review,
    a_kept_table,
    asking_in,
]
