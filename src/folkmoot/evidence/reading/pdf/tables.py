"""Table rows, found from the order of drawing: cell after cell, from left to right."""

import re
from collections import Counter
from dataclasses import replace

from folkmoot.evidence.reading.characters import join_lines, normalise
from folkmoot.evidence.reading.pdf.lines import Line, merge

_LABEL = re.compile(r"[^\w\s]|\(?\w{1,3}[.)、）]|[(（]\w{1,3}）|[§\d][\d. ]{0,7}")
_LEADER = re.compile(r"(?: ?[.·…]){4,}| \.{2,}$")
_CONTENTS_ENTRY = re.compile(r"(?:[.·…] ?){6}\w{1,4}$")
_TALLEST_CELL = 12


def close_word_gaps(lines: list[Line]) -> list[Line]:
    """Rejoin a line that justification stretched apart, and a list label with its item."""
    closed: list[Line] = []
    for index, line in enumerate(lines):
        if closed and _is_word_gap(closed[-1], line, lines[max(index - 6, 0) : index + 6]):
            closed[-1] = merge([closed[-1], line], f"{closed[-1].text} {line.text}")
        else:
            closed.append(line)
    return closed


def _is_word_gap(left: Line, right: Line, nearby: list[Line]) -> bool:
    gap = (right.left - left.right) / right.size
    if abs(left.baseline - right.baseline) > 0.3 * right.size or not 0 < gap < 3:
        return False
    return bool(_LABEL.fullmatch(left.text)) or any(
        line.left < left.right
        and line.right > right.left
        and abs(line.baseline - right.baseline) < 1.5 * right.size
        for line in nearby
    )


def gather_rows(lines: list[Line]) -> list[Line]:
    """Put one line in the place of each table row, and of each entry in a table of contents."""
    return [
        _row([[line]]) if _CONTENTS_ENTRY.search(line.text) else line for line in _gather(lines)
    ]


def _gather(lines: list[Line]) -> list[Line]:
    stacks = _stacks(lines)
    columns = _column_starts(lines)
    gathered: list[Line] = []
    index = 0
    while index < len(stacks):
        stack = stacks[index]
        end = index + 1
        cells = [_first_cell(stack, stacks[end][0])] if end < len(stacks) else [[]]
        while cells[0] and end < len(stacks) and _is_beside(cells, stacks[end]):
            cells.append(stacks[end])
            end += 1
        if _is_row(cells, columns):
            gathered += [*stack[: -len(cells[0])], _row(cells)]
            index = end
        else:
            gathered += stack
            index += 1
    return gathered


def _stacks(lines: list[Line]) -> list[list[Line]]:
    """Runs of lines drawn one under another."""
    stacks: list[list[Line]] = []
    for line in lines:
        above = stacks[-1][-1] if stacks else None
        if (
            above
            and 0.5 < (line.baseline - above.baseline) / line.size < 2
            and max(line.left, above.left) < min(line.right, above.right)
            and line.left > above.left - 6 * line.size
        ):
            stacks[-1].append(line)
        else:
            stacks.append([line])
    return stacks


def _first_cell(stack: list[Line], neighbour: Line) -> list[Line]:
    """The end of a stack that stands beside the next cell; a caption may be above it."""
    start = len(stack)
    while start and stack[start - 1].right < neighbour.left:
        start -= 1
    if start == 0 and neighbour.baseline - stack[0].baseline < 2 * neighbour.size:
        return stack
    return [line for line in stack[start:] if line.bottom > neighbour.top]


def _is_beside(cells: list[list[Line]], stack: list[Line]) -> bool:
    top = min(cell[0].top for cell in cells)
    bottom = max(cell[-1].bottom for cell in cells)
    return (
        min(line.left for line in stack) > max(line.right for line in cells[-1])
        and stack[0].top < bottom
        and stack[-1].bottom > top
    )


def _column_starts(lines: list[Line]) -> list[int]:
    """Left edges at which running text repeatedly stands beside other running text."""
    wide = [line for line in lines if line.wide and not _LEADER.search(line.text)]
    edges = Counter(
        round(line.left)
        for line in wide
        if any(a.right < line.left and abs(a.baseline - line.baseline) < line.size for a in wide)
    )
    return [edge for edge, count in edges.items() if count >= 3]


def _is_row(cells: list[list[Line]], columns: list[int]) -> bool:
    if len(cells) < 2 or max(map(len, cells)) > _TALLEST_CELL:
        return False
    if all(cell[0].wide and not _LEADER.search(cell[0].text) for cell in cells):
        return False
    return not all(
        any(-2 < cell[0].left - edge < 2.5 * cell[0].size for edge in columns) for cell in cells[1:]
    )


def _row(cells: list[list[Line]]) -> Line:
    texts = [
        join_lines([normalise(_LEADER.sub(" ", line.text)) for line in cell]) for cell in cells
    ]
    row = merge([line for cell in cells for line in cell], " | ".join(filter(None, texts)))
    return replace(row, is_row=True)
