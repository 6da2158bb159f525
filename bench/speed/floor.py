"""The floor: what FastAPI's sockets cost with no game, one frame in and one out to each player."""

from fastapi import FastAPI, WebSocket

app = FastAPI()
rooms: dict[int, list[WebSocket]] = {}


@app.websocket("/ws/{number}")
async def relay(websocket: WebSocket, number: int, frame_bytes: int) -> None:
    frame = "x" * frame_bytes
    room = rooms.setdefault(number, [])
    room.append(websocket)
    await websocket.accept()
    async for _ in websocket.iter_text():
        for player in room:
            await player.send_text(frame)
    room.remove(websocket)
