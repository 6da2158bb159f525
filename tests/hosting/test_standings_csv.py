"""A name stays text in a spreadsheet, also where it looks like a date or a time."""

import pytest

from takkart.protocol.standings import MemberRecord, TableStandings
from takkart.web.standings_csv import standings_csv


def cell(name):
    standings = TableStandings([MemberRecord("p1", name, "fox", True, 2, 1, {})], [], [], 2, 1, [])
    return standings_csv(standings, {}).decode().splitlines()[1].removesuffix(",2,1").strip('"')


@pytest.mark.parametrize(
    "name", ["May 2", "Mar-1", "Dec 25, 2020", "Eylül 2", "Julio 3", "5 PM", "1e5", "۱۲۳", "True"]
)
def test_a_name_that_looks_like_a_value_gets_an_apostrophe(name):
    assert cell(name) == f"'{name}"


@pytest.mark.parametrize("name", ["May", "Maya 2", "Ann 2", "R2", "سارا ۲", "Trudy", "🦊"])
def test_any_other_name_is_left_as_it_is(name):
    assert cell(name) == name
