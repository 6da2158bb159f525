"""A real `redis-server`."""

import socket

from tests.support.process import LOOPBACK, Listening


class RedisServer(Listening):
    """`RedisServer("--appendonly", "yes")`. It saves nothing unless the arguments say so."""

    def __init__(self, *arguments: str, port: int | None = None) -> None:
        super().__init__(port)
        self.arguments = arguments
        self.url = f"redis://{LOOPBACK}:{self.port}"

    def command(self) -> list[str]:
        place = ["--bind", LOOPBACK, "--port", str(self.port), "--dir", str(self.dir)]
        return ["redis-server", *place, "--save", "", *self.arguments]

    def ready(self) -> bool:
        # It listens before it has read its data. Any other answer, NOAUTH too, means that it is up.
        try:
            with socket.create_connection((LOOPBACK, self.port), timeout=5) as probe:
                probe.sendall(b"PING\r\n")
                answer = probe.recv(64)
        except OSError:
            return False
        return bool(answer) and not answer.startswith(b"-LOADING")
