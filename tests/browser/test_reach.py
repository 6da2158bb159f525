"""At the table nothing overlaps or is out of reach, at any size, text size or number of seats."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.rivals import NAMES, Table
from tests.browser.tables import PILE, SEVEN, THIRTY, command, post, some

SIZES = [(320, 568), (360, 640), (640, 280), (844, 390), (1280, 800), (1920, 1080)]
TEXT_SIZES = [16, 24, 32]

FAULTS = """async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const all = (selector) => [...document.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility({visibilityProperty: true}));
  const name = (element) => `${element.closest('[data-seat]')?.dataset.seat ?? ''} ${
    element.dataset.do ?? element.dataset.face ?? element.className}`;
  const picker = document.querySelector('.picker');
  // A picker lies over the seats and the tray on purpose, and over nothing else.
  const isUnderPicker = (element) => picker && element.closest('.seat, .on-tray');
  const parts = all(`.seat .avatar, .seat > .count, .nameplate, .catch, .next-tag, .discards,
    .color-marker, .draw-pile, .call, .actions button, .picker, .bar > *, .captions, .hand,
    .drape .button, .recap, .onlooker, .scoreboard, .turn-sign`)
    .filter((part) => !isUnderPicker(part));
  const faults = [];
  const boxes = parts.map((part) => part.getBoundingClientRect());
  for (const [index, part] of parts.entries()) {
    const {left, top, right, bottom} = boxes[index];
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) {
      faults.push(`off the screen: ${name(part)}`);
    }
    for (const [at, other] of parts.slice(0, index).entries()) {
      const box = boxes[at], group = part.closest('.seat, .on-tray');
      const isShared = Math.min(right, box.right) - Math.max(left, box.left) > 1
        && Math.min(bottom, box.bottom) - Math.max(top, box.top) > 1;
      if (isShared && !group?.contains(other)) faults.push(`${name(part)} over ${name(other)}`);
    }
  }
  for (const button of all('.stage button').filter((one) => !isUnderPicker(one))) {
    const {x, y, width, height} = button.getBoundingClientRect();
    const isCard = button.matches('.hand button, .picks button');
    const isFanned = isCard && !button.closest('[data-tiles], .picks');
    const [atX, atY] = [isFanned ? x + 23 : x + width / 2, y + height / 2];
    const reach = isFanned ? 16 : isCard ? 19.5 : 5;
    const isMissed = [[-reach, 0], [reach, 0], [0, -reach], [0, reach]].some(([dx, dy]) =>
      !button.contains(document.elementFromPoint(atX + dx, atY + dy)));
    if (isMissed) faults.push(`out of reach: ${name(button)}`);
  }
  for (const text of all('[data-fit]')) {
    const spills = text.scrollWidth > text.clientWidth + 1
      || text.scrollHeight > text.clientHeight + 1;
    if (spills || parseFloat(getComputedStyle(text).fontSize) < 9) {
      faults.push(`cannot be read: ${text.textContent} at ${getComputedStyle(text).fontSize}`);
    }
  }
  const top = document.querySelector('.discards').getBoundingClientRect();
  if (top.height < 44) faults.push(`the top card is ${top.height} px high`);
  return faults;
}"""


def long_names(language):
    filler = {"en": " Wolfeschlegelsteinhausen", "fa": " محمدحسین شمس‌الدین طباطبایی"}[language]
    return [(name + filler)[:24] for name in NAMES[language].split()]


def check_every_size(phone):
    phone.find(".moment").wait_for(state="detached")
    devtools = phone.context.new_cdp_session(phone.page)
    faults = {}
    for (width, height), text in product(SIZES, TEXT_SIZES):
        phone.page.set_viewport_size({"width": width, "height": height})
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        for fault in phone.page.evaluate(FAULTS):
            faults.setdefault(fault, f"{width}x{height}, {text} px")
    phone.page.set_viewport_size({"width": 360, "height": 640})
    assert not faults, "; ".join(f"{fault} ({where})" for fault, where in faults.items())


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
        check_every_size(tv)
        tv.page.set_viewport_size({"width": 1280, "height": 720})
        expect(tv.find(".scoreboard li")).to_have_count(seats)
