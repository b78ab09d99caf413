"""The fidelity pages are all listed, and grade their rules with the same words."""

import re
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "docs" / "fidelity"
INDEX = (FOLDER / "README.md").read_text(encoding="utf-8")
PAGES = sorted(set(FOLDER.glob("*.md")) - {FOLDER / "README.md"})


def column(text, heading):
    """The cells under that heading, in each table that has it."""
    for table in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
        headings, _, *rows = ([cell.strip() for cell in row.split("|")] for row in table.splitlines())
        if heading in headings:
            yield from (row[headings.index(heading)] for row in rows)


def test_the_first_page_lists_the_others():
    assert sorted(re.findall(r"\((.+)\)", "\n".join(column(INDEX, "Page")))) == [page.name for page in PAGES]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_rule_has_a_grade_that_the_first_page_explains(page):
    grades = tuple(column(INDEX, "Grade"))
    cells = list(column(page.read_text(encoding="utf-8"), "How sure"))
    assert cells
    assert [cell for cell in cells if not cell.startswith(grades)] == []
