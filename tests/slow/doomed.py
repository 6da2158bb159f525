"""`takkart`, on a clock that a file sets, and killed at the time-outs that other files name.

A file `before 2` ends the first process that is about to save its second time-out, and `after 3`
the first that has saved its third. So it does not matter which process claims the work.
"""

import os
import signal
from contextlib import suppress
from itertools import count
from pathlib import Path

from takkart.cli import main
from takkart.live import agenda
from takkart.live.replica import Replica
from takkart.live.timer import WallClock
from takkart.protocol.events import TimedOut

FOLDER = Path(os.environ["SHARED_FOLDER"])
save, numbers = Replica.save, count(1)


def die_if(moment):
    with suppress(FileNotFoundError):
        (FOLDER / moment).unlink()
        os.kill(os.getpid(), signal.SIGKILL)


async def save_or_die(self, write, change):
    number = any(isinstance(event, TimedOut) for event in change.events) and next(numbers)
    die_if(f"before {number}")
    is_saved = await save(self, write, change)
    die_if(f"after {number}")
    return is_saved


Replica.save = save_or_die
WallClock.now = lambda _: float((FOLDER / "now").read_text())
agenda.POLL_SECONDS = 0.02
main()
