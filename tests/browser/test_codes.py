"""Room codes as people type and paste them."""

import subprocess
import sys
import unicodedata

import pytest

from takkart.web.common import assets
from tests.support.needs import need

LINK = "http://192.168.1.5:8000/cards/r/482913"

ONE_CODE = [
    "Spiel mit mir Takkart! https://a.test/r/482913?key=123456ab-7&lang=de",
    "482913",
    " 482-913\n",
    "482 913",
    "482\u00a0913",
    "48 29 13",
    "48-29-13",
    "4 8 2 9 1 3",
    "۴۸۲ ۹۱۳",
    "\u200e٤٨٢\u2013٩١٣\u200f",
    "４８２９１３",
    "৪৮২৯১৩",
    f"Play at 9! {LINK}/?from=7#2",
    "https://example.test/r/%DB%B4%DB%B8%DB%B2%20913",
    f"{LINK} we start at 8",
    f"{LINK}\n8 players",
    f"({LINK}), not 111222",
    f"{LINK} {LINK}",
    "[25/12, 20:15] Sara: 482913",
    "[12/25/26, 8:15:07 PM] +98 912 345 6789: 482 913",
    "[۱۴۰۵/۱۰/۰۴ ۲۰:۱۵] سارا: کد۴۸۲۹۱۳ است",
    "Are you in? The code is 482913",
    "The code is 482913. Again: 482 913!",
    "2026-12-25 482913",
    "25.12.2026 20:15 482 913",
    "482913 8 pm",
    "at 8, code 482 913 4 players",
    "482913 or call 0912 345 6789",
    "482913 or call (555) 123-4567",
    "code (482913)",
    "482913 at http://10.20.30.40:8000/",
]
NO_CODE = [
    "",
    "12",
    "48291",
    "we start at 8",
    "25/12/26",
    "25-12-26",
    "2026-12-25",
    "20:15:07",
    "[25/12, 20:15] Sara: hello",
    "09123456789",
    "+49 30 123456",
    "call 555-123-4567",
    "call 555-1234",
    "call 9123456789",
    "192.168.100.200",
    "1234567890123",
]
OTHERS = {
    "482913 or 111 222": ["482913", "111222"],
    "482913 111222": ["482913", "111222"],
    "482 913\n111 222": ["482913", "111222"],
    f"{LINK} or https://cards.test/r/111222": ["482913", "111222"],
    "The code is 482 9131": ["4829131"],
    "482 913 482 913": ["482913482913"],
    "000000": ["000000"],
}


@pytest.fixture(scope="module")
def call(browser):
    """Calls a function of codes.ts with each of some texts."""
    path = assets.folder() / "src/features/entry/codes.ts"
    source = subprocess.check_output([need("node_modules/.bin/esbuild"), path], encoding="utf-8")
    script = """async ([source, name, texts]) =>
      texts.map((await import('data:text/javascript,' + encodeURIComponent(source)))[name])"""
    page = browser.new_page()
    yield lambda name, texts: dict(
        zip(texts, page.evaluate(script, [source, name, list(texts)]), strict=True)
    )
    page.close()


def test_a_code_is_read_as_people_type_or_paste_it(call):
    assert call("readCode", ONE_CODE) == dict.fromkeys(ONE_CODE, "482913")


def test_all_the_possible_codes_are_found_and_no_other_number(call):
    wanted = {text: ["482913"] for text in ONE_CODE} | {text: [] for text in NO_CODE} | OTHERS
    assert call("codesIn", wanted) == wanted


def test_the_digits_of_every_script_are_read(call):
    zeros = [n for n in range(sys.maxunicode) if unicodedata.decimal(chr(n), None) == 0]
    typed = ["".join(chr(zero + digit) for digit in (1, 9, 0, 5, 2, 8)) for zero in zeros]
    assert len(typed) > 60
    assert call("readCode", typed) == dict.fromkeys(typed, "190528")
