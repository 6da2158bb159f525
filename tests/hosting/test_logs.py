import asyncio
import json
import logging
from datetime import datetime, timedelta

import pytest

from takkart.cli.logs import JsonFormatter

SEED = "5e" * 32
HAND = ["red-7", "wild"]

log = logging.getLogger("takkart.test")


@pytest.fixture
def line(caplog):
    def only_line():
        (record,) = caplog.records
        (text,) = JsonFormatter().format(record).splitlines()
        return text

    return only_line


def test_a_record_is_one_line_of_json(line):
    log.warning("two\nlines from %s", "روباه", extra={"rooms": 3})
    entry = json.loads(line())
    assert datetime.fromisoformat(entry["time"]).utcoffset() == timedelta(0)
    assert (entry["level"], entry["logger"]) == ("warning", "takkart.test")
    assert (entry["message"], entry["rooms"]) == ("two\nlines from روباه", 3)


def test_secrets_are_left_out_of_the_message_and_the_fields(line):
    extra = {"token": "secret", "url": "unix:///r.sock?password=secret", "view": {"cards": HAND}}
    log.warning("no answer from redis://me:se@cret@db:6379 for %s", SEED, extra=extra)
    assert json.loads(line())["message"] == "no answer from redis://***@db:6379 for ***"
    assert not any(secret in line() for secret in ("cret", SEED, *HAND))


def test_an_exception_is_logged_with_its_stack_and_without_its_message(line):
    try:
        try:
            raise ExceptionGroup(str(HAND), [KeyError(HAND[0])])
        except ExceptionGroup as group:
            raise ValueError(HAND) from group
    except ValueError:
        log.exception("a move failed")
    trace = json.loads(line())["exception"]
    assert trace.startswith("Traceback")
    assert all(word in trace for word in ("KeyError", "ValueError", "test_logs.py"))
    assert HAND[0] not in line()


async def test_asyncio_does_not_quote_the_arguments_of_a_failed_callback(line):
    asyncio.get_running_loop().call_soon(int, HAND)
    await asyncio.sleep(0)
    assert json.loads(line())["message"] == "Exception in callback int"
    assert HAND[0] not in line()
