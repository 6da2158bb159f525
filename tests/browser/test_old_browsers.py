"""What the page does about the things that older browsers lack, shown in Chromium without them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tables import sit, some, words

HANDS = ["red-1 blue-2 blue-3", some(3)]
SAID = words("en")

OLD_BUILT_INS = """delete Object.hasOwn; delete Array.prototype.at; delete String.prototype.at;
delete String.prototype.replaceAll; delete HTMLDialogElement.prototype.showModal;
delete Element.prototype.replaceChildren; delete window.structuredClone;
const set = Element.prototype.setAttribute;
Element.prototype.setAttribute = function (name, value) {
  if (name !== 'inert') set.call(this, name, value);
};"""


@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_browser_that_lacks_too_much_is_told_so(new_phone, language):
    phone = new_phone(language=language)
    phone.page.add_init_script("delete Intl.ListFormat")
    phone.page.goto(phone.url)
    expect(phone.page.get_by_text(words(language)["app.too_old"])).to_be_visible()


def test_a_browser_that_cannot_read_the_script_is_told_so(phone):
    unreadable = {"body": "syntax of the future", "content_type": "text/javascript"}
    phone.page.route(re.compile(r"/main\.js\b"), lambda route: route.fulfill(**unreadable))
    phone.page.goto(phone.url)
    expect(phone.page.get_by_text(SAID["app.too_old"])).to_be_visible()
    assert all("Unexpected" in fault for fault in phone.faults)
    phone.faults.clear()


def test_a_socket_that_the_browser_forbids_is_shown(phone):
    phone.page.add_init_script(
        "window.WebSocket = function () { throw new DOMException('', 'SecurityError') }"
    )
    phone.open().tap("home.online")
    expect(phone.find(".notice")).to_contain_text(SAID["link.blocked"])


def test_without_newer_built_ins_a_sheet_still_keeps_the_keyboard(server, phone):
    phone.page.add_init_script(OLD_BUILT_INS)
    sit(server, phone, hands=HANDS, discard="red-7")
    phone.button("menu").focus()
    phone.page.keyboard.press("Enter")
    expect(phone.page.get_by_role("dialog")).to_be_visible()
    for key in ["Tab"] * 25 + ["Shift+Tab"] * 25:
        phone.page.keyboard.press(key)
        assert phone.page.evaluate("!!document.activeElement.closest('dialog')")
    phone.page.keyboard.press("Escape")
    expect(phone.button("menu")).to_be_focused()


@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_browser_without_flex_gap_gets_margins(new_phone, language):
    phone = new_phone(language=language)
    phone.page.add_init_script(
        "Object.defineProperty(HTMLDivElement.prototype, 'scrollHeight', {value: 0})"
    )
    phone.open().page.evaluate(
        """const box = document.body.appendChild(document.createElement('p'));
        box.id = 'box';
        box.style.cssText = 'display:flex;gap:7px';
        const [a, b, c] = [...'abc'].map(() => document.createElement('i'));
        b.style.margin = 'auto';
        box.append(a, b, 'text', c);"""
    )
    phone.find('#box [style*="margin-"]').first.wait_for(state="attached")
    margins = phone.find("#box i").evaluate_all(
        """all => all.map((item) => item.style.margin === 'auto' ? 'auto'
          : ['Start', 'End'].map((side) => getComputedStyle(item)['marginInline' + side]))"""
    )
    assert margins == [["0px", "7px"], "auto", ["7px", "0px"]]


def test_on_plain_http_a_video_keeps_the_screen_on_while_a_round_is_played(server, new_phone):
    phone = new_phone(f"http://phone.test:{server.port}")
    sit(server, phone, hands=["red-1", some(3)], discard="red-7")
    assert not phone.page.evaluate("'wakeLock' in navigator")
    video = phone.find("video")
    expect(video).to_have_js_property("paused", False)
    expect(video).to_have_js_property("videoWidth", 2)
    expect(video).to_be_in_viewport(ratio=1)
    phone.tap_card("red-1")
    expect(video).to_have_count(0)
