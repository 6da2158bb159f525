"""Whose language a page, a link's preview and the manifest are in."""

import re
from html import unescape

import httpx
import pytest

from takkart.web.site import invites
from tests.browser.tables import LANGUAGES, words
from tests.support.staged import Staged


@pytest.fixture(scope="module")
def http():
    with Staged() as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


@pytest.fixture(autouse=True)
def links_stay_on_loopback(monkeypatch):
    monkeypatch.setattr(invites, "lan_address", lambda: None)


def preview_of(page):
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page.text))
    return [unescape(tags[name]) for name in ("site_name", "title", "description")]


def preview_in(language):
    return [words(language)[f"app.{key}"] for key in ("name", "invited", "description")]


def language_of(page):
    return re.search('<html lang="(.*?)"', page.text)[1]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_preview_is_in_the_senders_language_and_the_page_in_the_receivers(http, language):
    link = http.get("/api/rooms/482913/invite", params={"lang": language}).json()["url"]
    assert link.endswith(f"/r/482913?lang={language}")
    picture = http.get("/api/rooms/482913/qr.svg", params={"lang": language})
    assert picture.content == invites.qr_code(link)
    for wanted, own in [("", "en"), ("*", "en"), ("en-US", "en"), ("fa-IR", "fa")]:
        page = http.get(link, headers={"accept-language": wanted})
        assert (preview_of(page), language_of(page)) == (preview_in(language), own)


@pytest.mark.parametrize("wish", ["", "xx", '"><b>', "\x00", "-" * 500])
def test_a_language_that_is_not_offered_changes_nothing(http, wish):
    link = http.get("/api/rooms/482913/invite", params={"lang": wish}).json()["url"]
    assert link.endswith("/r/482913")
    page = http.get(link, params={"lang": wish}, headers={"accept-language": "fa"})
    assert preview_of(page) == preview_in("fa")


def test_a_transfer_keeps_its_secret_out_of_the_query(http):
    seat = http.post("/api/rooms", json={}).json()
    headers = {"authorization": f"Bearer {seat['token']}"}
    made = http.post(f"/api/rooms/{seat['code']}/transfers?lang=FA-ir", headers=headers).json()
    assert made["url"].endswith(f"/r/{seat['code']}?lang=fa#transfer={made['transfer']}")


@pytest.mark.parametrize(("chosen", "language"), [("en", "en"), ("xx", "fa"), ("", "fa")])
def test_a_chosen_language_comes_before_the_browsers(http, chosen, language):
    page = http.get("/", headers={"accept-language": "fa", "cookie": f"takkart_language={chosen}"})
    assert language_of(page) == language
    assert "cookie" in page.headers["vary"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_manifest_is_in_the_pages_language_and_stays_one_app(http, language):
    manifest = http.get("/app.webmanifest", params={"lang": language}).json()
    said = words(language)
    assert (manifest["name"], manifest["dir"]) == (said["app.name"], said["language.direction"])
    assert (manifest["lang"], manifest["id"], manifest["start_url"]) == (language, "/", "/")
