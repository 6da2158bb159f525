"""A real `takkart serve`."""

import contextlib
import http.client
import os
import sys

from tests.support.process import LOOPBACK, Listening

TAKKART = (sys.executable, "-m", "takkart")


def clean_environment() -> dict[str, str]:
    """This process's environment, without the developer's own settings."""
    return {name: value for name, value in os.environ.items() if not name.startswith("TAKKART_")}


class Server(Listening):
    """`Server("--workers", "2", env={"TAKKART_REDIS_URL": redis.url})`.

    It has a data folder of its own, and every other setting at its default.
    """

    def __init__(self, *flags: str, env=None, port: int | None = None, program=TAKKART) -> None:
        super().__init__(port)
        self.flags = flags
        self.program = program
        self.env = {"TAKKART_DATA_DIR": str(self.dir / "data"), **(env or {})}
        self.url = f"http://{LOOPBACK}:{self.port}"

    def command(self) -> list[str]:
        return [*self.program, "serve", "--host", LOOPBACK, "--port", str(self.port), *self.flags]

    def environment(self) -> dict[str, str]:
        # A killed server cannot delete its temporary files, so they go where `stop` will.
        return clean_environment() | {"TMPDIR": str(self.dir)} | self.env

    def ready(self) -> bool:
        connection = http.client.HTTPConnection(LOOPBACK, self.port, timeout=5)
        with contextlib.closing(connection), contextlib.suppress(OSError):
            connection.request("GET", "/readyz")
            return connection.getresponse().status == 200
        return False
