"""The round that teaches. The engine plays it for scripts/generate, so the page needs no rule."""

from takkart.engine.catalog import Rules
from takkart.engine.moves import not_none
from takkart.engine.notation import parse_line, read_move
from takkart.engine.records import Position, compose
from takkart.engine.views import view_from
from takkart.protocol.frames import MeView, StateFrame
from takkart.rooms.people.members import new_room
from takkart.rooms.state.players import Player
from takkart.rooms.views import room_view

POSITION = Position(
    hands=["red-3 blue-5 green-8 green-2", "red-5 blue-9 yellow-4"],
    discard="red-7",
    draw="green-6 yellow-1 wild red-9 yellow-6 blue-1 blue-2 blue-3",
)

# The learner has seat 0. Each of their moves has the key of its words, after `lesson.`.
MOVES = {
    "0 play red-3": "color",
    "1 play red-5": None,
    "0 play blue-5": "number",
    "1 play blue-9": None,
    "0 catch target=1": "catch",
    "0 draw": "draw",
    "0 play wild color=green": "wild",
    "1 play green-6": None,
    "0 uno": "call",
    "0 play green-8": "play",
    "1 draw": None,
    "0 play green-2": "last",
}


def lesson() -> dict[str, object]:
    """What the learner sees before each move and at the end. An illegal move is a `Refusal`."""
    rules = Rules("classic", {})
    game, room = compose(rules, POSITION), new_room("", rules)
    room.people.players = {
        "p1": Player("p1", "", "fox"),
        "p2": Player("p2", "", "chick", bot="beginner"),
    }
    room.match.phase, room.match.round, room.match.seats = "playing", 1, list(room.people.players)
    steps: list[dict[str, object]] = []

    def add_step(**more: object) -> None:
        view = view_from(game, 0)
        view.table.round, view.table.step = 1, len(steps)
        me = MeView("p1", 0, None, view.hand, view.moves)  # type: ignore[arg-type]
        events = [event for event in game.take_events() if event.is_for((0,))]
        steps.append({"state": StateFrame(len(steps), view.table, me, events), **more})

    for text, teaches in MOVES.items():
        line = not_none(parse_line(text))
        move = read_move(game, line)
        add_step(**({"teaches": teaches, "move": move} if teaches else {}))
        game.apply(line.seat, move)
    add_step()
    return {"room": room_view(room, 0), "steps": steps}
