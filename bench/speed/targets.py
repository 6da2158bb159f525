"""The targets, and whether the medians meet them."""

from dataclasses import dataclass

from bench.speed.results import Results


@dataclass(frozen=True)
class Target:
    what: str
    limit: float
    figure: str
    against: str | None = None
    """What the figure is divided by, if the limit is on a ratio."""

    def measured(self, results: Results) -> float | None:
        figure = results.median(self.figure)
        base = results.median(self.against) if self.against else 1
        return figure / base if figure is not None and base else None

    def verdict(self, results: Results) -> str:
        verdict = "met" if self.measured(results) <= self.limit else "missed"
        rows = [results.row_of(address) for address in (self.figure, self.against) if address]
        if any(run.get("missed_beats") for row in rows for run in row["runs"]):
            verdict += "; a server fell behind the pace"
        return verdict if all(row["full_size"] for row in rows) else f"{verdict}, in a short run"


def versus(what: str, limit: float, scenario: str, name: str, other: str = "peer") -> Target:
    return Target(what, limit, f"{scenario}/takkart/{name}", f"{scenario}/{other}/{name}")


def growth(what: str, name: str) -> Target:
    return Target(f"{what}, 2,500 rooms ÷ 250", 1.2, f"scale/large/{name}", f"scale/small/{name}")


def ageing(what: str, late: str, early: str) -> list[Target]:
    row = "history/takkart"
    return [
        Target(f"{cost}, {what}", 1, f"{row}/{late}.{name}", f"{row}/{early}.{name}")
        for cost, name in (("CPU per move", "cpu_us"), ("Bytes saved per move", "saved_bytes"))
    ]


TARGETS = [
    versus("CPU per move flat out ÷ boardgame.io", 0.6, "flat", "cpu_us"),
    versus("CPU per move flat out ÷ the other revision", 1, "flat", "cpu_us", "revision"),
    versus("CPU per move flat out ÷ the floor", 3, "flat", "cpu_us", "floor"),
    versus("CPU per move at 1,000 rooms ÷ boardgame.io", 0.8, "paced", "cpu_us"),
    versus("CPU per move at 1,000 rooms ÷ the other revision", 1, "paced", "cpu_us", "revision"),
    versus("p99 at 1,000 rooms ÷ boardgame.io", 0.5, "paced", "p99_ms"),
    Target("p99 at 1,000 rooms, ms", 25, "paced/takkart/p99_ms"),
    Target("Median state frame, bytes", 1000, "flat/takkart/frame_bytes"),
    Target("Memory per idle socket, KiB", 40, "idle/takkart/socket_kib"),
    growth("CPU per move", "cpu_us"),
    growth("Memory per room", "room_kib"),
    Target("Longest move during housekeeping on Redis, ms", 100, "housekeeping/redis/max_ms"),
    Target("The same on the embedded store, ms", 100, "housekeeping/embedded/max_ms"),
    *ageing("500th move ÷ first", "move_500", "move_1"),
    *ageing("20th round ÷ first", "round_20", "round_1"),
    Target("Tasks left by 10,000 rooms", 0, "churn/takkart/tasks_left"),
    Target("Subscriptions left", 0, "churn/takkart/after.subscriptions"),
    Target("Keys left", 0, "churn/takkart/after.keys"),
    Target("Abandoned rooms with no expiry", 0, "churn/takkart/keys_without_expiry"),
    Target(
        "Memory after 10,000 rooms ÷ after 5,000",
        1.02,
        "churn/takkart/after.resident_mib",
        "churn/takkart/halfway.resident_mib",
    ),
]
