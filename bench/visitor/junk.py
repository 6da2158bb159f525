"""The most expensive values that fit in a field, a header or a path."""

import json
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import fields

# Every header that the server reads, and one for each way that it reads them.
HEADERS = (
    {"Referer": f"http://{'a.' * 140}test/r/1{'x' * 1500}", "Host": "b" * 250},
    {"Accept-Language": "x-y-z," * 330, "Accept-Encoding": "br;q=0.5," * 220},
    {"Cookie": "a=\\1;" * 3200, "Authorization": "Bearer " + "x" * 2000},
    {f"X-{n}": "x" * 600 for n in range(90)} | {"X-Forwarded-For": "1," * 2000},
)
CODES = ("%20" * 2600 + "1", "%DB%B1" * 1300, "-" * 7900)


def values(size: int) -> Iterator[Any]:
    """Each is about `size` bytes of JSON."""
    yield "a" + "\u0344" * (size // 4) + "\u0316" * (size // 4)  # Slow to normalise.
    yield "\ufdfa" * (size // 3)  # Grows the most when it is.
    yield " " * size + "a"
    yield ["p1"] * (size // 5)
    yield {f"{n:x}": 1 for n in range(size // 8)}
    yield json.loads("[" * 150 + "]" * 150)
    yield [float("nan")] * (size // 4)  # Only the slower decoder takes it.


def bodies(kind: type[Struct], base: dict[str, Any], size: int) -> Iterator[bytes]:
    """Every value in every field of the type in turn, and in one that it does not have."""
    for name in [*(field.encode_name for field in fields(kind) if field.name != "id"), "other"]:
        for value in values(size):
            yield json.dumps(
                base | {name: value}, ensure_ascii=False, separators=(",", ":")
            ).encode()
