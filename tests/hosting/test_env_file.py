"""`./.env`, `--env-file` and `PORT`."""

import os
import subprocess

import httpx
import pytest

from takkart.cli.common.env_file import load_settings, read_env_file
from takkart.settings import SettingError, read_port
from tests.support.process import LOOPBACK, PATIENCE
from tests.support.servers import TAKKART, Server, clean_environment

CLEAN = "PORT=8080\nTAKKART_HOST_PASSWORD=رمز#1 5$\nTAKKART_DATA_DIR=C:\\takkart\\new\n"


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
        CLEAN.replace("\n", "\r").rstrip().encode(),
        CLEAN.replace("\\", "\\\\").replace("=", '="').replace("\n", '" # why\n').encode(),
        CLEAN.replace("=", " = '").replace("\n", "'\n\n").encode(),
        CLEAN.replace("\n", "  # it's so\n").encode(),
        CLEAN.replace("TAKKART_", "  export TAKKART_").encode(),
        CLEAN.replace("TAKKART_HOST_PASSWORD", "takkart_host_password").encode(),
        ("# café\nPORT=1\nDOMAIN=$UNSET_NAME\nKEY='two\nlines'\n" + CLEAN).encode(),
        ("BASE=8080\n" + CLEAN.replace("8080", "$BASE")).encode(),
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
        (CLEAN.encode("utf-16"), "UTF-8"),
        (CLEAN.encode("utf-16-le"), "UTF-8"),
        ("\u200eTAKKART_HOST_PASSWORD=secret".encode(), "line 1: .* invisible character U.200E"),
        ("TAKKART_HOST_PASSWORD＝secret".encode(), "line 1"),
        (b"PORT=1\nsecret\n", "line 2"),
        (b'TAKKART_DATA_DIR="C:\\takkart"', "single quotes"),
        (b"TAKKART_HOST_PASSWORD=$secret", "single quotes"),
        (b"TAKKART_HOST_PASSWORD=my$$secret", "single quotes"),
        (b"TAKKART_DATA_DIR=${UNSET_NAME}/games", "names no variable"),
        (b"GAMES=$UNSET_NAME\nTAKKART_HOST_PASSWORD=$GAMES", "line 2: .* names no variable"),
        (b"#" * 1_000_001, "too large"),
        (None, "No such file"),
    ],
    ids=range(18),
)
def test_a_file_that_could_be_misread_is_refused(file, saved, says):
    if saved:
        file.write_bytes(saved)
    with pytest.raises(SettingError, match=says) as error:
        read_env_file(file)
    assert "secret" not in str(error.value)


def test_a_variable_wins_over_the_file_unless_it_is_empty(file, capsys):
    file.write_text("PORT=1\nTAKKART_BOT_PACE=2\n")
    os.environ.update(PORT="3", TAKKART_BOT_PACE="")
    assert (load_settings(None).bot_pace, read_port()) == (2, 3)
    assert "PORT is set in the environment" in capsys.readouterr().err


def test_a_named_file_is_read_in_place_of_the_usual_one(file):
    file.write_text("TAKKART_BOT_PACE=2\nTAKKART_KEPT_TABLES=false\n")
    file.with_name("other").write_text("TAKKART_BOT_PACE=3\n")
    settings = load_settings(file.with_name("other"))
    assert (settings.bot_pace, settings.kept_tables) == (3, True)


def test_no_file_is_needed_but_a_link_to_a_lost_one_is_refused(file):
    assert load_settings(None).bot_pace == 1
    file.mkdir()
    assert load_settings(None).bot_pace == 1
    file.rmdir()
    file.symlink_to("lost")
    with pytest.raises(SettingError, match="No such file"):
        load_settings(None)


@pytest.mark.parametrize(
    "typed", ["$HOME/games", "${HOME}/games", '"$HOME/games"', "'$HOME/games'", "~/games"]
)
def test_the_home_folder_is_the_one_that_was_meant(file, typed):
    os.environ["HOME"] = "/home/mina"
    file.write_text(f"TAKKART_DATA_DIR={typed}\n")
    assert str(load_settings(None).data_dir) == "/home/mina/games"


def test_single_quotes_keep_a_password_as_it_is(file):
    file.write_text("TAKKART_HOST_PASSWORD='$HOME ${x} $$ #1'\n")
    assert load_settings(None).host_password == "$HOME ${x} $$ #1"


@pytest.mark.parametrize(
    "command", [["serve", "--host", LOOPBACK], ["rooms"], ["close", "482913"], ["backup", "file"]]
)
def test_a_misspelt_name_in_the_file_stops_a_command(file, command):
    file.write_text("PORT=0\nTAKKART_DATA_DIR=data\nTAKKART_HOST_PASWORD=secret\n")
    options = {"env": os.environ, "timeout": PATIENCE, "capture_output": True, "text": True}
    ended = subprocess.run([*TAKKART, *command], **options)
    said = "takkart: TAKKART_HOST_PASWORD is not a setting; did you mean TAKKART_HOST_PASSWORD?\n"
    assert (ended.returncode, ended.stderr) == (1, said)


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

    with Server(env={"PORT": "none"}) as server:
        assert "anybody can make a room" in server.log


@pytest.mark.parametrize("workers", [1, 2])
def test_a_password_in_the_usual_file_is_in_force(workers, redis_url):
    server = Server("--workers", str(workers), env={"TAKKART_REDIS_URL": redis_url})
    (server.dir / ".env").write_text("TAKKART_HOST_PASSWORD=Mum's-cards\n")
    with server, httpx.Client(base_url=server.url, trust_env=False) as http:
        assert http.post("/api/rooms").status_code == 401
        assert http.post("/api/rooms", json={"password": "Mum’s-cards"}).status_code == 201
        assert "need the password" in server.log
