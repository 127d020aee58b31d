"""Reading order: a page is cut along its white space into frames of one column each."""

from itertools import groupby

from folkmoot.evidence.reading.pdf.lines import Line, by_baseline, merge
from folkmoot.evidence.reading.sentences import is_finished

Frame = list[Line]

_BAND_GAP = 2.5
"""White space this many font sizes tall, right across the columns, starts them afresh."""


def frames_in_order(lines: list[Line]) -> list[Frame]:
    frames: list[Frame] = []
    pending = [sorted(lines, key=lambda line: line.baseline)]
    while pending:
        region = pending.pop()
        if parts := _split_at_gutter(region):
            pending.extend(reversed(parts))
        elif region:
            levels = by_baseline(region)
            frames.append([_whole(level) for level in levels])
    return frames


def _whole(level: list[Line]) -> Line:
    return merge(level, " ".join(line.text for line in level))


def _split_at_gutter(lines: list[Line]) -> list[list[Line]]:
    """What lies above, left of, right of and below the tallest gutter, if there is one."""
    best: list[list[Line]] = []
    best_height = 0
    for edge in sorted({round(line.left) - 3 for line in lines if line.wide}):
        for start, end in _clear_runs(lines, edge):
            left = [line for line in lines[start:end] if line.right <= edge]
            right = [line for line in lines[start:end] if line.right > edge]
            height = min(len(left), len(right))
            if height > best_height and _side_by_side(left, right):
                best, best_height = [lines[:start], left, right, lines[end:]], height
    return best


def _clear_runs(lines: list[Line], edge: float) -> list[tuple[int, int]]:
    """Ranges of lines, from the top down, with none that crosses the edge and no tall gap."""
    runs: list[tuple[int, int]] = []
    for crosses, run in groupby(range(len(lines)), lambda i: lines[i].left < edge < lines[i].right):
        if crosses:
            continue
        indices = list(run)
        starts = indices[:1]
        for index in indices[1:]:
            gap = (lines[index].top - lines[index - 1].bottom) / lines[index].size
            # A last short line, set off from the columns, is the title of what spans them.
            is_title = index == indices[-1] < len(lines) - 1 and gap > 0.9
            if gap > _BAND_GAP or (is_title and not is_finished(lines[index].text)):
                starts.append(index)
        runs.extend(zip(starts, [*starts[1:], indices[-1] + 1], strict=True))
    return runs


def _side_by_side(left: list[Line], right: list[Line]) -> bool:
    return (
        any(line.wide for line in left)
        and right[0].top < left[-1].bottom
        and left[0].top < right[-1].bottom
    )
