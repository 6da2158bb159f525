"""Names and messages: kept as typed, but for what would hide them or disturb their neighbours."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from takkart.refusal import Refusal

LONGEST_NAME = 24
LONGEST_MESSAGE = 200

# The page offers names in its own language. These are for clients that send none.
ANIMALS = ("Fox", "Owl", "Cat", "Bear", "Deer", "Wolf", "Panda", "Tiger", "Otter", "Koala")

_JOINERS = "\u200c\u200d"
_BLANK_LETTERS = "\u034f\u115f\u1160\u2800\u3164\uffa0"
_FLAG_TAGS = range(0xE0020, 0xE0080)
_MOST_MARKS = 3
_LOOK_ALIKES = str.maketrans("يىكةۀـ", "ییکهه ")
_PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")


def clean(text: str) -> str:
    """One line with no control characters; empty if nothing in it can be seen."""
    kept: list[str] = []
    marks = 0
    for char in unicodedata.normalize("NFC", " ".join(text.split())):
        kind = unicodedata.category(char)
        if char in _BLANK_LETTERS or (kind in ("Cc", "Cf", "Cs") and not _shapes_text(char)):
            continue
        # Marks piled on one letter would spill over the lines around it.
        marks = marks + 1 if kind[0] == "M" else marks if kind == "Cf" else 0
        if marks <= _MOST_MARKS:
            kept.append(char)
    # The Persian half-space means something only inside a word.
    words = (word.strip(_JOINERS) for word in "".join(kept).split())
    line = re.sub(f"([{_JOINERS}])\\1+", r"\1", " ".join(filter(None, words)))
    return line if _looks(line) else ""


def _shapes_text(char: str) -> bool:
    return char in _JOINERS or ord(char) in _FLAG_TAGS


def _looks(name: str) -> str:
    """Equal for names that a reader could take for each other."""
    plain = unicodedata.normalize("NFKC", name).casefold().translate(_LOOK_ALIKES)
    return "".join(
        str(unicodedata.decimal(char, char))
        for char in plain
        if unicodedata.category(char) not in ("Cf", "Mn", "Me", "Zs")
    )


def read_name(typed: str | None, others: Iterable[str]) -> str:
    """The name to show: an offered one if it is empty, numbered if it looks like another."""
    taken = {_looks(other) for other in others}
    name = clean(typed or "")
    if len(name) > LONGEST_NAME:
        raise Refusal("name_too_long", f"a name has {LONGEST_NAME} characters at most")
    name = name or next((a for a in ANIMALS if _looks(a) not in taken), ANIMALS[0])
    if _looks(name) not in taken:
        return name
    numbered = (_numbered(name, number) for number in count(2))
    return next(other for other in numbered if _looks(other) not in taken)


def _numbered(name: str, number: int) -> str:
    suffix = f" {number}"
    if any(unicodedata.bidirectional(char) == "AL" for char in name):
        suffix = suffix.translate(_PERSIAN_DIGITS)
    return name[: LONGEST_NAME - len(suffix)].rstrip() + suffix


def read_message(typed: str) -> str:
    text = clean(typed)
    if len(text) > LONGEST_MESSAGE:
        raise Refusal("text_too_long", f"a message has {LONGEST_MESSAGE} characters at most")
    if not text:
        raise Refusal("bad_request", "the message is empty")
    return text
