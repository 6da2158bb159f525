"""Whole rounds by a player who doubles every tap, holds keys, reloads and presses Back."""

import time
from random import Random

import pytest

from takkart.engine.catalog import GAMES
from tests.browser.phone import NEXT_TAP
from tests.browser.tables import command, post
from tests.browser.thumb import Thumb

OPTIONS = {"hand_size": 3, "turn_seconds": 0}
COUNT_PRESSES = """window.presses = 0;
document.addEventListener('click', ({target}) => { presses += !!target.closest('button') }, true)"""


class CarelessPlayer:
    def __init__(self, phone, seed):
        self.phone, self.page, self.thumb = phone, phone.page, Thumb(phone)
        self.chance = Random(seed)
        self.moves = 0
        self.page.add_init_script(COUNT_PRESSES)

    def one_gesture(self, spot):
        aimed_at = self.page.evaluate("aimedAt.dataset.do ?? ''")
        sent, taken = len(self.thumb.sent), self.page.evaluate("presses")
        gap, way = self.chance.uniform(0.06, 0.45), self.chance.random()
        if way < 0.7:
            slip = [at + self.chance.uniform(-9, 9) for at in spot]
            self.thumb.tap(spot, slip, gap=gap)
        else:
            self.page.evaluate("aimedAt.focus()")
            is_held = way < 0.85
            self.thumb.press_enter(5 if is_held else 2, 0.17 if is_held else gap, is_held)
        commands = self.thumb.sent[sent:]
        self.moves += len(commands)
        assert self.page.evaluate("presses") - taken <= 1, (aimed_at, gap, way)
        # "All believe" answers for everybody round one phone.
        assert len(commands) <= 1 or aimed_at == "move.believe", (aimed_at, commands)
        assert aimed_at == "lift" or all(frame["type"] != "lift" for frame in commands)

    def wander(self):
        url, way = self.page.url, self.chance.randrange(3)
        if way == 0:
            self.page.reload()
        elif way == 1 and not self.phone.find("dialog").count():
            self.phone.tap("menu")
            self.page.go_back()
            self.phone.find("dialog").wait_for(state="detached")
            assert self.page.url == url
        elif not self.phone.find("dialog, .picker").count():
            self.page.go_back()
            self.phone.see(".home")
            self.page.go_forward()
        self.phone.see(".room")

    def play_round(self):
        deadline = time.monotonic() + 300
        while (spot := self.page.evaluate(NEXT_TAP)) != "over":
            assert time.monotonic() < deadline, self.phone.find("#app").inner_text()
            if spot:
                self.one_gesture(spot)
                if self.chance.random() < 0.15:
                    self.wander()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
@pytest.mark.parametrize(("number", "game"), list(enumerate(GAMES)))
def test_no_gesture_makes_two_moves_or_lifts_a_curtain(server, new_phone, number, game, motion):
    """Each game is played once against a bot and once round one phone."""
    phone = new_phone(reduced_motion=motion)
    player = CarelessPlayer(phone, f"{game} {motion}")
    ticket = post(server, "/api/rooms", game=game, options=OPTIONS)
    is_shared = (number % 2 == 0) == (motion == "reduce")
    command(server, ticket, {"type": "add_local" if is_shared else "add_bot"})
    phone.remember(ticket)
    phone.open()
    phone.tap("home.return")
    phone.start()
    player.play_round()
    assert player.moves >= 2

    player.thumb.rest()
    sent = len(player.thumb.sent)
    player.thumb.tap_twice('[data-do="start"]', 0.3)
    phone.see(".felt")
    assert [frame["type"] for frame in player.thumb.sent[sent:]] == ["start"]
