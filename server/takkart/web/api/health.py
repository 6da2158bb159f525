"""The routes for monitors."""

import hmac

from fastapi import Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from takkart import metrics
from takkart.protocol import bodies
from takkart.protocol.codec import encode
from takkart.refusal import Refusal
from takkart.web.common.bodies import json_response
from takkart.web.common.openapi import api_router, documented
from takkart.web.common.services import bearer_of, services_of
from takkart.web.limits.proxies import is_from_this_machine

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


@router.get("/metrics", **documented("text/plain", errors=["not_found"]))
async def get_metrics(request: Request) -> Response:
    """Metrics for Prometheus.

    It answers a request from loopback that has no forwarded header, or one that has
    `TAKKART_METRICS_TOKEN` as its bearer token.
    """
    token = services_of(request).settings.metrics_token
    has_token = token and hmac.compare_digest(bearer_of(request).encode(), token.encode())
    peer = request.client.host if request.client else ""
    if not (has_token or is_from_this_machine(peer, request.headers.raw)):
        raise Refusal("not_found")
    return Response(metrics.exposition(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
