"""Where rooms are kept: in Redis, or in an embedded SQLite file."""

from pathlib import Path

from takkart.store.base import Access, Store
from takkart.store.sqlite.store import SqliteStore


async def open_store(redis_url: str | None, data_dir: Path, access: Access = "serve") -> Store:
    """The store that the settings name, or a `StoreError` that says in one line what is wrong."""
    if not redis_url:
        return await SqliteStore.open(data_dir, access=access)
    from takkart.store.redis.store import RedisStore  # redis-py is slow to import.

    return await RedisStore.open(redis_url)
