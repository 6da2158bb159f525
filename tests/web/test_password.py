"""`TAKKART_HOST_PASSWORD`."""

import asyncio
import itertools
import logging

import pytest

from takkart.settings import plain_password
from takkart.web.api.password import WRONG_PASSWORDS
from tests.support.client import Client, request
from tests.support.staged import Staged

PASSWORD = "کلید ۱۲۳ café"
ADDRESSES = (f"203.0.113.{n}" for n in itertools.count(1))


@pytest.fixture(scope="module")
def url():
    with Staged(rate_limits=True, host_password=PASSWORD, trusted_proxies="127.0.0.1") as server:
        yield server.url


@pytest.fixture
def make(url):
    async def make(address=next(ADDRESSES), **body):  # noqa: B008 (one for each test)
        headers = {"x-forwarded-for": address}
        response = await request("POST", f"{url}/api/rooms", json=body, headers=headers)
        return response.status_code, "made" if response.is_success else response.json()["code"]

    return make


async def test_only_the_maker_of_a_room_needs_it(url, make, caplog):
    caplog.set_level(logging.INFO, "takkart")
    assert await make() == await make(game="none") == (401, "password_needed")
    host = await Client.create(url, password=PASSWORD)
    guest = await Client.join(url, host.code)
    await guest.do("say", text="hello")
    assert "room made" in caplog.text
    assert "café" not in str([vars(record) for record in caplog.records])


@pytest.mark.parametrize(
    "wrong",
    [None, "", " ", PASSWORD[:-1], PASSWORD + "x", PASSWORD.upper(), "\u0344" * 2000],
    ids=range(7),
)
async def test_a_wrong_one_is_refused(make, wrong):
    assert await make(password=wrong) == (401, "password_needed")


@pytest.mark.parametrize(
    "typed", ["كليد 123 cafe\u0301", f"\u200f{PASSWORD} ", PASSWORD.replace(" ", "\xa0")]
)
async def test_it_is_the_same_from_any_keyboard(make, typed):
    assert await make(password=typed) == (201, "made")


@pytest.mark.parametrize(
    ("chosen", "typed"),
    [
        ("Mum's-cards", "Mum’s-cards"),
        ("Mum’s-cards", "Mum´s‑cards"),
        ("rock'n'roll", "rock‘n’roll"),
        ('say "uno" now', "say „uno“ now"),
        ('say "uno" now', "say «uno» now"),
        ("one--card", "one—card"),
        ("one - card", "one – card"),
        ("wait...", "wait… "),
        ("why?1,2", "why؟۱،٢"),
        ("uno42", "ｕｎｏ४２"),
        ("کارتها", "کارت\u200cها"),
        ("I❤uno", "I❤\ufe0funo"),
        ('"cards"', "cards"),
    ],
)
def test_what_a_keyboard_changes_does_not_count(chosen, typed):
    assert plain_password(typed) == plain_password(chosen)


@pytest.mark.parametrize("typed", ["Mums-cards", "Mum's cards", "Mum'scards", 'Mum"s-cards'])
def test_punctuation_still_counts(typed):
    assert plain_password(typed) != plain_password("Mum's-cards")


async def test_wrong_ones_are_limited_and_a_missing_one_is_no_guess(make):
    for _ in range(WRONG_PASSWORDS.limit + 1):
        assert await make() == (401, "password_needed")
    answers = await asyncio.gather(*(make(password=str(n)) for n in range(25)))
    assert answers.count((401, "password_needed")) == WRONG_PASSWORDS.limit
    assert await make(password=PASSWORD) == (429, "rate_limited")
    assert await make("198.51.100.1", password=PASSWORD) == (201, "made")
