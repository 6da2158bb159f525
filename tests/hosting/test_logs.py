import asyncio
import json
import logging
from datetime import datetime, timedelta

import pytest

from takkart.cli.serve.logs import REPEATS_A_MINUTE, FewRepeats, JsonFormatter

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


def test_an_exception_is_logged_with_its_stack_and_its_message_less_the_cards(line):
    try:
        try:
            raise ExceptionGroup(str(HAND), [KeyError(HAND[0])])
        except ExceptionGroup as group:
            raise ValueError(f"no seat holds {HAND}") from group
    except ValueError:
        log.exception("a move failed")
    trace = json.loads(line())["exception"]
    assert trace.startswith("Traceback")
    assert all(word in trace for word in ("KeyError", "ValueError: no seat holds", "test_logs.py"))
    assert HAND[0] not in line()


async def test_asyncio_does_not_quote_the_arguments_of_a_failed_callback(line):
    asyncio.get_running_loop().call_soon(int, HAND)
    await asyncio.sleep(0)
    assert json.loads(line())["message"] == "Exception in callback int"
    assert HAND[0] not in line()


@pytest.mark.parametrize(
    "secret",
    [
        SEED,
        "Aa-_" * 8,
        "teal-flip",
        "482913",
        "[31, 8]",
        "b'\\x82\\xa4hand'",
        "open sesame",
        "p@ss",
    ],
)
def test_an_exceptions_message_keeps_its_words_and_loses_its_secret(line, monkeypatch, secret):
    monkeypatch.setenv("TAKKART_HOST_PASSWORD", '"open sesame"')
    monkeypatch.setenv("TAKKART_REDIS_URL", "redis://:p%40ss@db")
    log.error("a move failed", exc_info=TypeError(f"cannot use {secret} at seat 3"))
    assert json.loads(line())["exception"].endswith("TypeError: cannot use *** at seat 3")


@pytest.mark.parametrize(
    "written",
    [
        "482913",
        "482 913",
        "48-29-13",
        "۴۸۲۹۱۳",
        "482%20913",
        "%DB%B4%DB%B8%DB%B2%DB%B9%DB%B1%DB%B3",
    ],
)
@pytest.mark.parametrize("around", ["/ws/{}?x", "takkart_{}=", "takkart:room:{{{}}}"])
def test_no_part_of_a_line_has_a_code(line, written, around):
    text = around.format(written)
    log.error("cannot use %s", text, exc_info=KeyError(text), extra={"path": text})
    assert line().count(around.format("***")) == 3


def test_a_warning_is_repeated_only_a_few_times_a_minute():
    repeats = FewRepeats()

    def logged(at, **fields):
        record = {"levelno": logging.WARNING, "msg": "bad", "created": at} | fields
        return sum(repeats.filter(logging.makeLogRecord(record)) for _ in range(100))

    assert [logged(100), logged(159), logged(161)] == [REPEATS_A_MINUTE, 0, REPEATS_A_MINUTE]
    assert logged(161, room="another") == REPEATS_A_MINUTE
    assert logged(161, address="203.0.113.9") == 1
    assert logged(161, levelno=logging.INFO) == 100
