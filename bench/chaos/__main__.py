"""No acknowledged move lost, none applied twice, no table stuck, and every record replays.

    python -m bench.chaos [--faults 250] [--servers 2] [--seed 1]

The seed fixes the faults and their order. The deals and the timing differ from run to run.
"""

import argparse
import asyncio
import sys
import time

from bench.chaos.run import Report, run


def show(report: Report, seconds: float) -> None:
    for fault, count in sorted(report.faults.items()):
        print(f"{count:7,}  {fault}")
    print(f"{report.faults.total():7,}  faults in {seconds:.0f} s\n")
    for game, count in report.rounds.items():
        print(f"{count:7,}  rounds of {game} replayed")
    print(f"{report.moves:7,}  acknowledged moves checked against the records")
    print(f"{report.resent:7,}  commands sent again")
    print(f"{report.sockets:7,}  sockets opened")
    print(
        f"{report.slowest_recovery:7.1f}  s at most from the end of a fault to every table moving"
    )
    print(f"{report.slowest_stop:7.1f}  s at most from SIGTERM to the exit")
    print(f"{len(report.problems):7,}  problems", *report.problems, sep="\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--faults", type=int, default=250)
    parser.add_argument("--servers", type=int, default=2, choices=range(2, 9))
    parser.add_argument("--seed", type=int, default=1)
    began = time.monotonic()
    report = asyncio.run(run(**vars(parser.parse_args())))
    show(report, time.monotonic() - began)
    return 1 if report.problems else 0


if __name__ == "__main__":
    sys.exit(main())
