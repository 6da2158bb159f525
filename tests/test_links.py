"""Every relative link in the manuals leads to a file, and to a heading in it."""

import re
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.support.needs import ROOT

PAGES = sorted(page for where in ("*.md", "docs/*/*.md", "bench/*.md") for page in ROOT.glob(where))


def tokens_of(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def links_in(page):
    for block in tokens_of(page):
        for token in block.children or [block]:
            if token.type in ("link_open", "image"):
                yield token.attrGet("href") or token.attrGet("src")
            elif token.type.startswith("html_"):
                yield from re.findall(r'(?:href|src)="([^"]*)"', token.content)


def anchors_in(page):
    """As GitHub makes them."""
    return {
        re.sub(r"[^\w -]", "", title.content.lower()).replace(" ", "-")
        for token, title in pairwise(tokens_of(page))
        if token.type == "heading_open"
    }


def broken_links(page):
    links = {link: urlsplit(unquote(link)) for link in set(links_in(page))}
    anchors = {}
    for text, link in sorted(links.items()):
        if link.scheme:
            continue
        target = page.parent / link.path if link.path else page
        if link.fragment and target.is_file() and target not in anchors:
            anchors[target] = anchors_in(target)
        if not target.exists() or (link.fragment and link.fragment not in anchors.get(target, ())):
            yield text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_picture_or_heading_is_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text(
        "# Liar's `game`\n\n[a](#liars-game) [b](a.md#gone) [c](https://example.org/x)\n\n"
        '| x |\n|---|\n| [d](b.md) |\n\n<img src="c.png"> ![e](d.png) `[f](code.md)`\n'
    )
    assert list(broken_links(page)) == ["a.md#gone", "b.md", "c.png", "d.png"]
