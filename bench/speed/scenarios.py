"""Every scenario by name: which servers it starts, and what it does to each."""

import sys
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial

import uvloop

from bench.speed import servers, trials
from bench.speed.churn import WITH_CENSUS, churn
from bench.speed.load import Figures
from bench.speed.servers import Running
from bench.speed.trials import Size

Trial = Callable[[Running, Size], Awaitable[Figures]]


@dataclass(frozen=True)
class Entry:
    """One row of one scenario."""

    scenario: str
    row: str
    trial: Trial
    start: Callable[[], AbstractContextManager[Running]] = servers.takkart
    runs: int = 3
    commit: str | None = None
    """What is measured, if it is not the working tree."""

    @property
    def server(self) -> str:
        return self.row if self.row in ("revision", "peer", "floor") else "takkart"

    def run(self, size: Size, frame_bytes: int) -> Figures:
        start = partial(self.start, frame_bytes) if self.server == "floor" else self.start
        with start() as running:
            return uvloop.run(self.trial(running, size))


def on_all_three(scenario: str, trial: Trial, on_floor: Trial | None = None) -> list[Entry]:
    return [
        Entry(scenario, "takkart", trial),
        Entry(scenario, "peer", trial, servers.peer),
        Entry(scenario, "floor", on_floor or trial, servers.floor),
    ]


HASTY = partial(servers.takkart, program=(sys.executable, "-m", "bench.speed.hasty"))

ENTRIES = [
    *on_all_three("flat", trials.flat),
    # No target rests on the floor at this pace, so it gets a short window.
    *on_all_three("paced", trials.paced, partial(trials.paced, seconds=10)),
    *on_all_three("idle", trials.idle),
    Entry("scale", "small", partial(trials.scale, rooms=250)),
    Entry("scale", "large", partial(trials.scale, rooms=2500)),
    Entry("housekeeping", "redis", partial(trials.scale, rooms=2500), HASTY),
    Entry(
        "housekeeping", "embedded", partial(trials.scale, rooms=2500), partial(HASTY, embedded=True)
    ),
    Entry("history", "takkart", trials.history),
    # It only counts, so one run is enough.
    Entry("churn", "takkart", churn, partial(servers.takkart, program=WITH_CENSUS), runs=1),
    Entry("plain", "takkart", trials.extra),
    Entry("embedded", "takkart", trials.extra, partial(servers.takkart, embedded=True)),
    Entry("ten", "takkart", partial(trials.extra, people=10)),
    Entry("split", "takkart", trials.extra, partial(servers.takkart, processes=2)),
    Entry("bots", "takkart", trials.bots),
]
SCENARIOS = list(dict.fromkeys(entry.scenario for entry in ENTRIES))


def with_revision(entries: list[Entry], commit: str) -> list[Entry]:
    """Wherever the servers are compared, that commit runs straight after the working tree."""
    compared = {entry.scenario for entry in ENTRIES if entry.server == "peer"}
    extended = []
    for entry in entries:
        extended.append(entry)
        if entry.server == "takkart" and entry.scenario in compared:
            start = partial(servers.revision, commit)
            extended.append(replace(entry, row="revision", start=start, commit=commit))
    return extended
