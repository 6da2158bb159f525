"""`takkart replay`."""

import sys
from typing import Annotated

import msgspec
import typer

from takkart.cli.common.terminal import stop, write
from takkart.cli.records.files import RecordFile, opened
from takkart.cli.records.narration import narrate, refusal_in_words
from takkart.engine.replay import Replay


def replay(
    file: RecordFile,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print only the outcome, as JSON.")
    ] = False,
) -> None:
    """Tell a recorded round in words, and check its seed against its hash.

    The exit status is 1 if the rules refuse a move, and 2 if the file is not a record.
    """
    with opened(file) as record:
        run = Replay(record)
    write(sys.stdout, [msgspec.json.encode(run.finish()).decode()] if as_json else narrate(run))
    if run.refused:
        stop(1, refusal_in_words(record, run.refused))
