"""`takkart`, except that SIGUSR1 makes it write down what it holds. So no route is needed."""

import asyncio
import json
import signal
import sys
from pathlib import Path

from prometheus_client import REGISTRY

from takkart.cli import main

CENSUS_FILE = "census.json"


def write_census(*_: object) -> None:
    census = {
        "tasks": len(asyncio.all_tasks()),
        "rooms": int(REGISTRY.get_sample_value("takkart_rooms")),
        "blocks": sys.getallocatedblocks(),
    }
    draft = Path(CENSUS_FILE).with_suffix(".draft")
    draft.write_text(json.dumps(census))
    draft.rename(CENSUS_FILE)


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, write_census)
    main()
