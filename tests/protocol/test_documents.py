"""The generated files and docs/protocol.md say what the types say."""

import re
from typing import get_args

import msgspec
import pytest

from scripts.generate_protocol import ROOT, generated_files, stale_files
from takkart.engine.views import SeatView, TableView
from takkart.protocol.commands import AnyCommand
from takkart.protocol.errors import CODES
from takkart.protocol.events import AnyEvent
from takkart.protocol.frames import MeView, PlayerView, RoomView
from takkart.settings import Settings
from takkart.web.app import create_app
from tests.support.needs import need

DOC = (ROOT / "docs/protocol.md").read_text("utf-8")


def test_the_generated_files_are_up_to_date():
    need("node")
    need("node_modules/json-schema-to-typescript")
    files = generated_files()
    assert stale_files(ROOT, files) == [], "run scripts/generate"
    assert stale_files(ROOT, {name: text + " " for name, text in files.items()}) == list(files)


def table(first_heading):
    """The rows of the table in the doc whose first column has this heading."""
    text = DOC.partition(f"\n| {first_heading} |")[2].partition("\n\n")[0]
    rows = [line.strip("|").split("|") for line in text.splitlines()[2:]]
    assert rows
    return rows


def quoted(cell):
    return re.findall(r"`([^`]+)`", cell)


def fields_of(struct, without=()):
    """With a question mark on those that may be left out."""
    fields = msgspec.structs.fields(struct)
    return {f.name + "?" * (not f.required) for f in fields if f.name not in without}


@pytest.mark.parametrize(
    ("heading", "union", "common"),
    [("Command", AnyCommand, ["id"]), ("`type`", AnyEvent, ["only"])],
)
def test_the_doc_has_each_command_and_event_with_its_fields(heading, union, common):
    documented = [(name, set(quoted(row[1]))) for row in table(heading) for name in quoted(row[0])]
    real = {kind.__struct_config__.tag: fields_of(kind, common) for kind in get_args(union)}
    assert dict(documented) == real and len(documented) == len(real)


@pytest.mark.parametrize(
    ("heading", "struct"),
    [
        ("`room`", RoomView),
        ("A player", PlayerView),
        ("`table`", TableView),
        ("A seat", SeatView),
        ("`me`", MeView),
    ],
)
def test_the_doc_has_each_field_of_the_state(heading, struct):
    assert {name for row in table(heading) for name in quoted(row[0])} == fields_of(struct)


def test_the_doc_has_each_error_code():
    assert sorted(code for row in table("About") for code in quoted(row[1])) == sorted(CODES)


def test_the_doc_has_each_route():
    app = create_app(Settings.model_construct())
    paths = app.openapi()["paths"]
    real = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    documented = {text for row in table("Route") for text in quoted(row[0]) if text[0] != "{"}
    outside_the_api = {"GET /", "GET /r/{code}", "GET /openapi.json"}
    assert documented == real | outside_the_api
