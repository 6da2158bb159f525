"""The server's own secret. The first process makes it, and the others find it in the store."""

import asyncio
import hashlib
import hmac
import secrets
from contextlib import suppress
from typing import Self

from takkart.store.base import Store, StoreError

DOCUMENT = "secret"
CHECK_SECONDS = 60

_KEY_BYTES = 32
_MARK_BYTES = 16


class Secret:
    """Keys the digests that stand for addresses and codes, of which there are few enough to try."""

    def __init__(self, key: bytes | None = None) -> None:
        self._key = key or secrets.token_bytes(_KEY_BYTES)

    @classmethod
    async def find(cls, store: Store) -> Self | None:
        """None if no server has run on this store."""
        stored = await store.load_document(DOCUMENT)
        return cls(stored.value) if stored else None

    async def share(self, store: Store) -> None:
        """Take the store's secret, or give it this one if it has none."""
        while (stored := await store.load_document(DOCUMENT)) is None:
            await store.save_document(DOCUMENT, 0, self._key)
        self._key = stored.value

    async def keep_sharing(self, store: Store) -> None:
        """A Redis may be emptied under running processes, which must still agree."""
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            with suppress(StoreError):  # The rooms themselves report a store that fails.
                await self.share(store)

    def digest(self, purpose: str, *about: str, size: int = 8) -> bytes:
        """Digests for different purposes cannot be matched with each other."""
        return hashlib.shake_256(self._key + ascii((purpose, *about)).encode()).digest(size)

    def seal(self, purpose: str, value: bytes) -> bytes:
        """Hide a value from whoever lacks the secret: its digest, then the value under a mask."""
        mark = self.digest("mark", purpose, value.hex(), size=_MARK_BYTES)
        return mark + self._masked(mark, value)

    def unseal(self, purpose: str, sealed: bytes) -> bytes:
        """b"" if it is damaged, or if another secret sealed it."""
        value = self._masked(sealed[:_MARK_BYTES], sealed[_MARK_BYTES:])
        return value if hmac.compare_digest(self.seal(purpose, value), sealed) else b""

    def _masked(self, mark: bytes, value: bytes) -> bytes:
        mask = self.digest("mask", mark.hex(), size=len(value))
        return (int.from_bytes(value) ^ int.from_bytes(mask)).to_bytes(len(value))
