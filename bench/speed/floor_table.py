"""Four sockets on the floor, taking turns to send a frame like a move."""

from bench.speed.table import Seat, Table

MOVE = b'{"type":"move","id":"0123456789ab","step":17,"move":{"do":"play","card":31}}'


class FloorSeat(Seat):
    def on_text(self, text: bytes) -> None:
        self.reach(self.step + 1, len(text))


class FloorTable(Table):
    def __init__(self, number: int, frame_bytes: int) -> None:
        super().__init__()
        self.path = f"/ws/{number}?frame_bytes={frame_bytes}"

    async def sit_down(self, ports: list[int]) -> None:
        for _ in range(4):
            await FloorSeat(self).open(ports[0], self.path)
        self.rest()

    def next_move(self) -> tuple[Seat, bytes]:
        return self.seats[self.step % len(self.seats)], MOVE

    def next_deal(self) -> None:
        return None
