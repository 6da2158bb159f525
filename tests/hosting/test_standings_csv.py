"""The standings open in columns in each language, and a name stays text."""

import csv

import pytest

from takkart.protocol.standings import MemberRecord, TableStandings
from takkart.web.api.standings_csv import standings_csv
from tests.support.client import Client, request
from tests.support.staged import Staged


def lines(name, language=""):
    record = MemberRecord("p1", name, "fox", True, 1200, 1, {})
    standings = TableStandings([record], [], [], 1200, 1, [])
    return standings_csv(standings, {}, language).decode("utf-8-sig").splitlines()


def cell(name):
    return list(csv.reader(lines(name)))[1][0]


@pytest.mark.parametrize(
    ("languages", "separator"),
    [("de es tr de-CH DE_at es-AR fr pt-BR", ";"), ("en fa ar en-GB es-MX es-419 fil ? ", ",")],
)
def test_the_separator_is_that_of_the_language(languages, separator):
    for language in languages.split(" "):
        rows = list(csv.reader(lines('Ann, "A"; B', language), delimiter=separator))
        assert rows == [["name", "played", "won"], ['Ann, "A"; B', "1200", "1"]], language


@pytest.mark.parametrize(("language", "own", "other"), [("en", ",", ";"), ("de", ";", ",")])
@pytest.mark.parametrize(
    "name", ["=1+1", "x;=1+1;", "x,=1+1,", "x; +1,-1;@A1", 'x";"=1+1', 'x,"=1+1"', "x;＝1,＝1"]
)
def test_no_cell_is_a_formula_under_either_separator(name, language, own, other):
    row = lines(name, language)[1]
    [(text, *numbers)] = csv.reader([row], delimiter=own)
    assert (text.replace("'", ""), numbers) == (name, ["1200", "1"])
    # With the wrong separator the quotes do not end a cell, so a spreadsheet ignores them.
    for start in (text, *row.split(other)):
        assert not start.lstrip(' "').startswith(tuple("=+-@＝"))


@pytest.mark.parametrize("name", ["007", "1,5", "1.5", "1/2", "5 PM", "1e5", "۱۲۳", "True"])
def test_a_name_that_looks_like_a_value_gets_an_apostrophe(name):
    assert cell(name) == f"'{name}"


@pytest.mark.parametrize("name", ["May", "May 2", "Ann-Lee", "R2", "سارا ۲", "Trudy", "🦊"])
def test_any_other_name_is_left_as_it_is(name):
    assert cell(name) == name


async def test_the_route_takes_the_language_and_names_no_code():
    with Staged() as server:
        ann = await Client.create(server.url, name="Ann")
        await ann.do("keep", title="Fridays")
        route = f"{server.url}/api/rooms/{ann.code}/standings.csv"
        for query, titles in [("", "name,played,won"), ("?lang=tr", "name;played;won")]:
            answer = await request("GET", route + query, headers={"takkart-token": ann.token})
            assert answer.content.decode("utf-8-sig").splitlines()[0] == titles
            assert answer.headers["content-disposition"] == 'attachment; filename="standings.csv"'
