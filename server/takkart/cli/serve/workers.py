"""Runs uvicorn in this process or in several workers, and ends them all promptly."""

import logging
import multiprocessing
import os
import signal
import socket
import tempfile
import threading
from multiprocessing.process import BaseProcess
from types import FrameType

import uvicorn
from fastapi import APIRouter, FastAPI
from prometheus_client.multiprocess import mark_process_dead
from uvicorn.supervisors.multiprocess import Multiprocess, Process

from takkart.cli.serve.garbage import collecting_garbage
from takkart.settings import Settings
from takkart.web.api.catalog import schema_asset
from takkart.web.app import create_app

DRAIN_SECONDS = 2
"""How long requests and sockets get to finish after SIGTERM."""
EXIT_SECONDS = 4
"""When the process ends regardless. That is safe: a move is saved before it is acknowledged."""
HUNG_SECONDS = 30
"""How long a worker may leave a ping unanswered. Its imports are slow on a small machine."""

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

log = logging.getLogger(__name__)


def run_workers(config: uvicorn.Config, listener: socket.socket) -> bool:
    """Serve until SIGINT or SIGTERM. False if the application could not start."""
    if config.workers == 1:
        return _SingleProcess(config).serve_on(listener)
    # Each worker keeps its metrics in a file there, and whichever is asked adds them all up.
    with tempfile.TemporaryDirectory(prefix="takkart-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        _Workers(config, listener).run()
    return True


def serving_app(settings: Settings, bound_to: str) -> FastAPI:
    """Called by uvicorn in each process that serves."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_with_parent, args=[parent], daemon=True).start()
    app = create_app(settings, bound_to=bound_to)
    app.include_router(APIRouter(lifespan=collecting_garbage))
    # On first use, each of these would stop every table for a tenth of a second.
    app.openapi()
    schema_asset()
    return app


def _exit_with_parent(parent: BaseProcess) -> None:
    """After `kill -9` of the parent, an orphan would hold the port against the next start."""
    parent.join()
    os._exit(1)


class _SingleProcess(uvicorn.Server):
    def serve_on(self, listener: socket.socket) -> bool:
        # uvicorn raises the signal again once it has stopped, for the handler that it found.
        for number in _STOP_SIGNALS:
            signal.signal(number, self.handle_exit)
        try:
            self.run([listener])
        except SystemExit:
            return False
        return True

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if not self.should_exit:
            _exit_soon()
        super().handle_exit(sig, frame)


class _Workers(Multiprocess):
    def __init__(self, config: uvicorn.Config, listener: socket.socket) -> None:
        super().__init__(config, [listener])
        for number in _STOP_SIGNALS:
            signal.signal(number, self._stop)

    def _stop(self, sig: int, frame: FrameType | None) -> None:
        _exit_soon()
        self.signal_queue.append(sig)

    def keep_subprocess_alive(self) -> None:
        """uvicorn's stops every worker when one cannot start, as happens while Redis is away."""
        for place, worker in enumerate(self.processes):
            worker.child_conn.close()  # Our copy of its end would hide its death from the ping.
            if self.should_exit.is_set() or worker.is_alive(HUNG_SECONDS):
                continue
            worker.kill()
            worker.join()
            log.warning("replacing a worker", extra={"worker": worker.pid, "exit": worker.exitcode})
            mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
            self.processes[place] = Process(self.config, self.sockets)
            self.processes[place].start()


def _exit_soon() -> None:
    deadline = threading.Timer(EXIT_SECONDS, _exit_now)
    deadline.daemon = True
    deadline.start()


def _exit_now() -> None:
    log.warning("stopped without waiting any longer")
    for worker in multiprocessing.active_children():
        worker.kill()
    os._exit(0)
