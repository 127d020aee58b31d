"""The manual's pages, as the blocks of code, the links and the headings in them."""

import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@dataclass(frozen=True)
class Block:
    line: int
    language: str
    code: str
    excuse: str | None
    """From `<!-- not run: REASON -->` just above it."""
    file: str | None
    """From a line such as "`custom/envs/lake.py`:" just above it."""
    prints: str | None
    """From a `text` block just below it."""


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def _tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def blocks_of(page):
    tokens = [token for token in _tokens(page) if token.content]
    for at, token in enumerate(tokens):
        if token.type == "fence":
            above, below = tokens[at - 1].content, tokens[at + 1 : at + 2]
            excuse = re.fullmatch(r"<!-- not run: (.+) -->\s*", above)
            file = re.fullmatch(r"`([\w/.]+)`:", above)
            prints = below[0].content if below and below[0].info == "text" else None
            line = token.map[0] + 1
            yield Block(
                line, token.info, token.content, excuse and excuse[1], file and file[1], prints
            )


def links_of(page):
    return [
        target
        for token in _tokens(page)
        for child in token.children or ()
        if (target := child.attrs.get("href") or child.attrs.get("src"))
    ]


def anchors_of(page):
    """As GitHub makes them."""
    tokens, anchors = _tokens(page), set()
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            words = "".join(child.content for child in tokens[at + 1].children)
            anchor = plain = re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-")
            repeats = 0
            while anchor in anchors:
                repeats += 1
                anchor = f"{plain}-{repeats}"
            anchors.add(anchor)
    return anchors
