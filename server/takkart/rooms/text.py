"""Names and messages: kept as typed, without characters that hide them or disturb the page."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from takkart.refusal import Refusal

MAX_NAME_LENGTH = 24
MAX_MESSAGE_LENGTH = 200

# The page offers names in its own language. These are for clients that send none.
DEFAULT_NAMES = ("Fox", "Owl", "Cat", "Bear", "Deer", "Frog", "Panda", "Tiger", "Lion", "Koala")

_JOINERS = "\u200c\u200d"
_BLANK_LETTERS = "\u034f\u115f\u1160\u2800\u3164\uffa0"
_FLAG_TAGS = range(0xE0020, 0xE0080)
_MAX_MARKS = 3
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
        if marks <= _MAX_MARKS:
            kept.append(char)
    # The Persian half-space means something only inside a word.
    words = (word.strip(_JOINERS) for word in "".join(kept).split())
    line = re.sub(f"([{_JOINERS}])\\1+", r"\1", " ".join(filter(None, words)))
    return line if comparison_key(line) else ""


def _shapes_text(char: str) -> bool:
    return char in _JOINERS or ord(char) in _FLAG_TAGS


def comparison_key(name: str) -> str:
    """Equal for names that a reader could take for each other."""
    plain = unicodedata.normalize("NFKC", name).casefold().translate(_LOOK_ALIKES)
    return "".join(
        str(unicodedata.decimal(char, char))
        for char in plain
        if unicodedata.category(char) not in ("Cf", "Mn", "Me", "Zs")
    )


def read_name(typed: str | None, others: Iterable[str], default: str | None = None) -> str:
    """The name to show: a default if it is empty, and numbered if it looks like another."""
    taken = {comparison_key(other) for other in others}
    name = clean(typed or "")
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal("name_too_long", f"a name has {MAX_NAME_LENGTH} characters at most")
    free_names = (other for other in DEFAULT_NAMES if comparison_key(other) not in taken)
    name = name or default or next(free_names, DEFAULT_NAMES[0])
    if comparison_key(name) not in taken:
        return name
    numbered = (_numbered(name, number) for number in count(2))
    return next(other for other in numbered if comparison_key(other) not in taken)


def _numbered(name: str, number: int) -> str:
    suffix = f" {number}"
    if any(unicodedata.bidirectional(char) == "AL" for char in name):
        suffix = suffix.translate(_PERSIAN_DIGITS)
    return name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix


def read_message(typed: str) -> str:
    text = clean(typed)
    if len(text) > MAX_MESSAGE_LENGTH:
        raise Refusal("text_too_long", f"a message has {MAX_MESSAGE_LENGTH} characters at most")
    if not text:
        raise Refusal("bad_request", "the message is empty")
    return text
