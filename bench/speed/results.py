"""The JSON file of results. A row that is run again is replaced, and the others are kept."""

import contextlib
import json
import platform
import re
import statistics
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import psutil

from bench.speed.load import Figures
from bench.speed.servers import PEER, ROOT


class Results:
    """A figure's address is `scenario/row/name`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        saved = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
        self.machine: str | None = saved.get("machine")
        self.rows: dict[str, dict] = saved.get("rows", {})

    def record(
        self, row: str, runs: list[Figures], full_size: bool, commit: str | None = None
    ) -> None:
        machine = describe_machine()
        if machine != self.machine:  # Figures from two machines must never meet in a ratio.
            self.machine, self.rows = machine, {}
        self.rows[row] = {
            "date": f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC",
            "commit": commit or output_of("git", "describe", "--always", "--dirty"),
            "full_size": full_size,
            "runs": [{name: rounded(value) for name, value in run.items()} for run in runs],
        }
        text = json.dumps({"machine": self.machine, "rows": self.rows}, indent=1)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(text + "\n", encoding="utf-8")

    def row_of(self, address: str) -> dict:
        return self.rows.get(address.rpartition("/")[0], {})

    def values(self, address: str) -> list:
        name = address.rpartition("/")[2]
        return [run[name] for run in self.row_of(address).get("runs", ()) if name in run]

    def median(self, address: str) -> float | None:
        values = self.values(address)
        return statistics.median(values) if values else None


def rounded(value: float | list[float]) -> float | list[float]:
    return [round(each, 2) for each in value] if isinstance(value, list) else round(value, 2)


def output_of(*command: str) -> str:
    with contextlib.suppress(OSError):
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.strip()
    return ""


def describe_machine() -> str:
    model = re.search(r"Model name:\s*(.+)", output_of("lscpu"))
    redis = re.search(r"v=(\S+)", output_of("redis-server", "--version"))
    peer = json.loads((PEER / "package.json").read_text())["dependencies"]["boardgame.io"]
    return (
        f"{model[1] if model else platform.machine()}, {psutil.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}; "
        f"Python {platform.python_version()}, Redis {redis[1] if redis else 'missing'}, "
        f"Node.js {output_of('node', '--version').lstrip('v') or 'missing'}, boardgame.io {peer}"
    )
