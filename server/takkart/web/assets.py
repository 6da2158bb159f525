"""The page's files, read once and kept in memory, ready to send."""

import gzip
import hashlib
import posixpath
import re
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

# Only comments that fill their lines, which cannot be mistaken for a part of a string.
_COMMENT = re.compile(rb"^[ \t]*(?:/\*(?:(?!\*/).)*\*/|//[^\n]*)$", re.MULTILINE | re.DOTALL)
_INDENT = re.compile(rb"^[ \t]+", re.MULTILINE)
_STYLE_SPACE = re.compile(rb"\s*([{};,]|:(?=\s))\s*")
_STYLE_IMPORT = re.compile(rb'@import "([^"]+)";')
_SCRIPT_IMPORT = re.compile(r'^(?:import|\}) (?:[^"\n]* )?"(\.[^"]+)";$', re.MULTILINE)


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
    package = Path(__file__).resolve().parents[1]
    installed = package / "static"
    return installed if installed.is_dir() else package.parents[1] / "static"


@cache
def files() -> dict[str, Asset]:
    """Every file of the page, by its path under the static folder."""
    top = folder()
    return {
        path.relative_to(top).as_posix(): Asset(_read(path), path.suffix)
        for path in sorted(top.rglob("*"))
        if path.suffix in _TYPES
    }


@cache
def fingerprint() -> str:
    digest = hashlib.sha256()
    for name, asset in files().items():
        digest.update(name.encode() + hashlib.sha256(asset.body).digest())
    return digest.hexdigest()[:10]


def modules(entry: str) -> list[str]:
    """A script and all that it imports at once, so that a browser can fetch them side by side."""
    found = [entry]
    for name in found:
        for target in _SCRIPT_IMPORT.findall(files()[name].body.decode()):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), target))
            if path not in found:
                found.append(path)
    return found


def _read(path: Path) -> bytes:
    """A file without what only its readers need. Scripts keep their line numbers."""
    body = path.read_bytes()
    if path.suffix not in _TEXT_TYPES:
        return body
    body = _INDENT.sub(b"", body.replace(b"\r\n", b"\n"))
    if path.suffix in (".js", ".css"):
        body = _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), body)
    if path.suffix == ".css":
        body = _STYLE_SPACE.sub(rb"\1", body)
        body = _STYLE_IMPORT.sub(lambda link: _read(path.parent / link[1].decode()), body)
    return body
