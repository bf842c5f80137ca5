"""Every relative link in the Markdown files leads to a file, and to a heading if it names one."""

from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

PROJECT = Path(__file__).parents[1]
PAGES = sorted(
    [*PROJECT.glob("*.md"), *PROJECT.glob("docs/**/*.md"), *PROJECT.glob("models/**/*.md")]
)


@cache
def rendered(page):
    markdown = MarkdownIt().enable("table").use(anchors_plugin, max_level=6)
    return BeautifulSoup(markdown.render(page.read_text("utf-8")), "html.parser")


def broken_links(page):
    broken = []
    for tag in rendered(page).select("a[href], img"):
        link = unquote(tag.get("href") or tag["src"])
        address = urlsplit(link)
        if address.scheme:
            continue
        target = (page.parent / address.path).resolve() if address.path else page
        if not target.exists() or (
            address.fragment and not rendered(target).find(id=address.fragment)
        ):
            broken.append(link)
    return broken


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(PROJECT).as_posix())
def test_every_link_leads_somewhere(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# L'été\n\n[a](#lété) [b](#winter) [c](page.md) ![d](gone.png)", "utf-8")
    assert broken_links(page) == ["#winter", "gone.png"]
