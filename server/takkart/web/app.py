"""The application: the store, the hub, the routes, the socket and the page."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from random import Random, SystemRandom

from fastapi import FastAPI

from takkart.live.hub import Hub
from takkart.live.timer import WallClock
from takkart.rooms.change import ProcessContext
from takkart.settings import Settings
from takkart.store import open_store
from takkart.web import openapi, pages, problems, routes
from takkart.web.limits import Limits
from takkart.web.services import Services
from takkart.web.socket import room_socket


def create_app(
    settings: Settings | None = None, clock: WallClock | None = None, rng: Random | None = None
) -> FastAPI:
    """Serve it with `transport.UVICORN_OPTIONS`: the socket needs that connection class."""
    chosen = settings or Settings()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        store = await open_store(chosen.redis_url, chosen.data_dir)
        limits = Limits(store, chosen.rate_limits)
        process = secrets.token_hex(6)
        context = ProcessContext(
            process, rng or SystemRandom(), chosen.bot_pace, chosen.rate_limits
        )
        app.state.services = Services(chosen, Hub(store, context, clock or WallClock()), limits)
        try:
            yield
        finally:
            await limits.close()
            await store.close()

    # The interactive docs are off because they load their scripts from another host.
    app = FastAPI(
        title="Takkart",
        version=version("takkart"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    problems.install(app)
    openapi.install(app)
    app.include_router(routes.router)
    app.router.add_websocket_route("/ws/{code}", room_socket)
    pages.install(app, chosen, routes.catalog_json())
    return app
