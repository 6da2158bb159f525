"""Measure Takkart beside boardgame.io and a bare FastAPI relay. It all takes about 35 minutes.

    python -m bench.speed
    python -m bench.speed flat paced --only takkart --runs 1 --seconds 10 --results trial.json
    python -m bench.speed flat --against HEAD~3    # also a git revision, in the same passes
    python -m bench.speed --runs 0    # only report and draw what is in the results

Progress goes to standard error, and the Markdown report to standard output.
"""

import argparse
import resource
import signal
import sys
import time
from pathlib import Path

from bench.speed.chart import chart
from bench.speed.network import InvalidRun
from bench.speed.report import SERVERS, report
from bench.speed.results import Results, output_of
from bench.speed.scenarios import ENTRIES, SCENARIOS, Entry, with_revision
from bench.speed.servers import ROOT
from bench.speed.trials import Size

RESULTS = Path(__file__).with_name("results.json")
CHART = ROOT / "docs/images/performance.svg"
OPEN_FILES = 12_000
USUAL_FRAME_BYTES = 600
"""The floor's frames are Takkart's median size, or this until that has been measured."""


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m bench.speed", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("scenarios", nargs="*", help=f"any of {', '.join(SCENARIOS)}; all by default")
    add("--only", default=",".join(SERVERS), help="servers to run (%(default)s)")
    add("--against", metavar="REVISION", help="also run Takkart as of this git revision")
    add("--runs", type=int, help="runs of each (3, and 1 of churn)")
    add("--seconds", type=float, help="length of each measured window, in place of its own")
    add("--share", type=float, default=1, help="share of the rooms to open (1)")
    add("--results", type=Path, default=RESULTS, help="JSON file to merge into; its chart too")
    chosen = parser.parse_args()
    chosen.only = chosen.only.split(",")
    if unknown := {*chosen.scenarios} - {*SCENARIOS} | {*chosen.only} - {*SERVERS}:
        parser.error(f"no such scenario or server: {', '.join(sorted(unknown))}")
    if not 0 < chosen.share <= 1 or not (chosen.seconds is None or 0.5 <= chosen.seconds <= 3600):
        parser.error("--share is above 0 and at most 1, and --seconds from 0.5 to 3600")
    if revision := chosen.against:
        find = ("git", "rev-parse", "--short", "--verify", "--end-of-options")
        chosen.against = output_of(*find, f"{revision}^{{commit}}")
        if not chosen.against:
            parser.error(f"no such git revision: {revision}")
    return chosen


def measure(entries: list[Entry], runs: int | None, size: Size, results: Results) -> bool:
    """Each pass runs every entry once, so that changes in the machine's speed affect all alike."""
    wanted = {entry: entry.runs if runs is None else runs for entry in entries}
    done = {entry: [] for entry in entries}
    for run in range(max(wanted.values(), default=0)):
        for entry in (entry for entry in entries if run < wanted[entry]):
            row, began = f"{entry.scenario}/{entry.row}", time.monotonic()
            print(f"run {run + 1} of {row}: ", end="", file=sys.stderr, flush=True)
            frame_bytes = results.median("flat/takkart/frame_bytes") or USUAL_FRAME_BYTES
            try:
                figures = entry.run(size, round(frame_bytes))
            except (InvalidRun, OSError, EOFError) as error:
                print(f"FAILED, {error!r}", file=sys.stderr)
                continue
            done[entry].append(figures)
            full_size = size == Size() and len(done[entry]) >= entry.runs
            results.record(row, done[entry], full_size, entry.commit)
            summary = [
                f"{key} {figures[key]:.1f}, " for key in ("cpu_us", "p99_ms") if key in figures
            ]
            print(f"{''.join(summary)}took {time.monotonic() - began:.0f} s", file=sys.stderr)
    return all(len(done[entry]) >= wanted[entry] for entry in entries)


def main() -> int:
    chosen = read_arguments()
    # So that the servers are stopped however this process is asked to end.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))

    scenarios = chosen.scenarios or SCENARIOS
    entries = [e for e in ENTRIES if e.scenario in scenarios and e.server in chosen.only]
    if chosen.against:
        entries = with_revision(entries, chosen.against)
    results = Results(chosen.results)
    complete = measure(entries, chosen.runs, Size(chosen.share, chosen.seconds), results)
    if results.rows:
        print(report(results), end="")
    if drawing := chart(results):
        path = CHART if chosen.results == RESULTS else chosen.results.with_suffix(".svg")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(drawing, encoding="utf-8")
    return 0 if complete else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
