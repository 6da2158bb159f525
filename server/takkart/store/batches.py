"""Group commit: whatever is asked while one batch is under way goes together in the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

from takkart.store.base import ANSWER_SECONDS, StoreError

Job = TypeVar("Job")


class Batches(Generic[Job]):
    """Runs jobs in the order given, one batch at a time, and answers every one in time.

    `run` returns one result for each job. An exception among them fails that job alone, and an
    exception that `run` raises fails them all. Batches start at least `spacing` seconds apart.
    """

    def __init__(
        self, name: str, run: Callable[[list[Job]], Awaitable[Sequence[Any]]], spacing: float = 0
    ) -> None:
        self._name = name
        self._spacing = spacing
        self._run = run
        self._loop = asyncio.get_running_loop()
        self._jobs: list[Job] = []
        self._answers: list[asyncio.Future[Any]] = []
        self._has_jobs = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._closed = False

    def submit(self, job: Job) -> asyncio.Future[Any]:
        if self._closed:
            raise StoreError(f"{self._name} is closed")
        answer = self._loop.create_future()
        self._jobs.append(job)
        self._answers.append(answer)
        self._has_jobs.set()
        if self._task is None:
            self._task = self._loop.create_task(self._work())
        return answer

    async def close(self) -> None:
        self._closed = True
        if self._task is not None:
            self._task.cancel()
            await asyncio.wait([self._task])
        self._fail("is closed")

    async def _work(self) -> None:
        while self._jobs:
            try:
                async with asyncio.timeout(None) as timer:
                    await self._run_batches(timer)
            except TimeoutError:
                if len(self._answers) > len(self._jobs):  # Otherwise it was only idle.
                    self._fail("did not answer in time")
            except Exception as error:
                self._fail(f"failed: {error}")
        self._task = None

    async def _run_batches(self, timer: asyncio.Timeout) -> None:
        """One task and one timer serve many batches. A pair for each save is expensive."""
        renew_at = 0.0
        while True:
            self._has_jobs.clear()
            if (now := self._loop.time()) >= renew_at:
                renew_at = now + ANSWER_SECONDS / 10
                timer.reschedule(now + ANSWER_SECONDS)
            jobs, self._jobs = self._jobs, []
            self._answer(await self._run(jobs))
            if (early := now + self._spacing - self._loop.time()) > 0:
                await asyncio.sleep(early)
            await self._has_jobs.wait()

    def _answer(self, results: Sequence[Any]) -> None:
        for answer, result in zip(self._answers, results, strict=False):
            if answer.done():
                continue
            if isinstance(result, Exception):
                answer.set_exception(result)
            else:
                answer.set_result(result)
        del self._answers[: len(results)]

    def _fail(self, why: str) -> None:
        """Fail the jobs that wait as well, or each would wait for a time-out of its own."""
        self._jobs.clear()
        self._answer([StoreError(f"{self._name} {why}") for _ in self._answers])
