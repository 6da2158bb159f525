"""`takkart rooms` and `takkart close`."""

import math
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec import Struct
from rich.console import Console
from rich.table import Column, Table

from takkart.cli.store_access import (
    count_rooms,
    every_room,
    has_no_store,
    on_store,
    owners_settings,
    room_code,
)
from takkart.cli.terminal import plain, stop, write
from takkart.live.room_log import room_tag
from takkart.refusal import Refusal
from takkart.rooms import roster
from takkart.rooms.saved import read_room_with
from takkart.store.base import KEPT_SECONDS, Store, WholeRoom
from takkart.store.secret import Secret

_WIDTH_IN_A_FILE = 400


class Listed(Struct, kw_only=True):
    """A row of `takkart rooms --json`."""

    code: str
    game: str | None = None
    phase: str | None = None
    players: int = 0
    """With the bots, and without the spectators."""
    spectators: int = 0
    online: int = 0
    """Phones."""
    names: list[str] = []
    title: str | None = None
    """Only a kept table has one."""
    members: int | None = None
    """Of a kept table, there or not."""
    expires: datetime
    tag: str
    """What the log calls it. Empty until a server has run on this store."""
    error: str | None = None
    """Why it cannot be read."""


def list_rooms(env_file: Path | None, as_json: bool) -> None:
    async def read(store: Store) -> list[Listed]:
        secret = await Secret.find(store)
        return [_listed(room, secret) async for room in every_room(store)]

    settings = owners_settings(env_file)
    rows = sorted(on_store(settings, "read", read), key=lambda row: (-row.online, row.code))
    if as_json:
        sys.stdout.buffer.write(msgspec.json.encode(rows) + b"\n")
    else:
        total = f"{count_rooms(len(rows))} in {settings.store_name}."
        write(sys.stdout, [*_table(rows), total])


def close_room(env_file: Path | None, typed: str) -> None:
    code = room_code(typed)

    async def close(store: Store) -> bool:
        return await store.load(code) is not None and await store.replace(code, None, None)

    settings = owners_settings(env_file)
    if has_no_store(settings) or not on_store(settings, "write", close):
        stop(1, f"There is no room {code} in {settings.store_name}; `takkart rooms` lists them")
    write(sys.stdout, [f"Room {code} is closed."])


def _listed(stored: WholeRoom, secret: Secret | None) -> Listed:
    expires = datetime.fromtimestamp(round(min(stored.expires, time.time() + KEPT_SECONDS)), UTC)
    tag = room_tag(stored.code, secret) if secret else ""
    row = Listed(code=stored.code, expires=expires, tag=tag)
    try:
        room = read_room_with(stored.room, stored.parts)
    except Refusal as refusal:
        row.error = refusal.code
        return row
    row.game, row.phase = room.game_id, room.phase
    row.names = [player.name for player in room.active_players()]
    row.players = len(row.names)
    row.spectators = sum(player.watch for player in room.players.values())
    row.online = sum(phone.process is not None for phone in room.phones.values())
    if room.kept:
        row.title, row.members = room.kept.title, len(roster.members(room))
    return row


def _table(rows: list[Listed]) -> list[str]:
    if not rows:
        return []
    headings = ("Code", "Game", "Phase", "Players", "Online", "Ends in", "In the log")
    columns = [Column(heading, no_wrap=True) for heading in headings]
    # The names come last, because one in Persian turns round what follows it on the line.
    table = Table(*columns, Column("Names", overflow="fold"), box=None, pad_edge=False)
    for row in rows:
        names = ", ".join(plain(name, max_length=100) for name in row.names)
        watching = f" (+{row.spectators} watching)" if row.spectators else ""
        if row.title:
            kept = f'Kept, {row.members} in all: "{plain(row.title, max_length=100)}"'
            names = f"{kept} {names}"
        state = (row.game or "", row.phase or row.error, str(row.players), str(row.online))
        table.add_row(row.code, *state, _time_left(row.expires), row.tag, names + watching)
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = max(console.width, 100) if console.is_terminal else _WIDTH_IN_A_FILE
    with console.capture() as capture:
        console.print(table)
    return [line.rstrip() for line in capture.get().splitlines()]


def _time_left(expires: datetime) -> str:
    hours = (expires.timestamp() - time.time()) / 3600
    if hours >= 48:
        return f"{round(hours / 24)} days"
    return f"{round(hours)} h" if hours >= 1 else f"{math.ceil(hours * 60)} min"
