"""Names and messages: kept as typed, without characters that hide them or disturb the page."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from takkart.refusal import Refusal

MAX_NAME_LENGTH = 24
MAX_TITLE_LENGTH = 40
MAX_MESSAGE_LENGTH = 200

# Before it is cleaned, a text may be this many times too long.
_MAX_RAW_FACTOR = 5
# To normalise a run of marks takes time by the square of its length. No script needs more.
_MAX_RAW_MARKS = 16

_JOINERS = "\u200c\u200d"
_BLANK_LETTERS = "\u034f\u115f\u1160\u2800\u3164\uffa0"
_FLAG_TAGS = range(0xE0020, 0xE0080)
_MAX_MARKS = 3
_LOOK_ALIKES = str.maketrans("يىكةۀـ", "ییکهه ")
_PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")


def _read(typed: str, limit: int, code: str, what: str) -> str:
    text = " ".join(typed.split())
    if len(text) > _MAX_RAW_FACTOR * limit or len(text := _clean(text)) > limit:
        raise Refusal(code, f"a {what} has {limit} characters at most")
    return text


def _clean(text: str) -> str:
    """One line with no control characters; empty if nothing in it can be seen."""
    kept: list[str] = []
    marks = 0
    for char in unicodedata.normalize("NFC", _with_short_runs_of_marks(text)):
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
    return line if any(map(comparison_key, line)) else ""


def _with_short_runs_of_marks(text: str) -> str:
    kept, marks = [], 0
    for char in text:
        marks = marks + 1 if unicodedata.category(char)[0] == "M" else 0
        if marks <= _MAX_RAW_MARKS:
            kept.append(char)
    return "".join(kept)


def _shapes_text(char: str) -> bool:
    return char in _JOINERS or ord(char) in _FLAG_TAGS


@lru_cache(maxsize=1024)  # Each new name is compared with all the others in its room.
def comparison_key(name: str) -> str:
    """Equal for names that a reader could take for each other."""
    plain = unicodedata.normalize("NFKC", name).casefold().translate(_LOOK_ALIKES)
    return "".join(
        str(unicodedata.decimal(char, char))
        for char in plain
        if unicodedata.category(char) not in ("Cf", "Mn", "Me", "Zs")
    )


def read_name(typed: str | None) -> str:
    """Empty if there is nothing to see in it."""
    return _read(typed or "", MAX_NAME_LENGTH, "name_too_long", "name")


def unlike(name: str, others: Iterable[str]) -> str:
    """The name, with a number if it looks like one of the others."""
    taken = {comparison_key(other) for other in others}
    if comparison_key(name) not in taken:
        return name
    numbered = (_numbered(name, number) for number in count(2))
    return next(other for other in numbered if comparison_key(other) not in taken)


def _numbered(name: str, number: int) -> str:
    suffix = f" {number}"
    if any(unicodedata.bidirectional(char) == "AL" for char in name):
        suffix = suffix.translate(_PERSIAN_DIGITS)
    return name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix


def read_title(typed: str) -> str:
    title = _read(typed, MAX_TITLE_LENGTH, "title_too_long", "title")
    if not title:
        raise Refusal("bad_request", "the title is empty")
    return title


def read_message(typed: str) -> str:
    text = _read(typed, MAX_MESSAGE_LENGTH, "text_too_long", "message")
    if not text:
        raise Refusal("bad_request", "the message is empty")
    return text
