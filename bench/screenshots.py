"""Makes the pictures in docs/images from the page itself.

python -m bench.screenshots
"""

import base64
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import tour
from tests.browser.phone import Phone
from tests.support.chromium import launch
from tests.support.staged import Staged

TOP = Path(__file__).resolve().parents[1]
IMAGES = TOP / "docs/images"

STRIP = [
    (tour.getting_in, "home", "en"),
    (tour.classic, "classic", "en"),
    (tour.haft, "haft", "fa"),
    (tour.flip, "flip-dark", "en"),
    (tour.liars, "liars-claim", "fa"),
]


def picture(png: bytes) -> str:
    return f'<img src="data:image/png;base64,{base64.b64encode(png).decode()}">'


def shoot(browser, server, walk, screen, language, size=(360, 640)) -> bytes:
    phone = Phone(browser, server.url, language, size)
    next(name for name in walk(phone, server) if name == screen)
    phone.page.wait_for_load_state("networkidle")
    phone.find(".bubble").first.wait_for(state="detached")
    png = phone.page.screenshot()
    phone.close()
    return png


def save(browser, path: Path, size: tuple[int, int], style: str, *images: str) -> None:
    page = browser.new_page(viewport={"width": size[0], "height": size[1]})
    page.set_content(f"<style>body {{ margin: 0; display: flex }} {style}</style>{''.join(images)}")
    page.screenshot(path=path, omit_background=True)
    page.close()


def main() -> None:
    with sync_playwright() as playwright, Staged() as server:
        browser = launch(playwright)
        shots = [picture(shoot(browser, server, *screen)) for screen in STRIP]
        style = "body { gap: 12px } img { border-radius: 18px }"
        save(browser, IMAGES / "table.png", (372 * len(shots) - 12, 640), style, *shots)
        tv = shoot(browser, server, tour.watching, "watching", "en", (1280, 720))
        (IMAGES / "tv.png").write_bytes(tv)


if __name__ == "__main__":
    main()
