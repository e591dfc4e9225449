"""Every relative link in the README and the docs leads to a file, and to a heading where it names one."""
from pathlib import Path

import pytest

from support.links import dead_links

TOP = Path(__file__).resolve().parents[2]
PAGES = [TOP / "README.md", *sorted((TOP / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_resolves(page):
    assert dead_links(page) == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A board's `log`\n[a](#a-boards-log) [b](page.md#code) [c](gone.md)\n```\n# code\n```\n")
    assert dead_links(page) == ["page.md#code", "gone.md"]


def test_the_readme_leads_to_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name}" not in PAGES[0].read_text()] == []
