"""`--env-file`: settings from a file, as people and their editors save it."""

import codecs
import io
import os
import re
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from takkart.settings import PREFIX, SettingError

MAX_BYTES = 1_000_000

# What comes along when a line is copied from a web page, or from Persian text.
_AROUND_A_NAME = re.compile(r"^[^=#\n]*", re.MULTILINE)
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_WINDOWS_PATH = re.compile(r"""=[ \t]*(["'])[A-Za-z]:\\(?!\\).*\1""")
_VARIABLE = re.compile(r"\$\{(\w+)(?::?-([^}]*))?\}")


def load_env_file(path: Path) -> list[str]:
    """Put the file's settings in the environment, and name those that it holds differently."""
    overruled = []
    for name, value in read_env_file(path).items():
        if not os.environ.get(name, "").strip():
            try:
                os.environ[name] = value
            except UnicodeError:
                raise SettingError(
                    f"{name} has letters that this system's locale lacks; set PYTHONUTF8=1"
                ) from None
        elif value and os.environ[name] != value:
            overruled.append(name)
    return overruled


def read_env_file(path: Path) -> dict[str, str]:
    """Takkart's own settings. No message repeats a value, which may be a password."""
    text = _AROUND_A_NAME.sub(lambda name: _INVISIBLE.sub("", name[0]), _read_text(path))
    # Between quotes, the \t of C:\takkart would be a tab.
    text = _WINDOWS_PATH.sub(lambda quoted: quoted[0].replace("\\", "\\\\"), text)
    values: dict[str, str] = {}
    for binding in parse_stream(io.StringIO(text)):
        name, value = binding.key or "", binding.value
        is_wrong = value is None or "\n" in value or not name.isidentifier()
        if binding.error or (_is_setting(name) and is_wrong):
            raise SettingError(
                f"{path}, line {_line_of(binding)}: write it as NAME=value, and close any quotes"
            )
        if value is not None:
            is_literal = binding.original.string.partition("=")[2].lstrip().startswith("'")
            values[name] = value if is_literal else _expand(value, values | dict(os.environ))
    return {name.upper(): value for name, value in values.items() if _is_setting(name)}


def unread_env_file() -> str | None:
    """A warning, if a `.env` in this folder has settings that are not in force."""
    path = Path(".env")
    try:
        settings = read_env_file(path) if path.is_file() else {}
        if all(os.environ.get(name) == value for name, value in settings.items() if value):
            return None
    except SettingError:
        pass
    return f"{path.absolute()} is not being read; to use its settings, add --env-file .env"


def _read_text(path: Path) -> str:
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SettingError(f"Cannot read {path} ({error.strerror}); correct --env-file") from None
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
    lines = re.split(r"\r\n|\r|\n", text)
    # A comment in an old code page does no harm, but a value would be wrong.
    is_garbled = any("\ufffd" in re.split(r"(?:^|\s)#", line)[0] for line in lines)
    if len(data) > MAX_BYTES or "\0" in text or is_garbled:
        raise SettingError(f"{path} is not a file of settings in UTF-8; save it as UTF-8 text")
    return "\n".join(lines)


def _is_setting(name: str) -> bool:
    return name.upper().startswith(PREFIX) or name.upper() == "PORT"


def _expand(value: str, known: dict[str, str]) -> str:
    """`${NAME}` and `${NAME:-default}`. Any other `$` stays, since passwords have them."""

    def lookup(variable: re.Match[str]) -> str:
        name, default = variable.groups()
        return known.get(name) or (known.get(name, variable[0]) if default is None else default)

    return _VARIABLE.sub(lookup, value)


def _line_of(binding: Binding) -> int:
    text = binding.original.string
    return binding.original.line + text[: len(text) - len(text.lstrip())].count("\n")
