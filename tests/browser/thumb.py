"""Raw touches and key presses, which wait for nothing and are not tried again.

Each carries its own time, so the gap between two is exact however busy the machine is.
"""

import time

NOTE_COMMANDS = """window.sent = new Map();
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  const frame = JSON.parse(text);
  if (frame.id) sent.set(frame.id, frame);
  return send.call(this, text);
};"""

ENTER = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13}


class Thumb:
    """Make it before the phone opens its page."""

    def __init__(self, phone):
        self.phone, self.page = phone, phone.page
        self.page.add_init_script(NOTE_COMMANDS)
        self.devtools = phone.devtools()

    @property
    def sent(self):
        """The commands since the page was loaded, each once."""
        return self.page.evaluate("[...sent.values()]")

    @property
    def moves(self):
        return [frame["move"] for frame in self.sent if frame["type"] == "move"]

    def spot(self, selector):
        self.phone.see(selector)
        box = self.phone.find(selector).first.bounding_box()
        return box["x"] + min(22, box["width"] / 2), box["y"] + box["height"] / 2

    def _touch(self, kind, at, *spot):
        points = [{"x": spot[0], "y": spot[1]}] if spot else []
        event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": at}
        self.devtools.send("Input.dispatchTouchEvent", event)

    def _wait_until(self, at):
        self.page.wait_for_timeout(max(0, at - time.time()) * 1000)

    def tap(self, *spots, gap=0.12):
        """Taps each spot, `gap` seconds after the last."""
        start = time.time()
        for index, spot in enumerate(spots):
            at = start + index * gap
            self._wait_until(at)
            self._touch("Start", at - 0.03, *spot)
            self._touch("End", at)
        self._settle()

    def tap_twice(self, selector, gap):
        spot = self.spot(selector)
        self.tap(spot, spot, gap=gap)

    def drag(self, start, end):
        self._touch("Start", time.time(), *start)
        for part in range(1, 6):
            spot = [a + (b - a) * part / 5 for a, b in zip(start, end, strict=True)]
            self._touch("Move", time.time(), *spot)
        self._touch("End", time.time())
        self._settle()

    def press_enter(self, times, gap, held=False):
        start = time.time()
        for index in range(times):
            key = ENTER | {"timestamp": start + index * gap}
            self._wait_until(key["timestamp"])
            down = {"type": "keyDown", "text": "\r", "autoRepeat": held and index > 0}
            self.devtools.send("Input.dispatchKeyEvent", key | down)
            if not held or index == times - 1:
                self.devtools.send("Input.dispatchKeyEvent", key | {"type": "keyUp"})
        self._settle()

    def rest(self):
        """Lets the last gesture end and the hand close up, so that the next tap is taken."""
        for ms in (600, 350):
            self.page.evaluate("ms => new Promise((done) => setTimeout(done, ms))", ms)

    def _settle(self):
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
