"""Plain text: hard-wrapped paragraphs are rejoined, and other lines stay apart."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from folkmoot.evidence.reading.blocks import Block
from folkmoot.evidence.reading.characters import display_width, is_wide, join_lines, normalise
from folkmoot.evidence.reading.sentences import is_dangling, is_finished, split_sentences

LIST_ITEM = re.compile(
    r"[•◦▪■●‣·*–-] |[•◦▪■●‣]|\d{1,2}[.)] |\((?:\d{1,2}|[a-z]|[ivx]{1,4})\) "
    r"|[一二三四五六七八九十壹貳贰參叁肆伍陸陆柒捌玖拾\d]{1,3}、|[(（][一二三四五六七八九十\d]{1,3}[)）]"
)
_WIDEST_WRAP = 135
_NARROWEST_WRAP = 28
_MOST_LINES_IN_A_PARAGRAPH = 8


def read_plain(text: str) -> list[Block]:
    lines = text.splitlines()
    groups = [list(group) for filled, group in groupby(lines, key=_is_filled) if filled]
    width = _wrap_width(groups)
    blocks: list[Block] = []
    for group in groups:
        texts = list(_unwrap(group, width))
        # Sentence-per-line files mark their paragraphs with blank lines.
        together = (
            len(groups) > 1
            and 1 < len(texts) <= _MOST_LINES_IN_A_PARAGRAPH
            and all(is_finished(line) and len(split_sentences(line)) == 1 for line in texts)
        )
        for index, line in enumerate(texts):
            if len(texts) == len(group) > 1 and all("\t" in row.strip() for row in group):
                cells = filter(None, map(normalise, group[index].split("\t")))
                blocks.append(Block(" | ".join(cells), "table"))
            elif looks_like_heading(line, first=not blocks):
                blocks.append(Block(line, "heading"))
            else:
                blocks.append(Block(line, continues=together and index > 0))
    return blocks


def looks_like_heading(line: str, *, first: bool = False) -> bool:
    """A short line with no closing punctuation: the first line, or one styled as a title."""
    if is_finished(line) or line[-1] in ",;:，；：、-—" or not any(map(str.isalpha, line)):
        return False
    if first:
        return display_width(line) <= 140
    if display_width(line) > 70 or re.search('[:：，“”"]', line):
        return False
    if is_wide(line[0]):
        return display_width(line) <= 40
    return line[0].isalnum() and all(not word.islower() or len(word) < 5 for word in line.split())


def _is_filled(line: str) -> bool:
    return bool(normalise(line))


def _wrap_width(groups: list[list[str]]) -> int | None:
    """The column at which the text was wrapped, if many long lines break mid-sentence."""
    pairs = [(a.rstrip(), b.strip()) for group in groups for a, b in pairwise(group)]
    if not pairs:
        return None
    width = max(
        _usual_greatest_width([above for above, _ in pairs]),
        _usual_greatest_width([line.rstrip() for group in groups for line in group]),
    )
    full = [(above, below) for above, below in pairs if display_width(above) >= 0.75 * width]
    broken = sum(
        not is_finished(above)
        and (below[0].islower() or (is_wide(above[-1]) and display_width(above) >= 0.9 * width))
        for above, below in full
    )
    is_wrapped = broken >= max(2, len(full) / 3)
    return width if is_wrapped and _NARROWEST_WRAP <= width <= _WIDEST_WRAP else None


def _usual_greatest_width(lines: list[str]) -> int:
    return sorted(map(display_width, lines))[len(lines) * 9 // 10]


def _unwrap(group: list[str], width: int | None) -> Iterator[str]:
    paragraph = [normalise(group[0])]
    for above, below in pairwise(group):
        if not _runs_on(above, below, width):
            yield join_lines(paragraph)
            paragraph = []
        paragraph.append(normalise(below))
    yield join_lines(paragraph)


def _runs_on(above: str, below: str, width: int | None) -> bool:
    ending, opening = normalise(above), normalise(below)
    if "\t" in above.strip() and "\t" in below.strip():
        return False
    if LIST_ITEM.match(opening) and (LIST_ITEM.match(ending) or not ending[-1].islower()):
        return False
    if not is_finished(ending) and opening[0].islower() and not opening.startswith(("http", "www")):
        return True
    if width is None:
        return is_dangling(ending) and display_width(ending) > _NARROWEST_WRAP
    if is_finished(ending) and below[0].isspace() and not above[0].isspace():
        return False
    next_word = 2 if is_wide(opening[0]) else len(opening.split()[0]) + 1
    return display_width(above.rstrip()) + next_word > 0.85 * width
