"""A page's socket, which a test can read, rewrite and cut."""

import json

from tests.browser.phone import PATIENCE_SECONDS
from tests.support.process import wait_until


class Wire:
    """Stands between a page and its server, and can swallow what either of them sends."""

    def __init__(self, phone):
        self.page = phone.page
        self.sockets = []
        self.sent = []
        self.to_server = self.to_page = True
        self.rewrite = lambda frame: frame
        phone.page.route_web_socket("**/ws/*", self._connect)

    def _connect(self, socket):
        server = socket.connect_to_server()
        self.sockets.append(socket)

        def from_page(text):
            self.sent.append(json.loads(text))
            if self.to_server:
                server.send(text)

        def from_server(text):
            if self.to_page:
                socket.send(json.dumps(self.rewrite(json.loads(text))))

        socket.on_message(from_page)
        server.on_message(from_server)

    def until(self, condition):
        # Playwright runs the handlers above only while it is being called.
        wait_until(lambda: self.page.evaluate("1") and condition(), "the wire", PATIENCE_SECONDS)

    def of_type(self, kind):
        return [frame for frame in self.sent if frame["type"] == kind]

    def refuse(self, code, kind="move"):
        """Answers the latest command of a kind with this error."""
        self.until(lambda: self.of_type(kind))
        refusal = {"type": "error", "id": self.of_type(kind)[-1]["id"], "code": code}
        self.sockets[-1].send(json.dumps(refusal))
