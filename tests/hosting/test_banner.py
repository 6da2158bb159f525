import io
import re

import pytest
import segno

from takkart.cli.serve.banner import print_banner
from takkart.settings import Settings


@pytest.fixture(autouse=True)
def on_wifi(monkeypatch):
    monkeypatch.setattr("takkart.cli.serve.banner.lan_address", lambda: "192.168.1.5")


def banner(host="0.0.0.0", encoding="utf-8", **settings):
    out = io.TextIOWrapper(io.BytesIO(), encoding)
    print_banner(Settings(**{"redis_url": None} | settings), host, 8000, out)
    return out.buffer.getvalue().decode(encoding)


def dark_modules(url):
    return [[bool(dark) for dark in row] for row in segno.make_qr(url).matrix_iter(border=2)]


def read_blocks(text):
    rows = []
    for line in re.findall(r"^  (█.*|▀+)$", text, re.MULTILINE):
        rows += [[sign not in "█▀" for sign in line], [sign not in "█▄" for sign in line]]
    return rows[:-1]


def read_colours(text):
    lines = [re.findall(r"\x1b\[(7|49)m( +)", line) for line in text.splitlines()]
    return [[ink == "49" for ink, run in runs for _ in run[::2]] for runs in lines if runs]


def test_phones_get_the_address_on_the_local_network_and_its_code():
    text = banner()
    assert "http://localhost:8000" in text
    assert "http://192.168.1.5:8000" in text
    assert read_blocks(text) == dark_modules("http://192.168.1.5:8000")


@pytest.mark.parametrize("encoding", ["ascii", "cp1256"])
def test_the_code_is_drawn_in_colours_where_there_are_no_blocks(encoding):
    text = banner(encoding=encoding, data_dir="/home/بازی")
    assert read_colours(text) == dark_modules("http://192.168.1.5:8000")


def test_the_public_url_comes_first():
    text = banner("127.0.0.1", public_url="https://cards.test", root_path="/uno")
    assert read_blocks(text) == dark_modules("https://cards.test/uno")


def test_a_chosen_address_is_the_one_offered():
    assert read_blocks(banner("fd00::5")) == dark_modules("http://[fd00::5]:8000")


@pytest.mark.parametrize("case", [{"host": "127.0.0.1"}, {"root_path": "/uno"}])
def test_no_address_is_offered_that_would_not_work(case):
    text = banner(**case)
    assert "192.168.1.5" not in text
    assert "proxy" in text
    assert not read_blocks(text)


def test_it_says_whether_anybody_can_make_a_room():
    assert "anybody can make a room" in banner()
    text = banner(host_password="secret")
    assert "need the password" in text
    assert "anybody" not in text and "secret" not in text


def test_it_says_whether_tables_can_be_kept():
    assert "Kept tables      on" in banner()
    assert "off, because TAKKART_KEPT_TABLES is false" in banner(kept_tables=False)


def test_it_names_the_store_without_its_password(tmp_path):
    assert f"embedded store (SQLite) in {tmp_path}" in banner(data_dir=tmp_path)
    text = banner(redis_url="rediss://me:se@cret@db:6380/2?password=secret")
    assert "in Redis at db:6380/2\n" in text
    assert "cret" not in text
