"""`takkart link`: a way back for somebody whom no member is left to let in."""

import sys
import time
from pathlib import Path

from msgspec.structs import replace

from takkart.cli.store_access import has_no_store, on_store, owners_settings, room_code
from takkart.cli.terminal import plain, stop, warn, write
from takkart.refusal import Refusal
from takkart.rooms import roster, transfers
from takkart.rooms.codes import hash_token, new_token
from takkart.rooms.model import DAY, PendingTransfer, Player, Room
from takkart.rooms.saved import read_room_with, write_room
from takkart.rooms.text import read_name
from takkart.settings import SettingError, Settings, read_port
from takkart.store.base import Store, StoreError
from takkart.web.lan import lan_address

_MAX_TRIES = 20


def print_link(env_file: Path | None, typed_code: str, name: str) -> None:
    code, settings, secret = room_code(typed_code), owners_settings(env_file), new_token()
    try:
        site = _site(settings)
        if has_no_store(settings):
            raise Refusal("room_not_found")
        person = on_store(settings, "write", lambda store: offer(store, code, name, secret))
    except (Refusal, SettingError) as error:
        if isinstance(error, Refusal) and error.code == "room_not_found":
            stop(1, f"There is no room {code} in {settings.store_name}; `takkart rooms` lists them")
        stop(1, str(error))
    write(sys.stdout, [f"{site}/r/{code}#transfer={secret}"])
    warn(f"Whoever opens this link takes the place of {person.name}. It works once, for a day.")
    if settings.public_url is None:
        warn("If players use another address, put that before /r/, or set TAKKART_PUBLIC_URL.")


async def offer(store: Store, code: str, name: str, secret: str) -> Player:
    for _ in range(_MAX_TRIES):  # People may be playing in it.
        stored = await store.whole_room(code)
        if stored is None:
            raise Refusal("room_not_found")
        room = read_room_with(stored.room, stored.parts)
        person = _person_named(room, name)
        transfers.offer_place(room, person, PendingTransfer(hash_token(secret), time.time() + DAY))
        history = {
            k: part for k, part in stored.parts.items() if not k.startswith(tuple(room.digests))
        }
        changed = replace(
            stored, version=stored.version + 1, room=write_room(room), parts=history | room.parts
        )
        if await store.replace(code, changed, stored.version):
            return person
    raise StoreError(f"Room {code} keeps changing; run this again")


def _person_named(room: Room, name: str) -> Player:
    if person := roster.named(room, read_name(name)):
        return person
    names = ", ".join(plain(member.name, max_length=30) for member in roster.members(room))
    raise Refusal("player_not_found", f"Nobody there has that name. Its people are: {names}")


def _site(settings: Settings) -> str:
    if settings.public_url:
        return settings.public_url
    return f"http://{lan_address() or 'localhost'}:{read_port()}{settings.root_path}"
