"""Choosing a language, and what follows from it."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import post, sit, words


@pytest.mark.parametrize("place", ["home", "door", "menu", "tv"])
def test_the_picker_names_each_language_in_its_own_words(server, new_phone, place):
    phone = new_phone(language="fa")
    if place == "menu":
        sit(server, phone)
        phone.tap("menu")
    elif place == "door":
        phone.open(f"/r/{post(server, '/api/rooms')['code']}")
    else:
        phone.open()
    if place == "tv":
        phone.tap("home.tv", "home.tv.new")
        phone.see(".tv-lobby")
    phone.tap("language")
    expect(phone.find('.languages [aria-pressed="true"] [lang="fa"]')).to_have_text("فارسی")
    phone.press(phone.page.get_by_role("button", name="English"))
    expect(phone.find("dialog")).to_have_count(0)
    phone.see('html[lang="en"][dir="ltr"]')
    assert words("fa")["room.code"] not in phone.find("#app").inner_text()


def test_the_last_tap_wins_when_an_earlier_language_comes_late(phone):
    held = []
    phone.page.route("**/locales/fa/**", lambda route: held.append(route))
    phone.open().page.wait_for_load_state("networkidle")
    phone.tap("language")
    phone.touch('[data-value="fa"]')
    phone.touch('[data-value="en"]')
    expect(phone.find("dialog")).to_have_count(0)
    assert held
    for route in held:
        with phone.page.expect_request_finished():
            route.continue_()
    phone.create()
    phone.see('html[lang="en"]')
