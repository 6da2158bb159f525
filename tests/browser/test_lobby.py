"""The lobby's table, and the fit of every screen that is not the table."""

import pytest
from playwright.sync_api import expect

from tests.browser.reach import SIZES, TEXT_SIZES, every_size
from tests.browser.tables import PILE, THIRTY, command, post, sit, some

# Each control and line of words is scrolled to, and must then be on the screen and uncovered.
MISFITS = """() => {
  const top = document.querySelector('dialog') ?? document.querySelector('#app');
  const parts = 'button, input, select, h1, .plate, .chip, .code, .qr, .who > *, .total';
  const misfits = [...top.querySelectorAll(parts)].filter((element) => {
    if (element.matches('.unseen') || !element.checkVisibility()) return false;
    element.scrollIntoView({block: 'center'});
    const {left, right, top, bottom} = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const inset = Math.min(right - left, bottom - top) / 4;
    const isCovered = [left + inset, x, right - inset].some(
      (x) => !element.contains(document.elementFromPoint(x, y)));
    return left < -0.5 || right > innerWidth + 0.5 || isCovered;
  });
  const wide = [...top.querySelectorAll('.scroller, .entrance, .sheet-body, .scores, .footer')]
    .filter((element) => element.scrollWidth > element.clientWidth + 1);
  // A script can scroll what a finger cannot.
  const stuck = [...top.querySelectorAll('*')]
    .filter((element) => element.scrollTop && getComputedStyle(element).overflowY === 'hidden');
  return [...misfits, ...wide, ...stuck].map((element) => element.outerHTML.slice(0, 100));
}"""


def seats(phone):
    """Where each face is, in the order of play."""
    boxes = [face.bounding_box() for face in phone.find(".lobby-table .avatar").all()]
    return [(box["x"] + box["width"] / 2, box["y"]) for box in boxes]


def test_seats_fill_clockwise_from_mine_in_both_directions(server, new_phone):
    first, second = new_phone(), new_phone(language="fa")
    sit(server, first, second)
    expect(first.find('[data-do="lobby.empty_seat"]')).to_have_count(4)
    first.touch('[data-do="lobby.empty_seat"]')
    first.add_bot()
    expect(second.find(".people li")).to_have_count(3)
    (mine, next_one, _), (before, own, after) = seats(first), seats(second)
    assert next_one[0] < mine[0]
    assert after[0] < own[0] < before[0]
    assert own[1] > max(after[1], before[1])


def test_a_face_changes_in_the_lobby_and_taken_ones_cannot_be_chosen(server, new_phone):
    fox, owl = new_phone(), new_phone()
    sit(server, fox, owl)
    owl.tap("people.rename")
    expect(owl.find('[data-choices="avatar"] :disabled')).to_have_attribute("data-value", "fox")
    owl.choose("avatar", "turtle")
    expect(fox.find('.people li:has([data-avatar="turtle"]) .plate')).to_have_text("Turtle")


def test_a_game_against_bots_shows_no_code_and_no_chat(phone):
    phone.open().tap("home.computer")
    phone.see(".hand")
    phone.tap("menu", "room.end", "confirm", "results.change")
    expect(phone.find(".people li")).to_have_count(3)
    assert phone.find('.code, .qr, [data-do="chat"], [data-do="invite"]').count() == 0


def crowded_screens(phone, server):
    """Ten players with the longest names that there can be."""
    letter = {"en": "W", "fa": "ش"}[phone.language]
    names = [letter * 23 + str(seat) for seat in range(10)]
    options = {"target": 500, "stacking": "same", "jump_in": True, "teams": True}
    host = post(server, "/api/rooms", name=names[0], options=options)
    code = host["code"]
    command(server, host, *({"type": "add_bot", "level": "easy", "name": n} for n in names[1:]))
    phone.open().see(".games button")
    yield "home"
    phone.open(f"/r/{code}").see(".crowd .avatar")
    yield "door"
    phone.remember(host)
    phone.open(f"/r/{code}").see(".lobby")
    yield "lobby"
    for name, opener in [("options", "options"), ("name", "people.rename"), ("guide", "guide")]:
        phone.tap(opener)
        phone.see(f'[data-sheet="{name}"]')
        phone.find("dialog details").evaluate_all("all => all.forEach((one) => one.open = true)")
        yield name
        phone.tap("close")
    server.stage(code, hands=["red-1", THIRTY, *[some(4)] * 8], discard="red-7", draw=PILE)
    phone.tap_card("red-1")
    phone.see(".results")
    yield "results"


@pytest.mark.parametrize("language", ["en", "fa"])
def test_nothing_is_covered_or_out_of_reach_at_any_size_of_screen_or_text(
    server, new_phone, language
):
    phone = new_phone(language=language)
    faults = {}
    for screen in crowded_screens(phone, server):
        for size in every_size(phone, SIZES[::-1], TEXT_SIZES[::-1]):
            phone.page.evaluate("new Promise(requestAnimationFrame)")
            faults[screen, size] = phone.page.evaluate(MISFITS)
    assert {case: found for case, found in faults.items() if found} == {}
