"""The `takkart` command."""

from importlib.metadata import version as installed_version
from typing import Annotated

import typer

from takkart.cli.owner.commands import backup, close, link, restore, rooms
from takkart.cli.records.arena import arena
from takkart.cli.records.replay import replay
from takkart.cli.records.review import review
from takkart.cli.serve import command as serving

# Plain tracebacks: the pretty ones can print local variables, and those hold hands and passwords.
app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(serving.serve)
app.command()(rooms)
app.command()(close)
app.command()(link)
app.command()(backup)
app.command()(restore)
app.command()(arena)
app.command()(replay)
app.command()(review)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"takkart {installed_version('takkart')}")
        raise typer.Exit


@app.callback()
def takkart(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A self-hosted UNO-style game server for phones."""


def main() -> None:
    app(prog_name="takkart")
