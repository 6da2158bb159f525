"""`takkart serve`."""

from typing import Annotated

import typer

from takkart.cli.common.terminal import stop
from takkart.cli.owner.commands import EnvFile


def serve(
    host: Annotated[
        str,
        typer.Option(
            help="Address to listen on. 127.0.0.1 keeps other machines out; :: adds IPv6."
        ),
    ] = "0.0.0.0",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, show_default="PORT, or 8000", help="0 takes any free port."),
    ] = None,
    workers: Annotated[
        int, typer.Option(min=1, max=64, help="Processes. More than one needs Redis.")
    ] = 1,
    env_file: EnvFile = None,
) -> None:
    """Run the game server, and print the address for phones.

    Games are kept in the Redis at TAKKART_REDIS_URL, or else in SQLite in TAKKART_DATA_DIR.
    Settings come from the environment and from ./.env.
    """
    # The web stack takes most of a second to import, and the other commands do without it.
    from takkart.cli.serve.launch import CannotStart, launch

    try:
        launch(host, port, workers, env_file)
    except CannotStart as error:
        stop(1, str(error))
