"""`takkart replay`."""

import io
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, NoReturn, TextIO

import msgspec
import typer

from takkart.cli.narration import narrate, plain, refusal_in_words
from takkart.engine.records import MAX_BYTES, BadRecord, read_record
from takkart.engine.replay import Replay


def replay(
    file: Annotated[str, typer.Argument(help="A round's record, or - for standard input.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print only the outcome, as JSON.")
    ] = False,
) -> None:
    """Tell a recorded round in words, and check its seed against its hash.

    The exit status is 1 if the rules refuse a move, and 2 if the file is not a record.
    """
    source = "standard input" if file == "-" else file
    try:
        record = read_record(read(file))
        run = Replay(record)
    except OSError as error:
        stop(2, f"cannot read {source}: {error.strerror}")
    except BadRecord as error:
        stop(2, f"{source} is not a valid record: {error}")
    write(sys.stdout, [msgspec.json.encode(run.finish()).decode()] if as_json else narrate(run))
    if run.refused:
        stop(1, refusal_in_words(record, run.refused))


def read(file: str) -> bytes:
    """One byte past the limit is enough to tell that the file is too large."""
    if file == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    with Path(file).open("rb") as stream:
        return stream.read(MAX_BYTES + 1)


def write(stream: TextIO, lines: Iterable[str]) -> None:
    if isinstance(stream, io.TextIOWrapper):
        # A Windows code page has no Persian letters, and a name must not end the story.
        stream.reconfigure(errors="backslashreplace")
    stream.writelines(f"{line}\n" for line in lines)
    stream.flush()


def stop(status: int, message: str) -> NoReturn:
    write(sys.stderr, [f"takkart: {plain(message, max_length=400)}"])
    raise typer.Exit(status)
