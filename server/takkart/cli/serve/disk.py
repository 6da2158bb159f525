"""Whether the embedded store is known to end with its container."""

import os
import re
from pathlib import Path

from takkart.settings import Settings
from takkart.store.sqlite.database import FILE_NAME

MOUNTS = Path("/proc/self/mountinfo")


def lacks_a_disk(settings: Settings) -> bool:
    """Only Takkart's own image is judged. Any other container may be a machine that lasts."""
    if settings.redis_url or os.environ.get("container") != "takkart":  # noqa: SIM112
        return False
    try:
        mounts = os.fsdecode(MOUNTS.read_bytes())
    except OSError:
        return False
    store = (settings.data_dir / FILE_NAME).resolve()
    # Of the mounts over the store, the deepest counts, and then the latest. See proc(5).
    depth, lasts = 1, False
    for mount in mounts.splitlines():
        fields = mount.split(" ")
        source, place, kind = fields[3], Path(_unescaped(fields[4])), fields[fields.index("-") + 1]
        if store.is_relative_to(place) and len(place.parts) >= max(depth, 2):
            depth = len(place.parts)
            lasts = kind not in ("tmpfs", "ramfs") and "kubernetes.io~empty-dir" not in source
    return not lasts


def _unescaped(place: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), place)
