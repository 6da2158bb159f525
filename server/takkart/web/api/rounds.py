"""The routes of a finished round."""

from fastapi import Request, Response

from takkart.coach.review import Review
from takkart.engine.records import Record
from takkart.protocol import bodies
from takkart.protocol.codec import encode
from takkart.web.api.reviews import review_of
from takkart.web.api.steps import steps_of
from takkart.web.common.bodies import ROOM_ERRORS, json_response
from takkart.web.common.openapi import api_router, documented
from takkart.web.common.services import bearer_of, room_code, services_of

ROUND_ERRORS = (*ROOM_ERRORS, "bad_request", "bad_token", "not_seated", "round_not_found")

router = api_router()


async def finished_round(request: Request, code: str, number: int) -> Record:
    services = services_of(request)
    async with services.token_or_guess(request.scope):
        return await services.hub.record(room_code(code), bearer_of(request), number)


@router.get(
    "/api/rooms/{code}/rounds/{n}", **documented(Record, errors=ROUND_ERRORS, needs_token=True)
)
async def get_round_record(request: Request, code: str, n: int) -> Response:
    """The record of a finished round. Rounds count from 1, and a room keeps its last 20."""
    return json_response(request, encode(await finished_round(request, code, n)))


@router.get(
    "/api/rooms/{code}/rounds/{n}/steps",
    **documented(bodies.RoundSteps, errors=ROUND_ERRORS, needs_token=True),
)
async def get_round_steps(request: Request, code: str, n: int) -> Response:
    """A finished round, move by move, with all hands open."""
    record = await finished_round(request, code, n)
    return await steps_of(request, record)


@router.get(
    "/api/rooms/{code}/rounds/{n}/review",
    **documented(Review, errors=ROUND_ERRORS, needs_token=True),
)
async def get_round_review(request: Request, code: str, n: int, seat: int) -> Response:
    """A seat's chance of winning move by move, and its worst decisions. Seats count from 0.

    A seat that is missing or out of range is `bad_request`, a round in play `round_not_found`, and
    a damaged record `room_unreadable`.
    """
    record = await finished_round(request, code, n)
    return json_response(request, encode(await review_of(request, record, seat)))
