"""Reading docstrings and the page's words, and writing Markdown."""

import ast
import inspect
import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from types import ModuleType

from takkart.web.common import assets

Blocks = Iterator[str]
"""Headings, paragraphs and tables."""


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Nothing, if there are no rows."""
    lines = [_row(row) for row in rows]
    return "\n".join([_row(heads), "|---" * len(heads) + "|", *lines]) if lines else ""


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |"


def code(*values: object) -> str:
    return ", ".join(f"`{v if isinstance(v, str) else json.dumps(v)}`" for v in values)


@cache
def docstrings(owner: ModuleType | type) -> dict[str, str]:
    """Those under the constants of a module or the fields of a class, which Python drops."""
    body = ast.parse(inspect.getsource(owner)).body
    found = {}
    for pair in pairwise(body[0].body if isinstance(body[0], ast.ClassDef) else body):
        match pair:
            case (
                ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)),
                ast.Expr(ast.Constant(str(doc))),
            ):
                found[name] = doc.strip()
    return found


def english(key: str) -> str:
    """What the page says. Of a text with plural forms, the usual one."""
    text = _words()[key]
    return text if isinstance(text, str) else text["other"]


@cache
def _words() -> dict[str, str | dict[str, str]]:
    return dict(json.loads((assets.folder() / "locales/en.json").read_bytes()))
