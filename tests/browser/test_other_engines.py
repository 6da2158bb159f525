"""A whole round in Firefox 91 and in WebKit, by real clicks."""

import time

import pytest
from selenium.webdriver import ActionChains

from tests.browser.phone import NEXT_TAP, PATIENCE_SECONDS
from tests.browser.tables import some, words
from tests.support.engines import firefox_91, webkit
from tests.support.process import wait_until

NOTE_FAULTS = """window.faults = [];
addEventListener('error', ({message}) => faults.push(message));
addEventListener('unhandledrejection', ({reason}) => faults.push(String(reason)));
addEventListener('securitypolicyviolation', (breach) =>
  faults.push([breach.violatedDirective, breach.blockedURI, breach.target.nodeName,
    breach.sourceFile, breach.lineNumber, breach.columnNumber].join(' ')));
console.error = (text) => faults.push(text);"""

CENTRE = """const all = document.querySelectorAll(arguments[0]);
if (!all.length) return null;
all[all.length - 1].scrollIntoView({block: 'nearest'});
const {x, y, width, height} = all[all.length - 1].getBoundingClientRect();
return [x + width / 2, y + height / 2];"""

KEPT_AWAKE = """const video = document.querySelector('video');
return !!video && !video.paused && video.videoWidth > 0;"""

# The splash's link comes into its picture by itself. Firefox takes a change of its style for a
# breach of the page's policy.
SPLASH_SHOWS_LINK_AT = """const [seconds, done] = arguments;
const splash = document.querySelector('#splash'), svg = splash.firstElementChild;
splash.hidden = false;
svg.setCurrentTime(seconds);
requestAnimationFrame(() => requestAnimationFrame(() => {
  const {x, y, width, height} = svg.querySelector('text').getBoundingClientRect();
  const found = document.elementsFromPoint(x + width / 2, y + height / 2);
  splash.hidden = true;
  done(found.includes(svg.querySelector('text')));
}));"""

# Longer than the page takes two taps for one gesture.
BETWEEN_TRIES_SECONDS = 1


class Player:
    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script

    def sees(self, selector):
        return self.run("return document.querySelector(arguments[0]) !== null", selector)

    def wait_for(self, selector):
        wait_until(lambda: self.sees(selector), selector, PATIENCE_SECONDS)

    def click_at(self, x, y):
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(int(x), int(y)).click()
        actions.perform()

    def tap(self, name, until, attribute="data-do"):
        """Tries again, since the page ignores a tap that looks doubled and WebKit loses a few."""
        tried_at = 0

        def is_done():
            nonlocal tried_at
            if until():
                return True
            spot = self.run(CENTRE, f'[{attribute}="{name}"]')
            if spot and time.monotonic() - tried_at > BETWEEN_TRIES_SECONDS:
                self.click_at(*spot)
                tried_at = time.monotonic()
            return False

        wait_until(is_done, f"a tap on {name}", PATIENCE_SECONDS)

    def act(self):
        spot = self.driver.execute_async_script(f"({NEXT_TAP})().then(arguments[0])")
        if isinstance(spot, list):
            self.click_at(*spot)
        return spot == "over"


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own use of it.
@pytest.mark.parametrize("engine", [firefox_91, webkit])
def test_a_round_is_played_with_a_sheet_a_reload_and_a_change_of_language(server, engine):
    with engine() as driver:
        player = Player(driver)
        driver.set_window_size(480, 860)
        driver.get(server.url)
        player.wait_for('[data-do="home.computer"]')
        player.run(NOTE_FAULTS)
        player.run("document.querySelector('#splash svg').pauseAnimations()")
        assert [driver.execute_async_script(SPLASH_SHOWS_LINK_AT, s) for s in (5, 7)] == [
            False,
            True,
        ]
        player.run("delete Navigator.prototype.wakeLock")  # As on plain HTTP.

        player.tap("guide", until=lambda: player.sees("dialog"))
        assert player.run("return !!document.activeElement.closest('dialog')")
        assert words("en")["guide.tips"] in player.run("return document.body.textContent")
        player.tap("close", until=lambda: not player.sees("dialog"))
        player.tap("language", until=lambda: player.sees(".languages"))
        player.tap("fa", until=lambda: player.sees('html[dir="rtl"]'), attribute="data-value")
        player.tap("home.computer", until=lambda: player.sees(".hand [data-face]"))
        wait_until(lambda: player.run(KEPT_AWAKE), "the video that keeps the screen on")
        assert player.run("return faults") == []

        # A short round with a colour to pick, an action card and a call of UNO.
        hands = ["wild blue-2 blue-skip blue-4", some(6, "yellow-9"), some(6, "yellow-9")]
        code = player.run("return location.pathname").rpartition("/")[2]
        server.stage(code, hands=hands, discard="red-7", draw=some(60, "green-1"))
        driver.refresh()
        player.wait_for('.hand [data-face="wild"][data-playable]')
        player.run(NOTE_FAULTS)
        wait_until(player.act, "the end of the round", 120)
        assert player.sees(".results")
        assert player.run("return faults") == []
