"""A program that listens on a free loopback port, and that a test may kill and bring back."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Self

LOOPBACK = "127.0.0.1"
PATIENCE = 60  # Seconds. Only a broken program or a badly overloaded machine takes this long.


def free_port() -> int:
    """A port below the range that outgoing connections use, so none takes it during a restart."""
    while True:
        port = 10_000 + int.from_bytes(os.urandom(2)) % 10_000
        with socket.socket() as probe, contextlib.suppress(OSError):
            probe.bind((LOOPBACK, port))
            return port


def wait_until(condition, what: str, seconds: float = PATIENCE):
    """Poll until `condition()` gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.02)
    return result


class Listening:
    """Subclasses give `command()`. The port and the folder last until `stop()`."""

    def __init__(self, port: int | None = None) -> None:
        self.port = port or free_port()
        self.dir = Path(tempfile.mkdtemp(prefix="takkart-"))
        self.process: subprocess.Popen | None = None

    def command(self) -> list[str]:
        raise NotImplementedError

    def environment(self) -> dict[str, str]:
        return dict(os.environ)

    def ready(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex((LOOPBACK, self.port)) == 0

    @property
    def pid(self) -> int:
        return self.process.pid

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    @property
    def log(self) -> str:
        """Standard output and error of every run so far."""
        return (self.dir / "output.log").read_text(encoding="utf-8", errors="replace")

    def start(self, wait: bool = True) -> Self:
        assert not self.running, "already running"
        with (self.dir / "output.log").open("ab") as output:
            self.process = subprocess.Popen(
                self.command(),
                cwd=self.dir,
                env=self.environment(),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                process_group=0,
            )
        if wait:
            self.wait_ready()
        return self

    def wait_ready(self) -> None:
        wait_until(lambda: not self.running or self.ready(), f"{self.command()[0]} to be ready")
        if not self.running:
            raise RuntimeError(f"{self.command()} ended with {self.process.poll()}:\n{self.log}")

    def kill(self) -> None:
        """`kill -9`, with any workers."""
        if self.running:
            os.killpg(self.pid, signal.SIGKILL)
            self.process.wait()

    def terminate(self, seconds: float = PATIENCE) -> int:
        """Send SIGTERM and return the exit status; raise `TimeoutExpired` if it takes too long."""
        self.process.terminate()
        return self.process.wait(seconds)

    def restart(self) -> Self:
        """Start again on the same port and data, after `kill -9` if it is still running."""
        self.kill()
        return self.start()

    def stop(self) -> None:
        """End it for good, and delete its folder."""
        self.kill()
        shutil.rmtree(self.dir, ignore_errors=True)

    def __enter__(self) -> Self:
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *exception) -> None:
        self.stop()
