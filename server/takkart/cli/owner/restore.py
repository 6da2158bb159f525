"""`takkart restore`. It reads the whole file once before it changes anything."""

import sys
from collections.abc import Iterator
from pathlib import Path

from takkart.cli.common.progress import with_progress
from takkart.cli.common.terminal import stop, warn, write
from takkart.cli.owner.restore_input import read_twice
from takkart.cli.owner.store_access import count_rooms, on_store, owners_settings
from takkart.settings import Settings
from takkart.store.backup_file import BadBackup, read_backup
from takkart.store.base import Store
from takkart.upkeep import restoring

_CODES_NAMED = 10


def restore_from(env_file: Path | None, file: str, overwrite: bool) -> None:
    settings, source = owners_settings(env_file), "standard input" if file == "-" else file

    async def put_all(store: Store) -> restoring.Outcomes:
        entries = with_progress(read_backup(from_the_start()), "Restoring", total)
        return await restoring.restore(store, entries, overwrite, warn)

    try:
        with read_twice(file) as from_the_start:
            total = restoring.check(with_progress(read_backup(from_the_start()), "Checking"))
            outcomes = on_store(settings, "write", put_all)
    except BadBackup as error:
        stop(2, f"{source} cannot be restored, and nothing was changed: {error}")
    except OSError as error:
        stop(2, f"cannot read {source}: {error.strerror}")
    write(sys.stdout, _report(outcomes, settings))
    if lost := total - sum(map(len, outcomes.values())):
        stop(1, f"Damaged, and not restored: {count_rooms(lost)}")


def _report(outcomes: restoring.Outcomes, settings: Settings) -> Iterator[str]:
    yield f"Restored {count_rooms(len(outcomes['restored']))} to {settings.store_name}."
    if same := outcomes["same"]:
        yield f"Already there: {count_rooms(len(same))}."
    if newer := outcomes["newer"]:
        codes = ", ".join(newer[:_CODES_NAMED]) + (", ..." if len(newer) > _CODES_NAMED else "")
        yield f"Left alone, because the store has a newer one: {count_rooms(len(newer))} ({codes})."
        yield "Add --overwrite to replace those too."
