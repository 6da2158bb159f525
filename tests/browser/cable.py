"""A phone's whole connection to the server, as a loopback relay that a test can cut."""

from tests.faults.relay import Relay


class Cable(Relay):
    """It runs on the staged server's loop. While it is out, no TCP connection gets through."""

    def __init__(self, server):
        super().__init__(server.port)
        self.server, self.is_out = server, False
        self.url = self.url.replace("redis", "http")

    def __enter__(self):
        return self.server.run(self.__aenter__())

    def __exit__(self, *_):
        self.server.run(self.__aexit__())

    def pull(self):
        self.is_out = True
        self.server.loop.call_soon_threadsafe(self.cut)

    def plug_in(self):
        self.is_out = False

    async def _relay(self, from_client, to_client):
        if self.is_out:
            to_client.transport.abort()
        else:
            await super()._relay(from_client, to_client)
