"""The fonts that the tests measure with. They come from a package, so every machine agrees."""

import contextlib
import tempfile
from html import escape
from importlib.metadata import distribution
from pathlib import Path

FOLDER = distribution("manimgx-fonts").locate_file("manimgx_fonts")
"""Noto Sans for many scripts, Arabic among them, and Noto Emoji."""

CONFIG = """<fontconfig>
  <dir>{folder}</dir>
  <cachedir>{cache}</cachedir>
  <!-- What `system-ui`, `sans-serif` and any other name come to. -->
  <match><edit name="family" mode="append_last"><string>Noto Sans</string></edit></match>
</fontconfig>"""


@contextlib.contextmanager
def our_fonts():
    """The variable with which a browser on Linux sees these fonts, and none of the system's."""
    with tempfile.TemporaryDirectory(prefix="takkart-fonts-") as cache:
        config = Path(cache, "fonts.conf")
        config.write_text(CONFIG.format(folder=escape(str(FOLDER)), cache=escape(cache)), "utf-8")
        yield {"FONTCONFIG_FILE": str(config)}
