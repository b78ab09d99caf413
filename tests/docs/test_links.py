"""Every relative link, image and anchor in the README and docs leads somewhere."""

import re
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them: a repeated heading gains -1, -2 and so on."""
    found = set()
    for opening, heading in pairwise(tokens(page)):
        if opening.type == "heading_open":
            text = "".join(part.content for part in heading.children)
            anchor = first = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            repeats = 0
            while anchor in found:
                repeats += 1
                anchor = f"{first}-{repeats}"
            found.add(anchor)
    return found


def links(page):
    """Each relative link, with the file and anchor that it names."""
    for part in (part for block in tokens(page) for part in block.children or ()):
        link = part.attrGet("href") or part.attrGet("src")
        if link and not (url := urlsplit(link)).scheme:
            yield (
                link,
                (page.parent / unquote(url.path)).resolve() if url.path else page,
                unquote(url.fragment),
            )


def broken_links(page):
    return [
        link
        for link, target, anchor in links(page)
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_the_links_resolve(page):
    assert broken_links(page) == []


def test_a_missing_file_or_anchor_is_found(tmp_path):
    (tmp_path / "other.md").write_text("# Jotunn's `Gate`\n# Twice\n# Twice\n```sh\n# code\n```\n", "utf-8")
    good = ["other.md#jotunns-gate", "other.md#twice-1", "#here", "https://example.com/gone.md"]
    bad = ["gone.md", "other.md#code", "other.md#twice-2", "#twice"]
    page = tmp_path / "page.md"
    page.write_text("# Here\n" + " ".join(f"[x]({link})" for link in good + bad) + " ![x](x.png)", "utf-8")
    assert broken_links(page) == [*bad, "x.png"]


def test_every_page_can_be_reached_from_the_readme():
    reached = [ROOT / "README.md"]
    for page in reached:
        reached += {target for _, target, _ in links(page) if target in PAGES} - set(reached)
    assert [page.name for page in PAGES if page not in reached] == []
