"""Running heads and feet, page numbers and line numbers."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from folkmoot.evidence.reading.pdf.lines import Line, by_baseline
from folkmoot.evidence.reading.sentences import is_finished

_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:(?:Page )?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?|[ivx]{1,5}"
    r"|第 ?\d+ ?[页頁](?:[ ，,/]*共 ?\d+ ?[页頁])?)[-–— ]*",
    re.IGNORECASE,
)
_MARGIN = 0.2
"""The share of a page's height, at each end, in which furniture can stand."""


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    top: float
    bottom: float
    has_picture: bool


def without_furniture(pages: list[Page], body_size: float) -> list[list[Line]]:
    edges = [_edges(page, body_size) for page in pages]
    seen: dict[tuple[str, int], set[int]] = defaultdict(set)
    for line in (line for levels in edges for level in levels for line in level):
        for drift in (-1, 0, 1):
            seen[_pattern(line), round(line.baseline / 3) + drift].add(line.page)
    enough = 2 if len(pages) < 6 else 3

    def is_furniture(line: Line) -> bool:
        return len(seen[_pattern(line), round(line.baseline / 3)]) >= enough

    kept = []
    for page, levels in zip(pages, edges, strict=True):
        dropped = _line_numbers(page.lines)
        for level in levels:
            if any(map(is_furniture, level)) or _holds_page_number(level):
                dropped.update(level)
        kept.append([line for line in page.lines if line not in dropped])
    return kept


def _holds_page_number(level: list[Line]) -> bool:
    """A bare number beside other text could be a table cell; "2/7" or "Page 2" could not."""
    return any(
        _PAGE_NUMBER.fullmatch(line.text) and (len(level) == 1 or not line.text.isalnum())
        for line in level
    )


def _pattern(line: Line) -> str:
    """Page numbers vary in a running head; sentences that differ in a number are content."""
    return line.text if is_finished(line.text) else re.sub(r"\d+", "0", line.text)


def _edges(page: Page, body_size: float) -> list[list[Line]]:
    """Up to three levels at each end of the page that white space sets off from the rest."""
    levels = by_baseline(page.lines)
    margin = _MARGIN * (page.bottom - page.top)
    found: list[list[Line]] = []
    for inward, edge in ((levels, page.top), (levels[::-1], page.bottom)):
        for depth, level in enumerate(inward[:3], 1):
            line = level[0]
            if abs(line.baseline - edge) > margin or line.size > 1.3 * body_size:
                break
            if depth == len(inward) and not page.has_picture and is_finished(line.text):
                break
            if depth == len(inward) or abs(inward[depth][0].baseline - line.baseline) > 1.6 * min(
                body_size, line.size
            ):
                found.extend(inward[:depth])
                break
    return found


def _line_numbers(lines: list[Line]) -> set[Line]:
    """Bills and court papers count their lines down the margin; a table has more columns."""
    levels = by_baseline(lines)
    numbers = [
        level[0] for level in levels if len(level) <= 2 and re.fullmatch(r"\d{1,3}", level[0].text)
    ]
    counting = sum(int(b.text) == int(a.text) + 1 for a, b in pairwise(numbers))
    return set(numbers) if counting >= max(10, 0.7 * len(levels)) else set()
