"""The Redis store, which any number of processes share. One script call saves a move."""

import asyncio
import hashlib
from collections.abc import Sequence
from importlib.resources import files
from string import Template
from typing import Any, Self

from redis.exceptions import NoScriptError, ResponseError

from takkart.store.base import ROOM_SECONDS, ROUNDS_KEPT, Listener, Saved, StoreError, Write
from takkart.store.redis_nodes import Command, Nodes
from takkart.store.redis_notices import Notices
from takkart.store.redis_url import RedisUrl

_UNREADABLE = Saved(0, b"")
"""Stands for a key that something else has overwritten."""


class Script:
    def __init__(self, name: str, **constants: object) -> None:
        text = (files("takkart.store") / name).read_text(encoding="utf-8")
        self.source = Template(text).substitute(constants).encode()
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest().encode()


class RedisStore:
    shared = True

    def __init__(self, url: RedisUrl, nodes: Nodes) -> None:
        self._nodes = nodes
        self._notices = Notices(url, nodes)
        self._database = url.database
        self._hold = Script("hold.lua")
        self._save = Script(
            "save.lua",
            ROOM_SECONDS=ROOM_SECONDS,
            ROUNDS_KEPT=ROUNDS_KEPT,
            PUBLISH="SPUBLISH" if nodes.clustered else "PUBLISH",
        )

    @classmethod
    async def open(cls, redis_url: str) -> Self:
        url = RedisUrl(redis_url)
        nodes = Nodes(url)
        try:
            await nodes.discover()
        except BaseException:
            await nodes.close()
            raise
        return cls(url, nodes)

    async def load(self, code: str) -> Saved | None:
        key = room_key(code)
        try:
            version, room = await self._nodes.ask(key, ("HMGET", key, "version", "room"))
        except ResponseError as error:
            if str(error).startswith("WRONGTYPE"):
                return _UNREADABLE
            raise _refused(error) from None
        if version is None and room is None:
            return None
        return Saved(int(version), room or b"") if version and version.isdigit() else _UNREADABLE

    async def save(self, write: Write) -> bool:
        version = 0 if write.deletes else write.version
        change: Command = (write.expected, version, write.room, write.journal, write.finished_round)
        if write.notice is not None:
            change += (self._channel(write.code), write.notice)
        return bool(await self._run(self._save, room_key(write.code), change))

    async def journal(self, code: str, round_number: int) -> str | None:
        key = room_key(code)
        journal = await self._ask(key, ("HGET", key, f"round:{round_number}"))
        return None if journal is None else str(journal, "utf-8")

    async def taken(self, codes: Sequence[str]) -> int:
        keys = [room_key(code) for code in codes]
        # A cluster takes no command whose keys are in different slots.
        groups = [[key] for key in keys] if self._nodes.clustered or not keys else [keys]
        counts = await asyncio.gather(*(self._ask(keys[0], ("EXISTS", *keys)) for keys in groups))
        return int(sum(counts))

    async def listen(self, code: str, listener: Listener) -> None:
        await self._notices.listen(self._channel(code), listener)

    async def unlisten(self, code: str, listener: Listener) -> None:
        self._notices.unlisten(self._channel(code), listener)

    async def hold(self, quota: str, holder: str, amount: int, limit: int, seconds: float) -> int:
        key = f"takkart:quota:{quota}".encode()
        return int(await self._run(self._hold, key, (holder, amount, limit, int(seconds * 1000))))

    async def ping(self) -> None:
        await self._nodes.ping()

    async def close(self) -> None:
        await self._notices.close()
        await self._nodes.close()

    def _channel(self, code: str) -> bytes:
        """In the room's slot. It names the database, because channels are common to them all."""
        return f"takkart:{self._database}:{{{code}}}".encode()

    async def _ask(self, key: bytes, command: Command) -> Any:
        try:
            return await self._nodes.ask(key, command)
        except ResponseError as error:
            raise _refused(error) from None

    async def _run(self, script: Script, key: bytes, arguments: Command) -> Any:
        try:
            return await self._nodes.ask(key, (b"EVALSHA", script.sha, b"1", key, *arguments))
        except NoScriptError:  # Redis forgets its scripts when it restarts, and learns from EVAL.
            return await self._ask(key, (b"EVAL", script.source, b"1", key, *arguments))
        except ResponseError as error:
            raise _refused(error) from None


def room_key(code: str) -> bytes:
    return f"takkart:room:{{{code}}}".encode()


def _refused(error: ResponseError) -> StoreError:
    # Redis repeats the arguments of a command that it does not know, and those may be hands.
    return StoreError(f"Redis refused a command: {str(error).partition(', with args')[0]}")
