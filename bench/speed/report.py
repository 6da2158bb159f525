"""The results as Markdown. A cell is the median of the runs, with their range in brackets."""

from collections.abc import Iterable, Sequence

from bench.speed.results import Results
from bench.speed.targets import TARGETS

SERVERS = {"takkart": "Takkart", "peer": "boardgame.io", "floor": "The floor"}

LABELS = {
    "rooms": "Rooms",
    "sockets": "Sockets",
    "seconds": "Seconds measured",
    "moves_a_second": "Moves a second",
    "bot_moves": "Moves by bots",
    "missed_beats": "Moves not sent because the last was unanswered",
    "deals": "New rounds",
    "cpu_us": "CPU per move, µs",
    "redis_cpu_us": "of which Redis",
    "p50_ms": "p50, ms",
    "p99_ms": "p99, ms",
    "max_ms": "Maximum, ms",
    "frame_bytes": "Median frame, bytes",
    "saved_bytes": "Bytes sent to Redis per move",
    "hand": "Cards in the mover's hand",
    "socket_kib": "Memory per socket, KiB",
    "room_kib": "Memory per room with its sockets, KiB",
    "flat.moves_a_second": "Flat out: moves a second",
    "flat.cpu_us": "Flat out: CPU per move, µs",
    "lag_p99_ms": "The load's own lag: p99, ms",
    "lag_max_ms": "The load's own lag: maximum, ms",
    "load_cpu_percent": "The load's CPU, % of a core",
    "other_cpu_percent": "Other programs' CPU, % of a core",
    "tasks": "Tasks",
    "files": "Open files",
    "subscriptions": "Subscriptions",
    "keys": "Keys",
    "resident_mib": "Memory, MiB",
}


def by_server(scenario: str) -> dict[str, str]:
    titles = {**SERVERS, "revision": "The other revision"}
    return {title: f"{scenario}/{server}/" for server, title in titles.items()}


SECTIONS = {
    "Flat out": by_server("flat"),
    "One move a second in each room": by_server("paced"),
    "Idle sockets": by_server("idle"),
    "The same load on few rooms and on many": {"Few": "scale/small/", "Many": "scale/large/"},
    "Long rounds and old rooms": {
        "Moves 1–50": "history/takkart/move_1.",
        "Moves 476–525": "history/takkart/move_500.",
        "Round 1": "history/takkart/round_1.",
        "Round 20": "history/takkart/round_20.",
    },
    "Other set-ups, at one move a second in each room": {
        "Redis, four players": "plain/takkart/",
        "Embedded store": "embedded/takkart/",
        "Ten players": "ten/takkart/",
        "Split over two processes": "split/takkart/",
        "Beside tables of hard bots": "bots/takkart/",
    },
    "Housekeeping with 2,500 rooms": {
        "Redis": "housekeeping/redis/",
        "Embedded store": "housekeeping/embedded/",
    },
    "Rooms that come and go": {
        "Before": "churn/takkart/before.",
        "All have left": "churn/takkart/after.",
        "More in play": "churn/takkart/in_play.",
        "Those abandoned": "churn/takkart/abandoned.",
    },
}
"""Each column's title, and how the addresses of its figures begin."""


def report(results: Results) -> str:
    parts = [f"{results.machine}.", "## Targets", targets(results)]
    for title, columns in SECTIONS.items():
        if table := section(results, columns):
            parts += [f"## {title}", table]
    return "\n\n".join([*parts, *churn_notes(results)]) + "\n"


def targets(results: Results) -> str:
    rows = [
        (target.what, f"{target.limit:,}", f"{round(measured, 3):,g}", target.verdict(results))
        for target in TARGETS
        if (measured := target.measured(results)) is not None
    ]
    return markdown(("Measure", "At most", "Measured", ""), rows)


def section(results: Results, columns: dict[str, str]) -> str | None:
    columns = {title: start for title, start in columns.items() if results.row_of(start)}
    if not columns:
        return None
    rows = [("Runs", *(str(len(results.row_of(start)["runs"])) for start in columns.values()))]
    for name, label in LABELS.items():
        cells = [spread(results, start + name) for start in columns.values()]
        if any(cells) and (name != "bot_moves" or set(cells) != {"0"}):
            rows.append((label, *cells))
    return markdown(("", *columns), rows)


def churn_notes(results: Results) -> Iterable[str]:
    for run in results.rows.get("churn/takkart", {}).get("runs", ()):
        yield (
            f"After each tenth of {run['rooms']:,} rooms the server held "
            f"{', '.join(f'{mib:.1f}' for mib in run['resident_mib'])} MiB. "
            f"The abandoned rooms expire within {number(run['longest_expiry_hours'])} hours."
        )


def spread(results: Results, address: str) -> str:
    values = results.values(address)
    if not values:
        return ""
    median, least, most = map(number, (results.median(address), min(values), max(values)))
    return median if least == most else f"{median} ({least}–{most})"


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{round(value, 1):g}"


def markdown(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (head, *rows)]
    lines.insert(1, "|---" * len(head) + "|")
    return "\n".join(lines)
