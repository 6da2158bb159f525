"""Which names a reader could take for each other, by Unicode's confusables data (UTS #39)."""

import unicodedata
from functools import lru_cache

import regex
from confusable_homoglyphs.utils import load

_NOT_SPELLING = regex.compile(
    r"(?![\U000E0020-\U000E007F])\p{Default_Ignorable_Code_Point}"  # Those tags spell flags,
    r"|(?<!🏴[\U000E0020-\U000E007F]*)[\U000E0020-\U000E007F]"  # but only after this one.
    r"|(?=\p{Mn})[\p{Block=Arabic}\p{Block=Hebrew}]"  # Vowels and the hamza are often left out.
    r"|\N{ARABIC TATWEEL}"
)
_DOT_OF_I = regex.compile(r"(?<=[ij])\N{COMBINING DOT ABOVE}")
_INNER_CAPITAL_I = regex.compile(r"(?<=\p{L}\p{M}*)[IΙІ](?!\p{M})")  # Latin, Greek and Cyrillic.
_INNER_DIGITS = regex.compile(r"(?<=\p{L})[01]+(?=\p{L})")


def _read_prototypes() -> dict[int, str]:
    """For each character that looks like others, the text that stands for them all."""
    # The library lists each pair in both directions, with marks round right-to-left text.
    pairs = {
        text.strip("\u200e"): [other["c"].strip("\u200e") for other in others]
        for text, others in load("confusables.json").items()
    }
    prototypes = {}
    for text, others in pairs.items():
        prototype = min(text, others[0], key=lambda one: (-len(pairs[one]), -len(one), one))
        if len(text) == 1 and prototype != text:
            prototypes[ord(text)] = unicodedata.normalize("NFD", prototype)
    # Unicode joins پ and ث, but پریا and ثریا are two names. Persian writes ة as ه.
    return prototypes | {ord("پ"): "پ", ord("ة"): prototypes[ord("ه")]}


_PROTOTYPES = _read_prototypes()


@lru_cache(maxsize=1024)  # Each new name is compared with all the others in its room.
def readings(name: str) -> tuple[str, str, str]:
    """A name as it is most likely meant, as it is spelt in any case, and as it is drawn.

    Two names look alike if one of the three is the same. One key cannot say that: `Ian` is like
    `lan`, and `lan` is like `Lan`, but `Ian` and `Lan` are two names.
    """
    words = _NOT_SPELLING.sub("", unicodedata.normalize("NFKD", name)).split()
    meant, spelt = "".join(map(_as_meant, words)), "".join(words)
    return _caseless(meant), _caseless(spelt), spelt.translate(_PROTOTYPES)


def _as_meant(word: str) -> str:
    """Inside a word with small letters, a capital I is read as an l. So are 1 and 0 as letters."""
    if word != word.upper():
        word = _INNER_CAPITAL_I.sub("l", word)
    return _INNER_DIGITS.sub(lambda digits: digits[0].translate(_PROTOTYPES), word)


def _caseless(text: str) -> str:
    return "".join(map(_caseless_letter, _DOT_OF_I.sub("", text.upper().casefold())))


def _caseless_letter(small: str) -> str:
    """By way of its capital: a Cyrillic В looks like a B, though в does not look like b."""
    if small.isdecimal():
        return str(int(small))
    capital = small.upper()
    shape = capital.translate(_PROTOTYPES)
    return "i" if shape == "l" and capital.isupper() else shape.casefold().translate(_PROTOTYPES)
