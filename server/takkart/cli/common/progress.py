"""A progress bar for long work, on standard error."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from takkart.cli.common.terminal import write

T = TypeVar("T")

PROGRESS_SECONDS = 2


def with_progress(items: Iterable[T], what: str, total: int | None = None) -> Iterable[T]:
    console = Console(stderr=True)
    if not console.is_terminal:
        return _with_progress_lines(items, what, total)
    return track(items, what, total, console=console, transient=True)


def _with_progress_lines(items: Iterable[T], what: str, total: int | None) -> Iterator[T]:
    """For `docker compose exec -T`, which has no terminal to redraw a bar in."""
    shown_at = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - shown_at >= PROGRESS_SECONDS:
            shown_at = time.monotonic()
            bar = f"[{'#' * (20 * done // total):<20}] {done:,} of {total:,}" if total else done
            write(sys.stderr, [f"{what} {bar}"])
        yield item
