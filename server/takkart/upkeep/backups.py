"""Writing a backup."""

from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from takkart.store.backup_file import BackupWriter, BadBackup, read_backup
from takkart.store.base import Store
from takkart.upkeep.listing import Progress, every_room
from takkart.upkeep.salvage import Report, salvage


async def write_backup(store: Store, out: BinaryIO, report: Report, progress: Progress) -> int:
    """Returns how many rooms it has."""
    writer = BackupWriter(out)
    async for stored in every_room(store, progress):
        if room := salvage(stored, report):
            writer.add(room)
    writer.finish()
    return writer.count


def may_have_rooms(path: Path) -> bool:
    """A backup with no rooms must not replace such a file."""
    if not path.exists() or not path.stat().st_size:
        return False
    with path.open("rb") as file, suppress(BadBackup):
        return next(read_backup(file), None) is not None
    return True
