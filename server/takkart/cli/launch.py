"""From settings to a listening server. Whatever can go wrong is tried before the banner."""

import asyncio
import contextlib
import errno
import gc
import logging
import socket
import sys
from typing import Any

import uvicorn

from takkart.cli import logs
from takkart.cli.banner import print_banner
from takkart.cli.workers import DRAIN_SECONDS, run_workers, serving_app
from takkart.settings import SettingError, Settings, read_settings, unknown_settings
from takkart.store import open_store
from takkart.store.base import StoreError
from takkart.web.request_heads import HttpProtocol
from takkart.web.transport import UVICORN_OPTIONS

log = logging.getLogger(__name__)


class CannotStart(Exception):
    """One line that says what is wrong, and what to do about it."""


def launch(host: str, port: int, workers: int) -> None:
    """Serve until a signal says to stop."""
    try:
        settings = read_settings()
    except SettingError as error:
        raise CannotStart(str(error)) from None
    if workers > 1 and settings.redis_url is None:
        raise CannotStart(
            "The embedded store serves one process; set TAKKART_REDIS_URL to use --workers"
        )
    config = _uvicorn_config(settings, workers)
    with _listen(host, port, config.backlog) as listener:
        asyncio.run(_try_store(settings))
        _raise_open_files_limit()
        address, port = listener.getsockname()[:2]
        print_banner(settings, address, port, sys.stdout)
        for name, likely in unknown_settings().items():
            log.warning("%s is not a setting, and is ignored. Did you mean %s?", name, likely)
        if not settings.rate_limits:
            log.warning("rate limits are off, which is only safe for a load test")
        store = "redis" if settings.redis_url else "sqlite"
        log.info("started", extra={"port": port, "workers": workers, "store": store})
        if not run_workers(config, listener):
            raise CannotStart("The server failed to start; the log above says why")
        log.info("stopped")
    gc.freeze()  # Or Python collects everything on its way out, which no deadline can cut short.


def _uvicorn_config(settings: Settings, workers: int) -> uvicorn.Config:
    options: dict[str, Any] = {
        **UVICORN_OPTIONS,
        "loop": "auto",  # uvloop, except on Windows, where there is none.
        "http": HttpProtocol,
        "lifespan": "on",
        "workers": workers,
        "root_path": settings.root_path,
        "proxy_headers": bool(settings.trusted_proxies),
        "forwarded_allow_ips": list(settings.trusted_proxies),
        "log_config": logs.CONFIG,
        "access_log": False,
        "server_header": False,
        "timeout_graceful_shutdown": DRAIN_SECONDS,
    }
    return uvicorn.Config(serving_app, factory=True, **options)


def _listen(host: str, port: int, backlog: int) -> socket.socket:
    host = host.strip().strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=backlog)
    except (OSError, TypeError) as error:  # TypeError: a name that IDNA cannot encode.
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise CannotStart(
                f"Port {port} is already in use; choose another with --port"
            ) from None
        if code == errno.EACCES:
            raise CannotStart(f"This user may not open port {port}; try --port 8000") from None
        raise CannotStart(f"--host {host!r} is not an address of this machine") from None


async def _try_store(settings: Settings) -> None:
    try:
        store = await open_store(settings.redis_url, settings.data_dir)
    except StoreError as error:
        raise CannotStart(str(error)) from None
    await store.close()


def _raise_open_files_limit() -> None:
    """Every socket is a file, and a shell's usual limit is 1,024, or 256 on macOS."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, and then refuses a soft one that is too high.
        wanted = max(soft, 10_240) if hard == resource.RLIM_INFINITY else hard
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
