"""Room codes and seat tokens."""

import hashlib
import re
import secrets
import unicodedata
from random import Random

MIN_DIGITS = 6
MAX_DIGITS = 12


def read_code(text: str) -> str | None:
    """The code in what somebody typed or pasted, in any digits, or None if it holds none."""
    digits = []
    for char in text:
        if char.isdecimal():
            digits.append(str(unicodedata.decimal(char)))
        elif not _is_filler(char):
            return None
    return "".join(digits) if MIN_DIGITS <= len(digits) <= MAX_DIGITS else None


def _is_filler(char: str) -> bool:
    return char.isspace() or char in "−ـ" or unicodedata.category(char) in ("Pd", "Cf")


def new_code(rng: Random, length: int) -> str:
    # No leading zero, which a number pad or a spreadsheet would drop.
    return str(rng.randrange(10 ** (length - 1), 10**length))


def new_token() -> str:
    return secrets.token_urlsafe(24)


def looks_like_token(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z0-9_-]{32}", text) is not None


def hash_token(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()
