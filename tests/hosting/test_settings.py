from pathlib import Path

import pytest

from takkart.settings import SettingError, Settings, read_settings


@pytest.fixture
def typed(monkeypatch):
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


def test_an_empty_setting_is_its_default(typed):
    defaults = typed()
    assert typed(**dict.fromkeys(Settings.model_fields, "")) == defaults


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("data_dir", "~/my games/", Path.home() / "my games"),
        ("data_dir", "$HOME/بازی\u200cها", Path.home() / "بازی\u200cها"),
        ("data_dir", "/mnt/c$/games", Path("/mnt/c$/games")),
        ("root_path", "uno", "/uno"),
        ("root_path", "/games//uno/", "/games/uno"),
        ("root_path", "/", ""),
        ("public_url", "HTTPS://Cards.Example.org:443/", "https://cards.example.org"),
        ("public_url", "http://[fd00::5]:80", "http://[fd00::5]"),
        ("trusted_proxies", "10.1.2.3/8, 127.0.0.1,", ("10.0.0.0/8", "127.0.0.1/32")),
        ("trusted_proxies", '["127.0.0.1", "fd00::/8"]', ("127.0.0.1/32", "fd00::/8")),
        ("trusted_proxies", "localhost", ("127.0.0.1/32", "::1/128")),
        ("rate_limits", "False", False),
        ("rate_limits", "off", False),
        ("bot_pace", "0.5", 0.5),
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
        ("host_password", '""'),
        ("metrics_token", "secret-رمز"),
        ("data_dir", "$UNSET_NAME/games"),
        ("data_dir", "/srv/${UNSET_NAME}"),
        ("data_dir", "%APPDATA%/games"),
        ("data_dir", "~no-such-user/games"),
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


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("redis_url", '"redis://:secret@db:6379/0"', "quotes"),
        ("data_dir", "'/data'", "quotes"),
        ("data_dir", "/data\r", "spaces"),
        ("public_url", "“http://a.test”", "quotes"),
        ("public_url", "\u200ehttp://192.168.1.5:8080", "invisible character U.200E"),
        ("rate_limits", "false ", "spaces"),
    ],
)
def test_what_came_along_with_a_value_is_named(typed, name, text, cause):
    with pytest.raises(SettingError, match=f"TAKKART_{name.upper()} has .*{cause}"):
        typed(**{name: text})


def test_printed_settings_hold_no_password(typed):
    settings = typed(redis_url="redis://:secret@db", host_password="secret", metrics_token="secret")
    assert "secret" not in repr(settings)


@pytest.mark.parametrize(
    ("name", "cure"),
    [
        ("redis_uri", "did you mean TAKKART_REDIS_URL?"),
        ("password", "did you mean TAKKART_HOST_PASSWORD?"),
        ("port", "did you mean PORT?"),
        ("redis_port", "did you mean TAKKART_REDIS_URL?"),
        ("zzz", "remove it"),
    ],
)
def test_a_name_that_is_no_setting_is_refused(typed, name, cure):
    with pytest.raises(SettingError) as error:
        typed(**{name: "8000"})
    assert str(error.value) == f"TAKKART_{name.upper()} is not a setting; {cure}"


@pytest.mark.parametrize("service", ["", "redis_", "redis_master_"])
def test_the_variables_of_a_kubernetes_service_change_nothing(typed, service):
    defaults = typed()
    variables = {
        "service_host": "10.0.0.11",
        "service_port": "80",
        "service_port_tcp_web": "80",
        "port": "tcp://10.0.0.11:80",
        "port_80_tcp": "tcp://10.0.0.11:80",
        "port_80_tcp_proto": "tcp",
        "port_80_tcp_port": "80",
        "port_443_udp_addr": "10.0.0.11",
    }
    assert typed(**{service + name: value for name, value in variables.items()}) == defaults


@pytest.mark.parametrize("folder", ["$(pwd)/games", "/srv/`whoami`/games"])
def test_a_shells_command_is_not_taken_for_a_folders_name(monkeypatch, folder):
    monkeypatch.setenv("TAKKART_DATA_DIR", folder)
    with pytest.raises(SettingError, match="means nothing here"):
        read_settings()
