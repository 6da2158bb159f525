"""The routes for monitors."""

from fastapi import Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from takkart import metrics
from takkart.protocol import bodies
from takkart.protocol.codec import encode
from takkart.web.openapi import api_router, documented
from takkart.web.routes import json_response
from takkart.web.services import services_of

router = api_router()


@router.get("/healthz", **documented(bodies.Health))
async def get_health(request: Request) -> Response:
    """The process is alive."""
    return json_response(request, encode(bodies.Health("ok")))


@router.get("/readyz", **documented(bodies.Health, errors=["store_unavailable"]))
async def get_readiness(request: Request) -> Response:
    """The process can save a room, and hear of other processes' saves."""
    await services_of(request).hub.store.ping()
    return await get_health(request)


@router.get("/metrics", **documented("text/plain"))
async def get_metrics() -> Response:
    """Metrics for Prometheus."""
    return Response(metrics.exposition(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
