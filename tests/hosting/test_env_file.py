"""`--env-file` and `PORT`."""

import os

import pytest

from takkart.cli.env_file import load_env_file, read_env_file, unread_env_file
from takkart.settings import SettingError, read_port
from tests.support.process import LOOPBACK
from tests.support.servers import TAKKART, Server, clean_environment

CLEAN = "PORT=8080\nTAKKART_HOST_PASSWORD=رمز#1 $x\nTAKKART_DATA_DIR=C:\\takkart\\new\n"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", clean_environment())
    os.environ.pop("PORT", None)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r").rstrip().encode(),
        CLEAN.replace("=", '="').replace("\n", '" # why\n').encode(),
        CLEAN.replace("=", " = '").replace("\n", "'\n\n").encode(),
        CLEAN.replace("\n", "  # it's so\n").encode(),
        CLEAN.replace("TAKKART_", "  export TAKKART_").encode(),
        CLEAN.replace("TAKKART_", "\u200eTAKKART_").encode(),
        b"# caf\xe9\nPORT=1\nDOMAIN=a.test\nKEY='two\nlines'\n" + CLEAN.encode(),
        ("BASE=80\n" + CLEAN.replace("8080", "${BASE}${UNSET_NAME:-80}")).encode(),
    ],
    ids=range(11),
)
def test_a_file_is_read_as_people_save_it(file, saved):
    file.write_bytes(saved)
    assert read_env_file(file) == dict(line.split("=") for line in CLEAN.splitlines())


@pytest.mark.parametrize(
    ("saved", "says"),
    [
        (b'PORT=1\n\nTAKKART_HOST_PASSWORD="secret\n', "line 3"),
        (b'TAKKART_HOST_PASSWORD="secret\nA=1"\n', "line 1"),
        (b"TAKKART_HOST_PASSWORD: secret\n", "line 1"),
        (b"TAKKART_HOST_PASSWORD:secret\n", "line 1"),
        (b"set TAKKART_HOST_PASSWORD=secret\n", "line 1"),
        (b"TAKKART_HOST_PASSWORD=secret\xe9\n", "UTF-8"),
        (None, "No such file"),
    ],
)
def test_a_file_that_could_be_misread_is_refused(file, saved, says):
    if saved:
        file.write_bytes(saved)
    with pytest.raises(SettingError, match=says) as error:
        read_env_file(file)
    assert "secret" not in str(error.value)


def test_a_variable_wins_over_the_file_unless_it_is_empty(file):
    file.write_text("PORT=1\nTAKKART_BOT_PACE=2\n")
    os.environ.update(PORT="3", TAKKART_BOT_PACE="")
    assert load_env_file(file) == ["PORT"]
    assert (read_port(), os.environ["TAKKART_BOT_PACE"]) == (3, "2")


def test_a_file_that_is_not_in_force_is_named(file):
    assert unread_env_file() is None
    file.write_text("DOMAIN=a.test\nTAKKART_PUBLIC_URL=\n")
    assert unread_env_file() is None
    file.write_text("TAKKART_BOT_PACE=2\n")
    assert "--env-file" in unread_env_file()
    load_env_file(file)
    assert unread_env_file() is None


@pytest.mark.parametrize("typed", ["http", "-1", "65536", "80.0", "9" * 5000], ids=range(5))
def test_a_bad_port_is_named(file, typed):
    assert read_port() == 8000
    os.environ["PORT"] = typed
    with pytest.raises(SettingError, match="PORT must be a number"):
        read_port()


class ServerWithoutPortFlag(Server):
    def command(self):
        return [*TAKKART, "serve", "--host", LOOPBACK, *self.flags]


def test_the_server_takes_its_port_from_the_file_and_a_flag_wins(file):
    server = ServerWithoutPortFlag("--env-file", str(file))
    file.write_text(f"PORT={server.port}\nTAKKART_PUBLIC_URL=https://a.test\n")
    with server:
        assert "https://a.test" in server.log

    server = Server(env={"PORT": "none"})
    (server.dir / ".env").write_text("TAKKART_PUBLIC_URL=https://a.test\n")
    with server:
        assert ".env is not being read" in server.log
        assert "https://a.test" not in server.log
