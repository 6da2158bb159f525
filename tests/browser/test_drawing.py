"""What keeps the table cheap to draw, and the names that shrink before they are cut."""

from tests.browser.rivals import Table
from tests.browser.tables import some

CUT_NAMES = """() => [...document.querySelectorAll('.stage bdi')]
  .filter((name) => name.clientWidth && name.scrollWidth > name.clientWidth)
  .map((name) => `${name.parentElement.closest('[class]').className}: ${name.textContent}`)"""


def test_nothing_is_animated_while_the_clock_runs_and_its_ring_still_empties(server, new_phone):
    phone = new_phone(reduced_motion="no-preference")
    with Table(server, phone, options={"turn_seconds": 30}, hands=[some(5)] * 2, discard="red-5"):
        ring = phone.find(".ring circle")
        assert ring.evaluate("ring => ring.getAnimations()[0].playState") == "paused"
        assert ring.evaluate("""async (ring) => {
          const offset = () => parseFloat(getComputedStyle(ring).strokeDashoffset);
          const first = offset();
          while (offset() === first) await new Promise(requestAnimationFrame);
          return ring.isConnected && offset() > 0;
        }""")


def test_a_tv_shows_names_of_eleven_letters_whole(server, new_phone):
    tv = new_phone(size=(1280, 720))
    names = ["Alexandra", "Grandfather", "Bita", "Kian"]
    with Table(server, names=names, hands=[some(1), *[some(5)] * 3], discard="red-5") as table:
        table.watch(tv)
        tv.see(".turn-sign")
        assert tv.page.evaluate(CUT_NAMES) == []


def test_a_touch_on_a_hand_that_scrolls_raises_no_error(server, new_phone):
    phone = new_phone(size=(320, 568))
    with Table(server, phone, hands=[f"blue-5 {some(50)}", some(5)], discard="red-5"):
        phone.touch(".hand[data-scrolls] button")
        phone.see(".table:not([data-asked])")
        assert phone.faults == []
