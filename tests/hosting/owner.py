"""The owner's commands, run in this process on the store of a staged server."""

import asyncio
import json

from typer.testing import CliRunner

from takkart.cli import app


class Owner:
    def __init__(self, data_dir, redis_url=None):
        self.env = {"TAKKART_DATA_DIR": str(data_dir), "TAKKART_REDIS_URL": redis_url}

    @classmethod
    def of(cls, server):
        return cls(server.settings.data_dir, server.settings.redis_url)

    async def run(self, *arguments, input=None):
        arguments = list(map(str, arguments))
        options = {"env": self.env, "input": input, "catch_exceptions": False}
        return await asyncio.to_thread(CliRunner().invoke, app, arguments, **options)

    async def do(self, *arguments, input=None):
        """Run a command that has to succeed, and give what it printed."""
        result = await self.run(*arguments, input=input)
        assert result.exit_code == 0, result.output
        return result.stdout

    async def rooms(self):
        return {row["code"]: row for row in json.loads(await self.do("rooms", "--json"))}
