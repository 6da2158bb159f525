import os
from pathlib import Path

import pytest

from takkart.settings import SettingError, Settings, read_settings, unknown_settings
from tests.support.needs import ROOT


@pytest.fixture
def typed(monkeypatch):
    for name in [name for name in os.environ if name.startswith("TAKKART_")]:
        monkeypatch.delenv(name)

    def read(**values):
        for name, value in values.items():
            monkeypatch.setenv(f"TAKKART_{name.upper()}", value)
        return read_settings()

    return read


def test_by_default_no_proxy_is_trusted_and_limits_are_on(typed):
    settings = typed()
    assert (settings.redis_url, settings.public_url, settings.root_path) == (None, None, "")
    assert settings.trusted_proxies == ()
    assert settings.rate_limits


@pytest.mark.parametrize("blank", ["", "  ", '""', "''\r"])
def test_a_blank_setting_is_its_default(typed, blank):
    defaults = typed()
    assert typed(**dict.fromkeys(Settings.model_fields, blank)) == defaults


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("redis_url", ' "redis://:secret@db:6379/0"\r', "redis://:secret@db:6379/0"),
        ("data_dir", "'~/my games/'", Path.home() / "my games"),
        ("root_path", "uno", "/uno"),
        ("root_path", " /games//uno/ ", "/games/uno"),
        ("root_path", "/", ""),
        ("public_url", "HTTPS://Cards.Example.org:443/", "https://cards.example.org"),
        ("public_url", "\u200ehttp://192.168.1.5:8080\u200f", "http://192.168.1.5:8080"),
        ("public_url", "“http://[fd00::5]:80”", "http://[fd00::5]"),
        ("trusted_proxies", "10.1.2.3/8, 127.0.0.1,", ("10.0.0.0/8", "127.0.0.1/32")),
        ("trusted_proxies", '["127.0.0.1", "fd00::/8"]', ("127.0.0.1/32", "fd00::/8")),
        ("trusted_proxies", "localhost", ("127.0.0.1/32", "::1/128")),
        ("rate_limits", " False ", False),
        ("rate_limits", '"off"', False),
        ("bot_pace", "0.5 ", 0.5),
    ],
)
def test_a_setting_is_read_as_people_type_it(typed, name, text, value):
    assert getattr(typed(**{name: text}), name) == value


@pytest.mark.parametrize(
    ("public_url", "root_path"),
    [("https://a.test/uno/", ""), ("https://a.test", "uno"), ("https://a.test/uno", "/uno/")],
)
def test_the_sub_path_may_be_in_either_setting(typed, public_url, root_path):
    settings = typed(public_url=public_url, root_path=root_path)
    assert (settings.public_url, settings.root_path) == ("https://a.test/uno", "/uno")


def test_two_different_sub_paths_are_refused(typed):
    with pytest.raises(SettingError, match="PUBLIC_URL ends in /a, but TAKKART_ROOT_PATH is /b"):
        typed(public_url="https://a.test/a", root_path="/b")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("root_path", "https://a.test/uno"),
        ("root_path", "/../uno"),
        ("root_path", '/"><script>'),
        ("public_url", "cards.example.org"),
        ("public_url", "https://"),
        ("public_url", "https://a.test:port"),
        ("public_url", "https://me:secret@a.test"),
        ("public_url", "https://a.test/?x=1"),
        ("public_url", "https://https://cards.example.org"),
        ("public_url", "https://a.test/r/482913"),
        ("public_url", "https://a.test/uno/r/482913/"),
        ("public_url", "https://a.test/index.html"),
        ("public_url", "http://0.0.0.0:8000"),
        ("public_url", "http://[::]:8000"),
        ("public_url", "https://a.test,www.a.test"),
        ("public_url", "https://*.a.test"),
        ("root_path", "/uno/index.html"),
        ("host_password", "secret" * 50),
        ("trusted_proxies", "*"),
        ("trusted_proxies", "0.0.0.0/0"),
        ("trusted_proxies", "0.0.0.0/0.0.0.0"),
        ("trusted_proxies", "127.0.0.1,caddy"),
        ("rate_limits", "maybe"),
        ("bot_pace", "-1"),
        ("bot_pace", "nan"),
        ("bot_pace", "fast\nplease"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(typed, name, text):
    with pytest.raises(SettingError) as error:
        typed(**{name: text})
    (line,) = str(error.value).splitlines()
    assert line.startswith(f"TAKKART_{name.upper()} ")
    assert "secret" not in line


def test_printed_settings_hold_no_password(typed):
    assert "secret" not in repr(typed(redis_url="redis://:secret@db", host_password="secret"))


def test_a_misspelt_setting_is_noticed(typed):
    typed(redis_uri="redis://db", bot_pace="1")
    assert unknown_settings() == {"TAKKART_REDIS_URI": "TAKKART_REDIS_URL"}


@pytest.mark.parametrize("name", Settings.model_fields)
def test_every_setting_is_documented(name):
    assert f"| `TAKKART_{name.upper()}` |" in (ROOT / "docs/hosting.md").read_text("utf-8")
