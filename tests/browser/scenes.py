"""Sets off the moments one after another, for the tests and the benchmark."""

from tests.browser.rivals import Table
from tests.browser.tables import some

MINE = "blue-1 blue-2 blue-3"
OPTIONS = {"seven_zero": True, "jump_in": True, "deflect": True, "mercy": 15}


def calm(phone):
    phone.find(".moment").wait_for(state="detached")


def every_moment(server, phone):
    """Those of Classic and its house rules. Yields each one's kind when its move has been made."""

    def deal(first, second=MINE, turn=1):
        calm(phone)
        table.stage(hands=[MINE, f"{first} green-1 green-2", second], discard="red-5", turn=turn)

    with Table(server, phone, options=OPTIONS, hands=[MINE] * 3, discard="red-5") as table:
        phone.tap("menu", "close")  # Sound starts with a tap.
        _, dara, bita = table.seats
        for kind, face, fields in [
            ("color", "wild", {"color": "green"}),
            ("skip", "red-skip", {}),
            ("reverse", "red-reverse", {}),
            ("rotate", "red-0", {}),
            ("heavy_blow", "wild-draw4", {"color": "red"}),
        ]:
            deal(face)
            dara.play(face, **fields)
            yield kind
        bita.move("challenge")
        yield "verdict"
        deal("red-1")
        dara.move("draw")
        yield "draw"
        deal("red-7")
        dara.play("red-7")
        dara.move("swap", target=2)
        yield "swap"
        deal("red-5", turn=2)
        dara.play("red-5")
        yield "jump_in"
        deal("red-draw2", "red-skip red-1")
        dara.play("red-draw2")
        yield "blow"
        calm(phone)
        bita.play("red-skip")
        yield "deflect"
        calm(phone)
        bita.move("uno")
        yield "uno"
        deal("red-1", "red-1 red-2", turn=2)
        bita.play("red-1")
        calm(phone)
        dara.move("catch", target=2)
        yield "catch"
        deal(some(12))
        dara.move("draw")
        yield "knock_out"
        deal("red-1", "red-1", turn=2)
        bita.play("red-1")
        yield "last_card"
        phone.tap("start")
        yield "deal"
