"""The page's files, read once and kept in memory, ready to send."""

import gzip
import hashlib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import brotli  # type: ignore[import-untyped]

_TEXT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_TYPES = _TEXT_TYPES | {".png": "image/png"}
_SERVED = ("index.html", "app.webmanifest", "built/*", "icons/**/*", "locales/[!.]*.json")


@dataclass(slots=True)
class Asset:
    """One file, compressed the first time that a browser asks for it so."""

    body: bytes
    suffix: str
    _packed: dict[str, bytes] = field(default_factory=dict)

    @property
    def media_type(self) -> str:
        return _TYPES[self.suffix]

    def encoded(self, accepted: set[str]) -> tuple[bytes, str | None]:
        """The smallest form that the browser accepts, and the name of its coding."""
        coding = next((coding for coding in ("br", "gzip") if coding in accepted), None)
        if coding is None or self.suffix not in _TEXT_TYPES:
            return self.body, None
        if coding not in self._packed:
            # Brotli's top qualities would hold up every table for tens of milliseconds a file.
            self._packed[coding] = (
                brotli.compress(self.body, quality=6)
                if coding == "br"
                else gzip.compress(self.body, mtime=0)
            )
        return self._packed[coding], coding


def folder() -> Path:
    """Inside the package once installed, and at the top of the repository in a checkout."""
    package = Path(__file__).resolve().parents[2]
    installed = package / "static"
    return installed if installed.is_dir() else package.parents[1] / "static"


@cache
def files() -> dict[str, Asset]:
    """The files that are served, by their paths under the static folder. Sources are not."""
    top = folder()
    return {
        path.relative_to(top).as_posix(): Asset(path.read_bytes(), path.suffix)
        for pattern in _SERVED
        for path in sorted(top.glob(pattern))
        if path.suffix in _TYPES
    }


@cache
def fingerprint() -> str:
    digest = hashlib.sha256()
    for name, asset in files().items():
        digest.update(name.encode() + hashlib.sha256(asset.body).digest())
    return digest.hexdigest()[:10]
