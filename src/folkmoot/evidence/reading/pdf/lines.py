"""Glyphs gathered into lines."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from folkmoot.evidence.reading.characters import display_width, is_wide, normalise
from folkmoot.evidence.reading.pdf.glyphs import Glyph

# In multiples of the font size.
_GUTTER = 0.95
_SPACED_GUTTER = 1.3
_SPACE = 0.13
_RAISED = 0.15

_TAKES_A_POWER = re.compile(r"(?:(?<![A-Za-z’'])(?:[kcm]?m|ft)|(?<![\d.,])10[⁻⁰¹²³⁴-⁹]*)$")
_SUPERSCRIPTS = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")


@dataclass(frozen=True, eq=False)
class Line:
    """A run of text on one baseline, ending at any gap that could be a gutter."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    italic: bool
    marked: bool = False
    """It opens with a raised mark, as a footnote does."""
    is_row: bool = False
    """It stands for a whole table row."""

    @property
    def wide(self) -> bool:
        """Long enough to be a line of running text."""
        return self.right - self.left >= 10 * self.size and display_width(self.text) >= 20

    @property
    def top(self) -> float:
        return self.baseline - 0.75 * self.size

    @property
    def bottom(self) -> float:
        return self.baseline + 0.1 * self.size


def gather_lines(glyphs: list[Glyph], page: int) -> list[Line]:
    runs = [glyphs[:1]] if glyphs else []
    for before, glyph in pairwise(glyphs):
        size = max(before.style.size, glyph.style.size)
        is_drop_cap = len(runs[-1]) == 1 and before.style.size > 2 * glyph.style.size
        if is_drop_cap and abs(glyph.left - before.right) < glyph.style.size:
            runs[-1] = [glyph._replace(text=before.text, left=before.left, right=glyph.left)]
        elif (
            abs(glyph.baseline - before.baseline) > 0.6 * size
            or glyph.left - before.right > (_SPACED_GUTTER if glyph.spaced else _GUTTER) * size
            or glyph.left < before.left - size
        ):
            runs.append([])
        runs[-1].append(glyph)
    return [line for run in runs if (line := _line(run, page)).text]


def merge(parts: list[Line], text: str) -> Line:
    """One line in the place of several."""
    return replace(
        max(parts, key=lambda part: len(part.text)),
        text=text,
        left=min(part.left for part in parts),
        right=max(part.right for part in parts),
        baseline=min(part.baseline for part in parts),
        bold=all(part.bold for part in parts),
        marked=parts[0].marked,
    )


def by_baseline(lines: list[Line]) -> list[list[Line]]:
    """Lines that share a baseline, from the top down and from left to right."""
    levels: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if levels and line.baseline - levels[-1][0].baseline < 0.45 * line.size:
            levels[-1].append(line)
        else:
            levels.append([line])
    return [sorted(level, key=lambda line: line.left) for level in levels]


def _line(run: list[Glyph], page: int) -> Line:
    sizes = Counter(glyph.style.size for glyph in run)
    # The largest size in real use: small capitals and marks are smaller, a stray symbol larger.
    size = max(sizes, key=lambda size: (sizes[size] >= min(3, len(run) / 3), size))
    baseline = next(glyph.baseline for glyph in run if glyph.style.size == size)
    raised = [
        glyph.baseline < baseline - _RAISED * size and glyph.style.size < 0.9 * size
        for glyph in run
    ]
    letters = [glyph.style for glyph in run if glyph.text.isalpha()] or [run[0].style]
    return Line(
        text=normalise(_text(run, raised, size)),
        page=page,
        left=run[0].left,
        right=run[-1].right,
        baseline=baseline,
        size=size,
        bold=all(style.bold for style in letters),
        italic=all(style.italic for style in letters),
        marked=raised[0],
    )


def _text(run: list[Glyph], raised: list[bool], size: float) -> str:
    """Footnote marks are dropped from the prose, where they would corrupt words and numbers."""
    opening = raised.index(False)
    text = ""
    for index, glyph in enumerate(run):
        before = run[max(index - 1, 0)]
        if index > opening and raised[index] and not glyph.text.isalpha():
            if _TAKES_A_POWER.search(text[-8:]):
                text += glyph.text.translate(_SUPERSCRIPTS)
            continue
        apart = glyph.left - before.right > _SPACE * size and not (
            is_wide(before.text) or is_wide(glyph.text)
        )
        if glyph.spaced or apart or index == opening:
            text += " "
        text += glyph.text
    return text
