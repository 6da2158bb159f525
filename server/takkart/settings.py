"""The `TAKKART_*` settings, accepted as people type them."""

import os
import re
import unicodedata
from difflib import get_close_matches
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import SplitResult, urlsplit

from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

PREFIX = "TAKKART_"

# `docker run --env-file` keeps quotes, and text pasted from a Persian page brings direction marks.
_WRAPPING = " \t\r\n\"'“”‘’\u00a0\u200e\u200f\u202a\u202b\u202c\ufeff"
_PATH = re.compile(r"(/(?!\.+(/|$))[A-Za-z0-9._~-]+)*")
_ONE_PAGE = re.compile(r".*(/r/\d+|\.html?|\.php)", re.IGNORECASE)
# What Persian and Arabic keyboards type differently.
_SAME_KEYS = str.maketrans("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩يك", "01234567890123456789یک")

DEFAULT_PORT = 8000
MAX_PASSWORD_LENGTH = 256
MAX_BOT_PACE = 10


class SettingError(Exception):
    """One line that names the setting. It never repeats a URL, which may hold a password."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, hide_input_in_errors=True)

    redis_url: str | None = Field(default=None, repr=False)
    """Checked by the store."""
    data_dir: Path = Field(default_factory=lambda: user_data_path("takkart", appauthor=False))
    root_path: str = ""
    """Empty, or like `/uno`."""
    public_url: str | None = None
    """Ends with `root_path`, and never with a slash."""
    trusted_proxies: Annotated[tuple[str, ...], NoDecode] = ()
    host_password: str | None = Field(default=None, repr=False, max_length=MAX_PASSWORD_LENGTH)
    """Needed to make a room."""
    kept_tables: bool = True
    """Whether a table can be kept. Those that are kept already go on."""
    rate_limits: bool = True
    bot_pace: float = Field(default=1.0, ge=0, le=MAX_BOT_PACE, allow_inf_nan=False)

    @property
    def store_name(self) -> str:
        """Where the rooms are, without any password."""
        if self.redis_url is None:
            return f"the embedded store (SQLite) in {self.data_dir}"
        url = urlsplit(self.redis_url)
        return f"Redis at {url.netloc.rpartition('@')[2]}{url.path}"

    @model_validator(mode="before")
    @classmethod
    def _unwrap(cls, typed: dict[str, object]) -> dict[str, object]:
        bare = {k: v.strip(_WRAPPING) if isinstance(v, str) else v for k, v in typed.items()}
        return {name: value for name, value in bare.items() if value != ""}

    @field_validator("data_dir")
    @classmethod
    def _expand_home(cls, folder: Path) -> Path:
        return Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 (Path's would raise)

    @field_validator("root_path")
    @classmethod
    def _check_root_path(cls, path: str) -> str:
        return _sub_path(path)

    @field_validator("public_url")
    @classmethod
    def _check_public_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        if url.count("://") > 1:
            raise ValueError(
                "has :// twice; if it is made from DOMAIN, write that without https://"
            )
        parts = _split(url)
        if (
            parts is None
            or parts.scheme not in ("http", "https")
            or not parts.hostname
            or not re.fullmatch(r"[\w.:\u200c-]+", parts.hostname)
            or parts.port == 0
            or re.search(r"[\s@?#]", url)
        ):
            raise ValueError("must look like https://cards.example.org or http://192.168.1.5:8000")
        if _is_every_address(parts.hostname):
            raise ValueError(
                f"cannot be {parts.hostname}, which no phone can open; give the address that"
                " players use, such as http://192.168.1.5:8000"
            )
        # Browsers leave the default port out of `Origin`.
        host = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
        return f"{parts.scheme}://{host}{_sub_path(parts.path)}"

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _list_proxies(cls, typed: object) -> object:
        if not isinstance(typed, str):
            return typed
        names = re.findall(r"""[^\s,;\[\]"']+""", typed.replace("localhost", "127.0.0.1 ::1"))
        return tuple(map(_proxy_network, names))

    @model_validator(mode="after")
    def _share_sub_path(self) -> Self:
        """The sub-path may be given in either setting, or in both."""
        if self.public_url is not None:
            path = urlsplit(self.public_url).path
            if not path:
                self.public_url += self.root_path
            elif self.root_path in ("", path):
                self.root_path = path
            else:
                raise ValueError(
                    f"{PREFIX}PUBLIC_URL ends in {path}, but {PREFIX}ROOT_PATH is {self.root_path}"
                )
        return self


def read_settings() -> Settings:
    """The settings in the environment, or a `SettingError` about the first bad one."""
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
        if fault["type"] == "bool_parsing":
            reason = "must be true or false"
        if fault["loc"] == ("bot_pace",):
            reason = f"must be a number from 0 to {MAX_BOT_PACE}, such as 0.5"
        if fault["type"] == "string_too_long":
            reason = f"may have {MAX_PASSWORD_LENGTH} characters at most"
        names = [f"{PREFIX}{field}".upper() for field in fault["loc"][:1]]
        raise SettingError(" ".join([*names, reason])) from None


def read_port() -> int:
    """The port that a hosting platform has chosen, or the usual one."""
    typed = os.environ.get("PORT", "").strip(_WRAPPING) or str(DEFAULT_PORT)
    if not (typed.isdecimal() and len(typed) <= 5 and int(typed) <= 65535):
        raise SettingError("PORT must be a number from 0 to 65535; correct it, or give --port")
    return int(typed)


def plain_password(typed: str) -> str:
    """The same text, whichever keyboard typed it and wherever it was pasted from."""
    return unicodedata.normalize("NFKC", typed.strip(_WRAPPING)).translate(_SAME_KEYS)


def unknown_settings() -> dict[str, str]:
    """Each `TAKKART_*` variable that is no setting, with the setting that is most like it."""
    known = [f"{PREFIX}{field}".upper() for field in Settings.model_fields]
    return {
        name: get_close_matches(name.upper(), known, n=1, cutoff=0)[0]
        for name in os.environ
        if name.upper().startswith(PREFIX) and name.upper() not in known
    }


def _split(url: str) -> SplitResult | None:
    try:
        parts = urlsplit(url)
        _ = parts.port  # Only checked when it is read.
    except ValueError:
        return None
    return parts


def _is_every_address(host: str) -> bool:
    try:
        return ip_address(host).is_unspecified
    except ValueError:
        return False


def _sub_path(typed: str) -> str:
    path = "".join(f"/{part}" for part in typed.split("/") if part)
    if _ONE_PAGE.fullmatch(path):
        raise ValueError("names one page or room; end it before /r/… or the file's name")
    if not _PATH.fullmatch(path):
        raise ValueError("needs a sub-path like /uno, of letters, digits and . _ ~ -")
    return path


def _proxy_network(name: str) -> str:
    try:
        network = ip_network("::/0" if name == "*" else name, strict=False)
    except ValueError:
        raise ValueError(f"takes addresses and networks like 10.0.0.0/8, not {name!r}") from None
    if network.prefixlen == 0:
        raise ValueError("cannot be everyone, or a client could choose its own address")
    return str(network)
