"""Where a table's key, a token and a room's code may go, and where they may not."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.front import LOGIN, Front
from tests.browser.tables import command, keep_table, key_of, sit


@pytest.mark.parametrize("tail", ["#key={}", "?lang=fa#key={}", "?key={}&lang=fa", "pasted"])
def test_the_page_puts_a_tables_key_in_no_address_and_no_referer(server, new_phone, tail):
    [owner] = keep_table(server, "Ann")
    key, path = key_of(server, owner), f"/r/{owner['code']}"
    with Front({"": server}) as front:
        phone = new_phone(front.url)
        if tail == "pasted":
            phone.open().submit("room.code", f"Come! {front.url}{path}#key={key}")
        else:
            phone.open(path + tail.format(key))
        phone.see(".table-title")
        phone.page.reload()
        expect(phone.find(".table-title")).to_have_text("Friday cousins")
        phone.tap("door.join")
        phone.see(".ranking")
        manifest = phone.find(f'link[rel="manifest"][href*="{path}"]').get_attribute("href")
        assert phone.link == f"{path}#key={key}" and key not in manifest

        phone.open(phone.context.request.get(manifest).json()["start_url"]).see(".ranking")
        assert any("/standings" in line for line in front.requests)
        # Only the browser's own request for an old link has it.
        opened = [f"{path}?key={key}&lang=fa -"] * tail.startswith("?key")
        assert [line for line in front.requests if key in line] == opened


def test_a_new_link_opens_in_the_tab_that_shows_the_old_one(server, phone):
    [owner] = keep_table(server, "Ann")
    path = f"/r/{owner['code']}"
    phone.open(f"{path}#key={key_of(server, owner)}").tap("language", "close")
    command(server, owner, {"type": "keep", "title": "Sunday"}, {"type": "new_key"})
    link = f"{path}#key={key_of(server, owner)}"
    expect(phone.open(link).find(".table-title")).to_have_text("Sunday")
    assert phone.link == link


def save_file(phone, name):
    with phone.page.expect_download() as download:
        phone.tap(name)
    return download.value


def test_behind_a_proxys_password_all_works_and_no_file_names_the_room(server, new_phone):
    with Front({"": server}, has_password=True) as front:
        phone = new_phone(front.url, language="de", http_credentials=LOGIN)
        code = sit(server, phone, bots=1)
        phone.start()
        phone.tap("menu", "room.end", "confirm", "menu", "keep")
        phone.submit("kept.title", "Freitag")
        expect(phone.find(".invite-link")).to_contain_text("#key=")
        phone.tap("close", "menu", "replay")
        phone.see('[data-do="replay.next"]')
        record = save_file(phone, "replay.download")
        phone.tap("close", "menu", "standings")
        standings = save_file(phone, "standings.download")
        phone.tap("close", "menu", "transfer")
        phone.see("svg.qr")
        manifest = phone.context.new_cdp_session(phone.page).send("Page.getAppManifest")
        assert json.loads(manifest["data"])["start_url"] == f"/r/{code}"

        assert any("standings.csv?period=year&lang=de" in line for line in front.requests)
        names = [file.suggested_filename for file in (record, standings)]
        assert names == ["takkart-classic-round-1.json", "takkart-standings.csv"]
        for file in (record, standings):
            text = file.path().read_text("utf-8")
            assert "Fuchs" in text and code not in text
