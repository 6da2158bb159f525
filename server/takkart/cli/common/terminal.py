"""Printing for the commands, safely: names and files come from strangers."""

import io
import sys
import unicodedata
from collections.abc import Iterable
from typing import NoReturn, TextIO

import typer

# Control, format, surrogate and line-breaking characters can control a terminal.
UNSAFE = ("Cc", "Cf", "Cs", "Zl", "Zp")
# Persian words and emoji are spelled with these two format characters.
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"


def plain(text: str, max_length: int) -> str:
    """Text, made safe to print on one line."""
    shown = "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in UNSAFE and char not in JOINERS else char
        for char in text[:max_length]
    )
    return shown + "..." if len(text) > max_length else shown


def write(stream: TextIO, lines: Iterable[str]) -> None:
    if isinstance(stream, io.TextIOWrapper):
        # A Windows code page has no Persian letters, and a name must not stop the command.
        stream.reconfigure(errors="backslashreplace")
    stream.writelines(f"{line}\n" for line in lines)
    stream.flush()


def warn(message: str) -> None:
    write(sys.stderr, [f"takkart: {plain(message, max_length=400)}"])


def stop(status: int, message: str) -> NoReturn:
    warn(message)
    raise typer.Exit(status)
