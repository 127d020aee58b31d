"""Lines into paragraphs, which may run on across columns, pages and footnotes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from folkmoot.core.statement import PassageKind
from folkmoot.evidence.reading.blocks import Block
from folkmoot.evidence.reading.characters import display_width, is_wide
from folkmoot.evidence.reading.kinds import kind_by_wording
from folkmoot.evidence.reading.pdf.columns import Frame
from folkmoot.evidence.reading.pdf.hyphens import Spelling
from folkmoot.evidence.reading.pdf.lines import Line
from folkmoot.evidence.reading.plain import LIST_ITEM, looks_like_heading
from folkmoot.evidence.reading.sentences import ends_between, is_dangling, is_finished

_NOTE_MARK = re.compile(r"\d{1,3}[. ]|[*†‡①-⑳]|\[\d+\]|[注註] ?\d*[:： ]")
_MOST_INTERRUPTIONS = 40


@dataclass
class _Paragraph:
    lines: list[Line]
    kind: PassageKind
    indented: bool
    ends_full: bool
    """Its last line reaches the margin."""
    frame: int


def read_paragraphs(frames: list[Frame], body_size: float) -> list[Block]:
    leading = _leading(frames)
    paragraphs: list[_Paragraph] = []
    for number, frame in enumerate(frames):
        for paragraph in _paragraphs(frame, number, leading, body_size):
            if earlier := _interrupted(paragraphs, paragraph):
                earlier.lines += paragraph.lines
                earlier.ends_full, earlier.frame = paragraph.ends_full, number
            else:
                paragraphs.append(paragraph)
    spelling = Spelling([line.text for paragraph in paragraphs for line in paragraph.lines])
    return [_block(paragraph, spelling) for paragraph in paragraphs]


def _leading(frames: list[Frame]) -> float:
    """The usual distance between the lines of a paragraph, in font sizes."""
    steps = [
        (below.baseline - above.baseline) / below.size
        for frame in frames
        for above, below in pairwise(frame)
        if above.wide
        and not above.is_row
        and _same_size(above, below)
        and not is_finished(above.text)
    ]
    return median_low(steps) if steps else 1.2


def _same_size(a: Line, b: Line) -> bool:
    return abs(a.size - b.size) < 0.06 * a.size


def _paragraphs(
    frame: Frame, number: int, leading: float, body_size: float
) -> Iterator[_Paragraph]:
    prose = [line for line in frame if not line.is_row] or frame
    left, right = min(line.left for line in prose), max(line.right for line in prose)
    groups = [[frame[0]]]
    for above, below in pairwise(frame):
        if _breaks(above, below, _is_full(above, below.text, left, right), leading):
            groups.append([])
        groups[-1].append(below)
    body_ends = max((line.baseline for line in frame if line.size > 0.93 * body_size), default=None)
    for lines in groups:
        at_foot = body_ends is not None and lines[0].baseline > body_ends
        yield _Paragraph(
            lines,
            _kind(lines, body_size, at_foot=at_foot),
            indented=lines[0].left - (lines[1].left if lines[1:] else left) > 0.6 * lines[0].size,
            ends_full=_is_full(lines[-1], "", left, right),
            frame=number,
        )


def _is_full(line: Line, following: str, left: float, right: float) -> bool:
    """Whether the line ended for want of room, and not because its writer ended it."""
    if right - left < 10 * line.size or display_width(line.text) < 12:
        return False
    if is_dangling(line.text) and line.right - left > 0.5 * (right - left):
        return True
    word = 4 if is_wide(following[:1]) else len(following.partition(" ")[0]) + 2
    if right - line.right < 0.55 * line.size * word:
        return True
    share = 0.85 if is_wide(line.text[-1]) else 0.7
    return not is_finished(line.text) and line.right - left > share * (right - left)


def _breaks(above: Line, below: Line, full: bool, leading: float) -> bool:
    if above.is_row or below.is_row or not _same_size(above, below):
        return True
    step = (below.baseline - above.baseline) / below.size / leading
    indented = below.left - above.left > 0.6 * below.size
    closed = above.text[-1] in ":：;；" or ends_between(above.text, below.text)
    if below.marked and (closed or indented):
        return True
    if LIST_ITEM.match(below.text) and (closed or indented or not full or step > 1.15):
        return True
    if (below.text[0].islower() or above.text.endswith("-")) and not closed:
        return step > 1.8
    if above.bold != below.bold and (above.bold or closed or step > 1.15):
        return True
    if closed:
        return step > 1.15 or indented or not full
    return step > 1.35 or not (full or (above.bold and above.wide))


def _kind(lines: list[Line], body_size: float, *, at_foot: bool) -> PassageKind:
    first, text = lines[0], " ".join(line.text for line in lines)
    if first.is_row:
        return "table"
    if first.size < 0.93 * body_size and (first.marked or (at_foot and _NOTE_MARK.match(text))):
        return "note"
    if (worded := kind_by_wording(text)) != "prose":
        return worded
    stands_out = all(line.bold for line in lines) or first.size > 1.12 * body_size
    if stands_out and display_width(text) <= (60 if is_finished(text) else 200):
        return "heading"
    return "heading" if len(lines) == 1 and looks_like_heading(text) else "prose"


def _interrupted(earlier: list[_Paragraph], new: _Paragraph) -> _Paragraph | None:
    """The paragraph whose last sentence the new one completes, if any."""
    first = new.lines[0]
    resumes = first.text[0].islower()
    if new.kind == "table" or first.marked or LIST_ITEM.match(first.text):
        return None
    if earlier and _is_rest_of_title(earlier[-1], new):
        return earlier[-1]
    if not resumes and (new.kind != "prose" or new.indented):
        return None
    interrupted = False
    for old in reversed(earlier[-_MOST_INTERRUPTIONS:]):
        last = old.lines[-1]
        if first.page - last.page > 2:
            return None
        if old.kind in ("prose", "note") and _same_size(last, first):
            if kind_by_wording(last.text) == "note" and len(old.lines) == 1:
                return None
            is_open = not ends_between(last.text, first.text) and last.text[-1] not in ":："
            apart = old.frame != new.frame or (interrupted and resumes)
            return old if is_open and apart and (resumes or old.ends_full) else None
        if old.kind == "heading" and not resumes and last.size >= first.size:
            return None
        interrupted = True
    return None


def _is_rest_of_title(old: _Paragraph, new: _Paragraph) -> bool:
    """The short last line of a title that spans columns is met in the first column."""
    last, first = old.lines[-1], new.lines[0]
    return (
        old.kind == new.kind == "heading"
        and old.frame != new.frame
        and last.page == first.page
        and _same_size(last, first)
        and 0 < first.baseline - last.baseline < 1.5 * first.size
    )


def _block(paragraph: _Paragraph, spelling: Spelling) -> Block:
    lines = paragraph.lines
    pieces = [spelling.joined(above.text, below.text) for above, below in pairwise(lines)]
    pieces.append(lines[-1].text)
    starts: dict[int, int] = {}
    offset = 0
    for line, piece in zip(lines, pieces, strict=True):
        starts.setdefault(line.page, offset)
        offset += len(piece)
    pages = tuple((start, page) for page, start in starts.items())
    return Block("".join(pieces), paragraph.kind, pages)
