"""The page arrives in bundles, and starts whatever is lost or gone on the way."""

import re

import pytest
from playwright.sync_api import expect

from takkart.web.common import assets
from takkart.web.site import pages
from tests.browser.tables import words

HOME = '[data-do="home.online"]'
SAID = words("en")


class Lossy:
    """Loses the requests for some of the page's files: a number of them, or all until mended."""

    def __init__(self, phone, pattern, times=float("inf")):
        self.lost = 0
        self.times = times
        phone.page.route(re.compile(pattern), self._answer)

    def _answer(self, route):
        if route.request.method == "GET" and self.lost < self.times:
            self.lost += 1
            route.abort()
        else:
            route.continue_()

    def mend(self):
        self.times = 0


def files_asked(phone):
    """Grows as the page asks."""
    asked = []
    prefix = f"/static/{pages.build()}/"
    phone.page.on("request", lambda request: asked.append(request.url.partition(prefix)[2]))
    return asked


def test_the_room_is_fetched_ahead_and_the_guide_only_when_it_is_opened(new_phone):
    phone = new_phone(language="fa")
    asked = files_asked(phone)
    with phone.page.expect_response(re.compile("room.js$")):
        phone.open()
    phone.create()
    assert [name for name in asked if re.search("guide|replay|gaps|locales/en", name)] == []
    phone.tap("guide")
    expect(phone.find("dialog")).to_contain_text(words("fa")["guide.tips"])
    files = [name for name in asked if name.startswith(("built", "locales"))]
    assert len(files) == len(set(files))
    assert {"built/guide.js", "locales/fa/guide.json"} <= set(files)


@pytest.mark.parametrize(
    "name",
    [
        "boot.js",
        "main.js",
        "main.css",
        "room.js",
        "room.css",
        "room.json",
        "guide.js",
        "guide.json",
    ],
)
def test_any_one_request_may_be_lost(phone, name):
    link = Lossy(phone, rf"/{name}\b", times=1)
    phone.open().create()
    phone.tap("guide")
    expect(phone.find("dialog")).to_contain_text(SAID["guide.tips"])
    assert link.lost == 1
    loaded = phone.page.evaluate(
        """[...document.styleSheets].flatMap((sheet) => {
          try { return sheet.cssRules.length ? sheet.href.match(/(\\w+)\\.css/)[1] : [] }
          catch { return [] }
        })"""
    )
    assert loaded == ["main", "room", "guide"]


@pytest.mark.parametrize("name", ["main.js", "main.css"])
def test_while_the_first_screen_cannot_be_had_the_page_says_so_and_tries_again(new_phone, name):
    phone = new_phone(language="fa")
    link = Lossy(phone, rf"/{name}\b")
    phone.page.goto(phone.url)
    expect(phone.page.get_by_text(words("fa")["error.unreachable"])).to_be_visible()
    link.mend()
    phone.see(HOME)
    expect(phone.find("#splash")).to_be_hidden()


def test_with_every_file_lost_the_page_still_shows_its_name_and_a_way_on(phone):
    link = Lossy(phone, "/static/")
    phone.page.goto(phone.url)
    expect(phone.page.get_by_text("Takkart", exact=True)).to_be_visible()
    link.mend()
    phone.page.evaluate("document.querySelector('#splash svg').setCurrentTime(10)")
    phone.page.get_by_text(SAID["retry"]).tap()
    phone.see(HOME)


def test_a_room_that_was_made_before_its_bundle_came_is_entered_when_it_does(phone):
    link = Lossy(phone, r"/room\.js\b")
    phone.open().tap("home.computer")
    expect(phone.find(".notice")).to_contain_text(SAID["link.down"])
    link.mend()
    phone.see(".hand [data-face]")


def test_a_chosen_language_that_is_lost_once_still_comes(phone):
    phone.open().speak("fa")
    phone.context.clear_cookies()  # So the words do not come inside the page.
    link = Lossy(phone, "/locales/fa/", times=1)
    phone.page.reload()
    expect(phone.find(HOME)).to_contain_text(words("fa")["home.online"])
    assert link.lost == 1


@pytest.mark.parametrize("button", ["language", "guide"])
def test_after_an_upgrade_a_file_that_is_gone_reloads_the_page(phone, monkeypatch, button):
    phone.open().page.wait_for_load_state("networkidle")
    monkeypatch.setattr(assets, "fingerprint", lambda: "upgraded")
    monkeypatch.setattr(pages, "_page", pages._page.__wrapped__)
    with phone.page.expect_event("load"):
        phone.tap(button)
        if button == "language":
            phone.touch('[data-value="fa"]')
    expect(phone.find('script[src*="/upgraded/"]').first).to_be_attached()
    expect(phone.find(HOME)).to_contain_text(SAID["home.online"])
