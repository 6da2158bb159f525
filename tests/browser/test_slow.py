"""A game over days on the page: choosing it, coming back to it, and notifications."""

import pytest
from playwright.sync_api import expect

from takkart.live import agenda
from takkart.web.common import assets
from takkart.web.site import pages
from tests.browser.contexts import Contexts
from tests.browser.front import Front
from tests.browser.pushing import SET_HIDDEN, Pushing
from tests.browser.tables import PILE, command, keep_table, post, words
from tests.browser.walks.slow import AS_AN_IPHONE
from tests.browser.wire import Wire
from tests.support.chromium import FLAGS, NO_OUTPUT
from tests.support.needs import need
from tests.support.push_service import PushService
from tests.support.staged import Staged

HANDS = ["red-1 red-2 red-3 red-4", "red-5 red-6 red-8 red-9"]
RECAP = '[data-sheet="recap"]'
KEEP_SHARED = "navigator.share = async (shared) => { window.shared = shared }"


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setattr(agenda, "POLL_SECONDS", 0.05)
    with PushService() as service:
        yield service


@pytest.fixture
def server(service):
    with Staged(push_origins=service.origin) as staged:
        yield staged


@pytest.fixture(scope="module")
def contexts(browser):
    """The headless shell shows no notifications."""
    with browser.browser_type.launch(
        executable_path=need("chromium"), args=FLAGS + NO_OUTPUT
    ) as whole:
        yield Contexts(whole)


@pytest.fixture
def phone(new_phone):
    return new_phone(service_workers="allow")


def slow_game(server, hands=HANDS, **options):
    """Ann is on turn, and Bob is next."""
    ann = post(server, "/api/rooms", name="Ann", options={"slow": True, **options})
    bob = post(server, f"/api/rooms/{ann['code']}/players", name="Bob")
    server.stage(ann["code"], hands=hands, discard="red-7", draw=PILE)
    return ann, bob


def play(server, ticket, *more):
    """Their first card, on a short visit."""
    room = server.run(server.hub.load(ticket["code"]))
    card = room.game.state.hands[room.match.seats.index(ticket["player"])][0]
    move = {"type": "move", "step": room.play.step, "move": {"do": "play", "card": card}}
    command(server, ticket, move, *more)


def test_a_grandmother_deals_to_people_who_are_asleep_and_reminds_one(phone, server):
    phone.context.add_init_script(KEEP_SHARED)
    maman, *_ = keep_table(server, "Maman", "Bob", "Cy", "Di", "Eve")
    phone.return_to(maman).choose("lobby.when", "option.slow")
    phone.choose("option.turn_seconds", 259_200)
    phone.tap("options")
    phone.choose("preset", "family")
    phone.tap("close", "start", "slow.pick", "slow.deal")
    phone.see(".table")
    room = server.run(server.hub.load(maman["code"]))
    assert room.match.names == ["Maman", "Bob", "Cy", "Di"]
    assert (room.options["hand_size"], room.options["turn_seconds"]) == (5, 259_200)

    server.stage(maman["code"], hands=HANDS * 2, discard="red-7", draw=PILE)
    phone.tap_card("red-1")
    expect(phone.find("#prompt")).to_contain_text("Waiting for Bob until")
    phone.tap("slow.remind", "reach.share")
    shared = phone.page.evaluate("shared")
    assert shared["text"] == "Bob, it is your turn at Friday cousins."
    assert shared["url"].endswith(f"/r/{maman['code']}?lang=en")


def test_coming_back_shows_only_what_is_new(phone, server):
    ann, bob = slow_game(server, ["red-1 red-2 red-3", "red-5 blue-6 blue-8"], target=500)
    phone.return_to(bob).see(".table")
    phone.open()
    play(server, ann, {"type": "say", "text": "Good night"})
    phone.open().tap("home.return")
    expect(phone.find(f"{RECAP} li")).to_contain_text(["Ann played", "Good night"])
    expect(phone.find(RECAP)).to_contain_text("Your turn, until")
    phone.tap("slow.go_on")
    phone.tap_card("red-5")
    phone.see('[data-do="slow.remind"]')
    phone.page.reload()
    phone.see('[data-do="slow.remind"]')
    expect(phone.find(RECAP)).to_have_count(0)

    phone.page.evaluate(SET_HIDDEN, True)
    play(server, ann)
    expect(phone.find(".hand button")).to_have_count(3)
    phone.page.evaluate(SET_HIDDEN, False)
    expect(phone.find(f"{RECAP} li")).to_have_count(3)
    expect(phone.find(RECAP)).to_contain_text(words("en")["event.only_move.you"])

    phone.open()
    play(server, ann)
    server.run(server.hub.agenda.work_off())
    phone.open().tap("home.return")
    expect(phone.find(RECAP)).to_contain_text("The last round went to Ann.")


def test_home_lists_a_game_that_has_ended_until_its_end_is_seen(phone, server):
    ann, bob = slow_game(server, ["red-1", "red-5"])
    phone.return_to(bob).see('[data-do="slow.remind"]')
    phone.open()
    play(server, ann)
    expect(phone.open().button("home.return")).to_contain_text("See who won")
    phone.tap("home.return", "slow.go_on")
    phone.see(".results")
    with phone.page.expect_response("**/my-games"):
        phone.open()
    expect(phone.button("home.return")).to_have_count(0)


