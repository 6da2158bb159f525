"""Makes the pictures in docs/images, and the page's icons and link preview, from the page itself.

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
ICONS = TOP / "static/icons"

STRIP = [
    (tour.getting_in, "home", "en"),
    (tour.classic, "classic", "en"),
    (tour.haft, "haft", "fa"),
    (tour.flip, "flip-dark", "en"),
    (tour.liars, "liars-claim", "fa"),
]

# The home screen's ornament alone, with the name in both languages. Flat, for a small file.
PREVIEW = """.screen { display: flex; background: #17479e } .top-row, .column { display: none }
.home .hero { --wide: 190px; margin: auto } .card { box-shadow: inset 0 0 0 9px #fffaf0 }
.card:not([data-style]) { background: var(--tint) }
.hero .wordmark { font-size: 110px; margin-top: 70px } .wordmark::after { content: " · تک‌کارت" }"""


def picture(png: bytes, kind: str = "png") -> str:
    return f'<img src="data:image/{kind};base64,{base64.b64encode(png).decode()}">'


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
        logo = picture((ICONS / "icon.svg").read_bytes(), "svg+xml")
        for size in (192, 512):
            # Launchers crop an icon to the middle four fifths.
            style = "body { background: #12306e } img { width: 84vw; margin: 8vw }"
            save(browser, ICONS / f"icon-{size}.png", (size, size), style, logo)

        poster = Phone(browser, server.url, size=(1200, 630), bypass_csp=True).open()
        poster.page.add_style_tag(content=PREVIEW)
        poster.page.screenshot(path=ICONS / "preview.png")

        shots = [picture(shoot(browser, server, *screen)) for screen in STRIP]
        style = "body { gap: 12px } img { border-radius: 18px }"
        save(browser, IMAGES / "table.png", (372 * len(shots) - 12, 640), style, *shots)
        tv = shoot(browser, server, tour.watching, "watching", "en", (1280, 720))
        (IMAGES / "tv.png").write_bytes(tv)


if __name__ == "__main__":
    main()
