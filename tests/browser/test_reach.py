"""At the table nothing overlaps or is out of reach, at any size, text size or number of seats."""

import pytest
from playwright.sync_api import expect

from tests.browser.reach import check_every_size
from tests.browser.rivals import NAMES, Table
from tests.browser.tables import PILE, SEVEN, THIRTY, command, post, some


def long_names(language):
    filler = {"en": " Wolfeschlegelsteinhausen", "fa": " محمدحسین شمس‌الدین طباطبایی"}[language]
    return [(name + filler)[:24] for name in NAMES[language].split()]


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize("seats", range(2, 11))
def test_every_number_of_seats_fits(server, new_phone, language, seats):
    """With the most that can be on show at once: scores, clocks, a debt, a challenge, a catch."""
    phone = new_phone(language=language)
    # The languages take turns with the large hand.
    mine = THIRTY if (seats % 2 == 0) == (language == "en") else SEVEN
    hands = [mine, *[some(12)] * (seats - 2), "wild-draw4 red-1"]
    options = {"target": 500, "round_minutes": 30, "stacking": "same", "turn_seconds": 300}
    with Table(
        server,
        phone,
        names=long_names(language),
        options=options,
        hands=hands,
        discard="red-5",
        turn=seats - 1,
    ) as table:
        table.seats[-1].play("wild-draw4", color="yellow")
        phone.see(".catch")
        check_every_size(phone)


@pytest.mark.parametrize("language", ["en", "fa"])
def test_every_picker_fits_in_both_views(server, new_phone, language):
    phone = new_phone(language=language)
    hands = ["green-4* red-7 wild-draw4 red-1", *[some(3)] * 5]
    options = {"turn_seconds": 0}
    names = long_names(language)
    with Table(
        server, phone, game="liars", names=names, options=options, hands=hands, discard="red-5"
    ):
        phone.tap("menu", "large", "close")
        check_every_size(phone)
        for face in ("green-4", "wild-draw4", "red-7"):
            phone.tap_card(face)
            phone.see(".picker")
            check_every_size(phone)


@pytest.mark.parametrize("language", ["en", "fa"])
def test_six_people_round_one_phone_reach_every_answer(server, new_phone, language):
    phone = new_phone(language=language)
    first, *others = long_names(language)[:6]
    ticket = post(server, "/api/rooms", game="liars", name=first, options={"turn_seconds": 300})
    command(server, ticket, *({"type": "add_local", "name": name} for name in others))
    hands = ["red-4* red-1", *[some(3)] * 5]
    server.stage(ticket["code"], hands=hands, discard="red-5", draw=PILE)
    phone.remember(ticket)
    phone.open(f"/r/{ticket['code']}").see(".curtain .turn-clock")
    check_every_size(phone)
    phone.tap("lift")
    phone.tap_card("red-4")
    expect(phone.find('[data-do="move.liar"]')).to_have_count(5)
    check_every_size(phone)


@pytest.mark.parametrize("seats", [2, 5, 7, 10])
def test_a_tv_or_a_watching_phone_shows_every_seat(server, new_phone, seats):
    language = "fa" if seats % 2 else "en"
    tv = new_phone(language=language)
    hands = [some(count) for count in range(1, seats + 1)]
    options = {"target": 500, "turn_seconds": 0}
    with Table(
        server, names=long_names(language), options=options, hands=hands, discard="red-5"
    ) as table:
        table.watch(tv)
        tv.see(".onlooker")
        check_every_size(tv)
        tv.page.set_viewport_size({"width": 1280, "height": 720})
        expect(tv.find(".scoreboard li")).to_have_count(seats)