def test_a_push_is_shown_under_a_sub_path_and_its_tap_opens_the_seat(new_phone, service):
    with Staged(push_origins=service.origin, root_path="/uno") as server:
        ann, bob = slow_game(server)
        with Front({"/uno": server}) as front:
            phone = new_phone(f"{front.url}/uno", language="fa", service_workers="allow")
            pushing = Pushing(phone, service)
            phone.return_to(bob)
            pushing.turn_on()
            phone.open()
            play(server, ann)
            assert pushing.deliver(1) == f"{front.url}/uno/"
            command(server, ann, {"type": "call_table"})
            pushing.deliver(2)
            [shown] = pushing.shown
            assert "منتظر است" in shown["title"] and shown["dir"] == "rtl"

            pushing.tap_notification()
            phone.tap("slow.go_on")
            assert sorted(phone.hand) == HANDS[1].split()
            pushing.until("an empty list", lambda: not pushing.shown)


def test_a_hidden_page_is_told_and_an_upgrade_replaces_the_page_and_its_worker(
    phone, server, service, monkeypatch
):
    ann, bob = slow_game(server)
    pushing = Pushing(phone, service)
    phone.return_to(bob)
    pushing.turn_on()

    monkeypatch.setattr(assets, "fingerprint", lambda: "upgraded")
    monkeypatch.setattr(pages, "_page", pages._page.__wrapped__)
    phone.page.evaluate("localStorage.removeItem('subscription')")  # The browser has lost it.
    with phone.page.expect_response("**/rooms/*/push"):
        phone.page.reload()
    expect(phone.find('script[src*="/upgraded/"]').first).to_be_attached()
    phone.page.wait_for_function("navigator.serviceWorker.controller")
    pushing.until("the new worker", lambda: pushing.worker.evaluate("BUILD") == "upgraded")

    def subscriber():
        return next(iter(server.run(server.hub.load(bob["code"])).subscribers.values()), None)

    phone.see('[data-do="slow.remind"]')
    phone.page.evaluate(SET_HIDDEN, True)
    pushing.until("the hiding", lambda: subscriber().hidden_socket)
    play(server, ann)
    pushing.deliver(1)
    assert [browser.titles for browser in pushing.browsers] == [[], ["Your turn"]]

    phone.page.evaluate(SET_HIDDEN, False)
    phone.tap("slow.go_on", "menu", "tell", "tell.turn_off")
    phone.see('[data-do="tell.turn_on"]')
    assert subscriber() is None


def test_a_page_that_is_hidden_says_which_turn_it_has_shown_until_the_room_takes_it(
    phone, server, service
):
    ann, bob = slow_game(server)
    pushing, wire = Pushing(phone, service), Wire(phone)
    phone.return_to(bob)
    pushing.turn_on()
    seen = server.run(server.hub.load(bob["code"])).play.step

    wire.to_server = False
    phone.page.evaluate(SET_HIDDEN, True)
    wire.until(lambda: wire.of_type("hide"))
    play(server, ann)
    wire.refuse("rate_limited", "hide")
    wire.to_server = True
    pushing.deliver(1)
    assert pushing.browsers[-1].titles == ["Your turn"]
    assert {(frame["hidden"], frame["step"]) for frame in wire.of_type("hide")} == {(True, seen)}


@pytest.mark.parametrize("why", ["no_https", "no_service", "unknown_service", "off"])
def test_the_page_says_why_notifications_cannot_work(new_phone, server, service, why):
    _, bob = slow_game(server)
    url = f"http://cards.test:{server.port}" if why == "no_https" else server.url
    phone = new_phone(url, service_workers="allow")
    Pushing(phone, None if why == "no_service" else service)
    server.settings.push, server.settings.push_origins = why != "off", ()
    phone.return_to(bob).tap("tell")
    if why.endswith("service"):
        phone.tap("tell.turn_on")
    expect(phone.find(".hindrance")).to_contain_text(words("en")[f"tell.why.{why}"])


def test_an_iphones_seat_reaches_the_copy_on_its_home_screen(new_phone, server):
    _, bob = slow_game(server)
    safari, icon = new_phone(permissions=["clipboard-read", "clipboard-write"]), new_phone()
    safari.context.add_init_script(AS_AN_IPHONE)
    safari.return_to(bob).tap("tell")
    expect(safari.find(".how-to .invite-link")).to_contain_text("#transfer=")
    safari.tap("tell.iphone.copy")
    icon.open().submit("room.code", safari.page.evaluate("navigator.clipboard.readText()"))
    icon.see(".table")
    assert sorted(icon.hand) == HANDS[1].split()


def test_calling_the_table_and_pinning_a_voice_link(phone, server):
    maman, _ = keep_table(server, "Maman", "Bob")
    phone.return_to(maman).tap("reach")
    expect(phone.find('[data-sheet="reach"]')).to_contain_text("Nobody who is away")
    expect(phone.find(".message")).to_contain_text("Maman is waiting at Friday cousins")
    phone.submit("voice.link", "http://meet.example.org")
    expect(phone.find(".toast")).to_contain_text("https")
    phone.submit("voice.link", "Join us: https://mееt.example.org/a?b=c today")
    phone.tap("close")
    expect(phone.find(".voice")).to_contain_text("xn--mt-nlca.example.org")
    phone.tap("reach")
    expect(phone.find('[data-sheet="reach"]')).to_contain_text("less than ten minutes ago")
