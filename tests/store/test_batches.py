import asyncio

import pytest

from takkart.store import batches
from takkart.store.base import StoreError
from tests.store.waiting import eventually


class Backend:
    """Echoes each batch once the test lets it."""

    def __init__(self) -> None:
        self.seen = []
        self.open = asyncio.Event()
        self.batches = batches.Batches("The backend", self._run)

    async def _run(self, jobs):
        self.seen.append(jobs)
        await self.open.wait()
        return jobs

    async def one_running_and_two_waiting(self, *jobs):
        first = self.batches.submit(jobs[0])
        await asyncio.sleep(0)
        return asyncio.gather(first, *map(self.batches.submit, jobs[1:]), return_exceptions=True)


@pytest.fixture
async def backend():
    backend = Backend()
    yield backend
    await backend.batches.close()


async def test_jobs_that_come_during_a_batch_make_the_next_one(backend):
    error = ValueError()
    answers = await backend.one_running_and_two_waiting(1, error, 3)
    backend.open.set()
    assert await answers == [1, error, 3]
    assert backend.seen == [[1], [error, 3]]


async def test_a_time_out_fails_those_that_wait_without_running_them(backend, monkeypatch):
    monkeypatch.setattr(batches, "ANSWER_SECONDS", 0.05)
    answers = await (await backend.one_running_and_two_waiting(1, 2, 3))
    assert [str(answer) for answer in answers] == ["The backend did not answer in time"] * 3
    assert backend.seen == [[1]]


async def test_idle_time_ends_the_task_and_fails_no_job(backend, monkeypatch):
    monkeypatch.setattr(batches, "ANSWER_SECONDS", 0.002)
    before = asyncio.all_tasks()
    backend.open.set()
    for n in range(100):  # Some of these come at the very moment that the timer fires.
        assert await backend.batches.submit(n) == n
        await asyncio.sleep(0.002)
    await eventually(lambda: asyncio.all_tasks() == before)


async def test_closing_answers_everyone(backend):
    answers = await backend.one_running_and_two_waiting(1, 2, 3)
    await backend.batches.close()
    assert [type(answer) for answer in await answers] == [StoreError] * 3
