"""A command's settings: the environment, over `./.env` or the file of `--env-file`."""

import io
import os
import re
from collections.abc import Mapping
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from takkart.cli.common.terminal import warn
from takkart.settings import SettingError, Settings, is_ours, read_settings

DEFAULT_FILE = Path(".env")
MAX_CHARACTERS = 1_000_000

_NAME = re.compile(r"[\w.-]+", re.ASCII)
_VARIABLE = re.compile(r"\$(?:\{(\w+)(?::?-([^}]*))?\}|([A-Za-z_]\w*)|[${])", re.ASCII)
_UNKNOWN = "\0"
"""Stands for a variable that is not set, in a line that a setting may use later."""


def load_settings(env_file: Path | None) -> Settings:
    """The file's settings go into the environment, where the port and the log look for them."""
    path = env_file or DEFAULT_FILE
    # Some people call their virtual environment `.env`.
    if env_file or (os.path.lexists(path) and not path.is_dir()):
        for name, value in read_env_file(path).items():
            _set(name, value, path)
    return read_settings()


def read_env_file(path: Path) -> dict[str, str]:
    """Takkart's own settings. No message repeats a value, which may be a password."""
    values: dict[str, str] = {}
    # The library's `dotenv_values` would skip a bad line, and expand `${…}` in single quotes.
    for line in parse_stream(io.StringIO(_read_text(path))):
        try:
            values |= _read_line(line, values | dict(os.environ))
        except SettingError as error:
            raise SettingError(f"{path}, line {_number_of(line)}: {error}") from None
    return {name.upper(): value for name, value in values.items() if _is_setting(name)}


def _read_text(path: Path) -> str:
    try:
        with open(os.path.expanduser(path), encoding="utf-8-sig") as file:  # noqa: PTH111, PTH123
            text = file.read(MAX_CHARACTERS + 1)
    except OSError as error:
        raise SettingError(f"Cannot read the settings in {path}: {error.strerror}") from None
    except UnicodeError:
        raise SettingError(f"{path} is not in UTF-8; save it as UTF-8 text") from None
    if len(text) > MAX_CHARACTERS:
        raise SettingError(f"{path} is too large for a file of settings")
    return text


def _read_line(line: Binding, known: Mapping[str, str]) -> dict[str, str]:
    name, value = line.key, line.value
    if name is None and not line.error:
        return {}
    if hidden := next((char for char in name or "" if not char.isprintable()), None):
        raise SettingError(
            f"the name has the invisible character U+{ord(hidden):04X}; type it again, and save"
            " the file as UTF-8"
        )
    if name is None or value is None or not _NAME.fullmatch(name):
        raise SettingError("write it as NAME=value, and close any quotes")
    if _is_setting(name) and re.search(r"[\x00-\x1f]", value):
        raise SettingError(
            f"{name} has a line break, a tab or the like; close any quotes, and put a value that"
            " has \\ in single quotes"
        )
    is_literal = line.original.string.partition("=")[2].lstrip().startswith("'")
    return {name: value if is_literal else _expand(name, value, known)}


def _expand(name: str, value: str, known: Mapping[str, str]) -> str:
    """`$NAME`, `${NAME}` and `${NAME:-default}`, as in Compose."""

    def look_up(variable: re.Match[str]) -> str:
        found, default = known.get(variable[1] or variable[3] or ""), variable[2]
        if default is not None:
            return found if found and _UNKNOWN not in found else default
        if found is None or _UNKNOWN in found:
            if _is_setting(name):  # Compose would drop that part of a password.
                raise SettingError(
                    f"{name} has a $ that names no variable; set the variable, or put the value"
                    " in single quotes"
                )
            return _UNKNOWN
        return found

    return _VARIABLE.sub(look_up, value)


def _set(name: str, value: str, path: Path) -> None:
    if not os.environ.get(name):
        try:
            os.environ[name] = value
        except UnicodeError:
            raise SettingError(
                f"{name} has letters that this system's locale lacks; set PYTHONUTF8=1"
            ) from None
    elif value and os.environ[name] != value:
        warn(f"{name} is set in the environment, which wins over its line in {path}")


def _is_setting(name: str) -> bool:
    return is_ours(name) or name.upper() == "PORT"


def _number_of(line: Binding) -> int:
    text = line.original.string
    return line.original.line + text[: len(text) - len(text.lstrip())].count("\n")
