"""Logs: one JSON object a line on standard error, with nothing secret in it."""

import asyncio
import json
import logging
import re
import traceback
from datetime import UTC, datetime
from typing import Any

CONFIG: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "takkart.cli.logs.JsonFormatter"}},
    "filters": {"faults": {"()": "takkart.cli.logs.NotCancellation"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "json", "filters": ["faults"]}
    },
    # Below WARNING, uvicorn logs every socket, with its address and room code.
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"takkart": {"level": "INFO"}},
}

_NOT_EXTRA = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}
_SECRET_FIELDS = {"token", "hand", "hands", "seed", "password"}
_SECRET_TEXT = re.compile(r"(?<=://)[^\s/]*(?=@)|(?<=password=)[^\s&]+|\b[0-9a-f]{64}\b")


def _hide_secrets(text: str) -> str:
    """Blank out the password of a URL, and anything shaped like a seed."""
    return _SECRET_TEXT.sub("***", text)


class NotCancellation(logging.Filter):
    """As it stops, uvicorn cancels what is still running, then reports each as a crash."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


class JsonFormatter(logging.Formatter):
    """Writes `time`, `level`, `logger`, `pid`, `message`, the record's extras and `exception`."""

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage().strip()
        if record.name == "asyncio":
            # It goes on to quote the arguments of a callback or the result of a task.
            message = re.split(r"[\n(]", message)[0]
        entry: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": _hide_secrets(message),
        }
        for name, value in vars(record).items():
            if name not in _NOT_EXTRA:
                entry[name] = "***" if name in _SECRET_FIELDS else _plain(value)
        if record.exc_info and record.exc_info[1]:
            entry["exception"] = _traceback(record.exc_info[1])
        return json.dumps(entry)


def _plain(value: object) -> object:
    """Numbers and text. Of anything else only the type, since a room or a socket holds secrets."""
    if isinstance(value, str):
        return _hide_secrets(value)
    return value if isinstance(value, int | float | None) else f"<{type(value).__name__}>"


def _traceback(error: BaseException) -> str:
    """Tracebacks without the exceptions' messages, which may quote a frame or a saved room."""
    chain = [error]
    for link in chain:
        inner = link.exceptions if isinstance(link, BaseExceptionGroup) else ()
        for cause in (link.__cause__ or link.__context__, *inner):
            if cause is not None and cause not in chain:
                chain.append(cause)
    return "\n".join(
        "Traceback (most recent call last):\n"
        + "".join(traceback.format_tb(link.__traceback__))
        + type(link).__qualname__
        for link in reversed(chain)
    )
