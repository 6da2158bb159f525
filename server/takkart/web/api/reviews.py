"""Reviews for the HTTP API: limited by their cost, and made between the moves of all tables."""

from collections.abc import Generator

from starlette.requests import Request

from takkart.coach.review import MAX_RATED, Review, Reviewer
from takkart.engine.records import BadRecord, Record
from takkart.live.hub import damaged_record
from takkart.web.common.services import services_of
from takkart.web.limits.budgets import Budget

REVIEWS = Budget("reviews", 150_000)
"""The cost of reviews, in replayed moves: about 300 rounds of 100 moves, or ten of the longest."""
RATING_COST = 8


def cost_of(record: Record) -> int:
    moves = len(record.moves)
    return 1 + moves + RATING_COST * min(moves // 2, MAX_RATED)


async def review_of(request: Request, record: Record, seat: int) -> Review:
    def work() -> Generator[None, None, Review]:
        reviewer = Reviewer(record, seat)
        yield from reviewer.work()
        return reviewer.review

    try:
        return await services_of(request).heavy.run(request, REVIEWS, cost_of(record), work())
    except BadRecord as error:
        raise damaged_record(error) from None
