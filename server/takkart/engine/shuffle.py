"""Shuffles that follow from a seed alone, so that a record replays on any Python, for ever."""

import hashlib
import struct
from collections.abc import Iterable, Iterator
from itertools import count
from typing import TypeVar

T = TypeVar("T")


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def shuffled(items: Iterable[T], seed: str, number: int) -> list[T]:
    """The seed's `number`th shuffle: Fisher–Yates, fed by keyed BLAKE2b."""
    result = list(items)
    for last, word in zip(range(len(result) - 1, 0, -1), _words(seed, number), strict=False):
        # A 64-bit word leaves a bias below 2**-56, so no word needs to be rejected.
        other = word % (last + 1)
        result[last], result[other] = result[other], result[last]
    return result


def _words(seed: str, number: int) -> Iterator[int]:
    key = bytes.fromhex(seed)
    for block in count():
        digest = hashlib.blake2b(struct.pack(">QQ", number, block), key=key).digest()
        yield from struct.unpack(">8Q", digest)
