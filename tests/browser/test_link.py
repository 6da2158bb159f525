"""Slow, dead and doubled connections."""

import json

from playwright.sync_api import expect

from tests.browser.reach import check_every_size
from tests.browser.tables import sit, some, words
from tests.browser.wire import Wire
from tests.support.servers import Server

HANDS = ["red-1 blue-2 blue-3", some(3)]
NOTHING_FITS = some(20, "yellow-9")


def test_three_taps_on_a_slow_link_draw_one_card_even_across_a_reconnect(server, phone):
    wire = Wire(phone)
    sit(server, phone, hands=HANDS, discard="red-7", draw=NOTHING_FITS)
    wire.to_page = False
    phone.tap("move.draw", "move.draw", "move.draw")
    phone.see('[data-do="move.draw"][data-taken]')
    wire.to_page = True
    wire.sockets[0].close(code=1012)
    wire.until(lambda: len(wire.of_type("move")) == 2)
    phone.see('.table[aria-busy="false"]')
    first, again = wire.of_type("move")
    assert first == again
    assert phone.hand == ["red-1", "yellow-9", "blue-2", "blue-3"]


def test_a_silent_socket_is_pinged_and_then_replaced_within_15_seconds(server, phone):
    wire = Wire(phone)
    phone.page.clock.install()
    sit(server, phone, hands=HANDS, discard="red-7")
    wire.to_page = False
    phone.page.clock.run_for(14_000)
    expect(phone.find(".banner")).to_have_text("Reconnecting…")
    phone.see(".hand")
    assert wire.of_type("ping")
    wire.to_page = True
    phone.page.clock.run_for(14_000)
    expect(phone.find(".banner")).to_be_empty()
    assert len(wire.sockets) > 1


def test_an_unanswered_tap_says_so_within_two_seconds_and_covers_nothing(server, phone):
    wire = Wire(phone)
    phone.page.clock.install()
    sit(server, phone, hands=HANDS, discard="red-7")
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() + 1000") / 1000)
    wire.to_server = False
    phone.find('.hand [data-face="red-1"]').dispatch_event("click")
    phone.page.clock.run_for(1900)
    expect(phone.find(".banner")).to_have_text("Reconnecting…")
    phone.page.clock.resume()
    check_every_size(phone)


def test_a_move_that_the_store_could_not_save_is_sent_again(server, phone):
    wire = Wire(phone)
    sit(server, phone, hands=HANDS, discard="red-7", draw=NOTHING_FITS)
    wire.to_server = False
    phone.tap_card("red-1")
    wire.until(lambda: wire.of_type("move"))
    refusal = {"type": "error", "id": wire.of_type("move")[0]["id"], "code": "store_unavailable"}
    wire.sockets[0].send(json.dumps(refusal))
    expect(phone.find(".banner")).to_have_text("Reconnecting…")
    wire.to_server = True
    # If the first repeat was swallowed too, this brings another.
    wire.sockets[0].send(json.dumps(refusal))
    phone.see('.discards[data-face="red-1"]')
    expect(phone.find(".banner")).to_be_empty()


def test_a_page_older_than_its_server_reloads_once(server, phone):
    wire = Wire(phone)
    sit(server, phone, hands=HANDS, discard="red-7")
    wire.rewrite = lambda frame: frame | {"build": "newer"}
    with phone.page.expect_event("load"):
        wire.sockets[0].close(code=1012)
    phone.tap_card("red-1")
    expect(phone.find(".hand button")).to_have_count(2)
    assert len(wire.sockets) == 3


def test_a_proxy_that_passes_no_upgrades_is_named_as_the_likely_cause(server, phone):
    # To the page, such a proxy is an address that answers an upgrade with plain HTTP.
    phone.page.add_init_script(
        """window.WebSocket = class extends WebSocket {
          constructor(url) { super(url.replace('/ws/', '/r/')) }
        }"""
    )
    phone.open().tap("home.online")
    expect(phone.find(".notice h1")).to_have_text(words("en")["link.blocked"])


def test_the_newer_tab_plays_and_the_older_can_take_over_again(server, phone):
    code = sit(server, phone, hands=HANDS, discard="red-7")
    newer = phone.new_tab()
    newer.goto(f"{server.url}/r/{code}")
    expect(newer.locator(".hand")).to_be_visible()
    expect(phone.find(".notice h1")).to_have_text(words("en")["link.taken_over"])
    phone.tap("link.take_back")
    expect(newer.locator(".notice")).to_be_visible()
    newer.close()
    phone.tap_card("red-1")
    expect(phone.find(".hand button")).to_have_count(2)
    assert phone.find("[data-away]").count() == 0


def test_after_a_killed_server_the_page_returns_to_the_same_game(new_phone):
    with Server(env={"TAKKART_BOT_PACE": "0"}) as real:
        phone = new_phone(real.url)
        phone.open().tap("home.computer")
        phone.see(".table[data-asked]")
        held = phone.hand
        real.kill()
        expect(phone.find(".banner")).to_have_text("Reconnecting…")
        phone.see(".hand")
        real.restart()
        expect(phone.find(".banner")).to_be_empty()
        assert phone.hand == held
        step = phone.find(".table").get_attribute("data-step")
        while phone.find(f'[data-step="{step}"]').count():
            phone.act()
