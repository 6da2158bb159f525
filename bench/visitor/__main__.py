"""`python -m bench.visitor`. It starts its own server, and sends only to that, on loopback."""

import argparse
import sys

import uvloop

from bench.visitor.inputs import all_inputs
from bench.visitor.run import NOBODY, Row, run

MAX_P99_MS = 50
MAX_GROWTH_MB = 50


def misses(row: Row) -> bool:
    return row.p99_ms >= MAX_P99_MS or row.grown_mb >= MAX_GROWTH_MB


async def measure(store: str, names: list[str], tables: int, seconds: float) -> bool:
    print(f"\n{store:<52} moves   p99 ms   max ms  more MB  CPU %  the visitor's answers")
    rows = []
    async for row in run(store == "sqlite", names, tables, seconds):
        rows.append(row)
        answers = ", ".join(f"{count} {what}" for what, count in list(row.answers.items())[:4])
        print(
            f"{'!' if misses(row) else ' '} {row.name:<50}{row.moves:>6}{row.p99_ms:>9.1f}"
            f"{row.max_ms:>9.1f}{row.grown_mb:>9.1f}{row.cpu_percent:>7.0f}  {answers}",
            flush=True,
        )
    slowest, largest = max(rows, key=lambda r: r.p99_ms), max(rows, key=lambda r: r.grown_mb)
    print(f"p99 with {NOBODY}: {rows[0].p99_ms:.1f} ms")
    print(f"worst p99 of {len(names)} inputs: {slowest.p99_ms:.1f} ms ({slowest.name})")
    print(f"most memory: {largest.grown_mb:.1f} MB more ({largest.name})")
    return not any(map(misses, rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", choices=["sqlite", "redis"], help="both by default")
    parser.add_argument("--only", nargs="+", default=[""], help="inputs with these in their names")
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=1, help="for each input; 60 at most")
    asked = parser.parse_args()
    names = [name for name in all_inputs() if any(part in name for part in asked.only)]
    if not names or not 0 < asked.seconds <= 60 or not 0 < asked.tables <= 250:
        parser.error("it takes a known input, up to 60 seconds and up to 250 tables")
    stores = [asked.store] if asked.store else ["sqlite", "redis"]
    met = [uvloop.run(measure(store, names, asked.tables, asked.seconds)) for store in stores]
    target = f"p99 under {MAX_P99_MS} ms, and under {MAX_GROWTH_MB} MB more memory"
    print(f"\nThe target ({target}) is {'met' if all(met) else 'missed where a row has a !'}.")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
