import logging

import pytest

from tests.rooms.party import Party


@pytest.fixture(autouse=True)
def no_logged_fault(caplog):
    """Rooms log a fault and play on, which a test must not take for success."""
    yield
    assert [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


@pytest.fixture
async def party():
    party = Party()
    yield party
    for hub in party.hubs.copy():
        await party.kill(hub)
