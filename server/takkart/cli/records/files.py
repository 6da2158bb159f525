"""Reading a record, for the commands that take one."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from takkart.cli.common.terminal import stop
from takkart.engine.records import MAX_BYTES, BadRecord, Record, read_record

RecordFile = Annotated[str, typer.Argument(help="A round's record, or - for standard input.")]


@contextmanager
def opened(file: str) -> Iterator[Record]:
    """Ends the command with status 2 if the record turns out to be unreadable or damaged."""
    source = "standard input" if file == "-" else file
    try:
        yield read_record(read(file))
    except OSError as error:
        stop(2, f"cannot read {source}: {error.strerror}")
    except BadRecord as error:
        stop(2, f"{source} is not a valid record: {error}")


def read(file: str) -> bytes:
    """One byte past the limit is enough to tell that the file is too large."""
    if file == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    with Path(file).open("rb") as stream:
        return stream.read(MAX_BYTES + 1)
