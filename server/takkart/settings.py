"""The `TAKKART_*` settings."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TAKKART_", env_ignore_empty=True)

    redis_url: str | None = None
    data_dir: Path = Field(default_factory=lambda: user_data_path("takkart", appauthor=False))
    root_path: str = ""
    public_url: str | None = None
    trusted_proxies: str = ""
    rate_limits: bool = True
    bot_pace: float = Field(default=1.0, ge=0, le=10)
