"""The generated files say what the code says."""

import re

from scripts.generate_protocol import ROOT, generated_files, stale_files
from takkart.engine.state import Decision
from takkart.protocol.schema import socket_schema
from tests.support.needs import need


def test_the_generated_files_are_up_to_date():
    need("node")
    need("node_modules/json-schema-to-typescript")
    files = generated_files()
    assert stale_files(ROOT, files) == [], "run scripts/generate"
    assert stale_files(ROOT, {name: text + " " for name, text in files.items()}) == list(files)


def test_the_docstring_of_ask_names_every_decision():
    text = socket_schema()["$defs"]["TableView"]["properties"]["ask"]["description"]
    assert set(re.findall(r"`(\w+)`", text)) == {kind.name for kind in Decision.__subclasses__()}
