"""A mind's strengths over time, with each tick's winner marked."""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from rich.cells import cell_len, chop_cells

from folkmoot.minds.explaining.explanation import Explanation, drawn_ticks
from folkmoot.minds.words import Words
from folkmoot.report.charts import COLOURS, MOST_POINTS, to_svg
from folkmoot.report.layers import Layer, between, quantity

_COLOURS = (
    *(COLOURS["support"], COLOURS["opposition"]),
    *("#2458b3", "#6a3fa0", "#5c7a12", "#b0265f", "#8a6a00", COLOURS["undecided"]),
)
_DASHES = ([1, 0], [5, 3], [1, 0], [2, 2], [8, 3], [1, 0], [5, 3], [2, 2])
_WIDTH, _HEIGHT, _LEFT, _LINE = 720, 260, 48, 16
_LONGEST_LABEL, _CELL = 24, 7  # A Chinese character is two cells; a cell is about 7 pixels.
_CAPTION_CELLS = 104


def strengths_chart(explanation: Explanation, words: Words, captions: Sequence[str] = ()) -> str:
    """`captions` are for a picture that stands alone."""
    ticks, count = drawn_ticks(explanation, MOST_POINTS), len(explanation.winners)
    top = max((max(series) for series in explanation.strengths.values()), default=0) * 1.05 or 1
    marks = {"values": list(range(1, count + 1))} if count <= 15 else {}
    time = quantity(
        "tick",
        between(1, count) if count > 1 else between(0.5, 1.5),
        {"title": words("explained.axis_tick"), "format": "d", "grid": False, **marks},
    )
    axis = {"title": words("explained.axis_strength"), "tickCount": 5, "domain": False}
    strength = quantity("strength", between(0, top), axis | {"titleX": -32})
    labels = {name: _label(name) for name in explanation.strengths}
    right = 22 + _CELL * max(map(cell_len, labels.values()), default=0)
    heights = _spread([_HEIGHT * (1 - s[-1] / top) for s in explanation.strengths.values()])
    rule = Layer([{"tick": explanation.tick}])
    layers = [rule.mark("rule", color="#b9bec7", strokeWidth=1.5).encode(x=time)]
    dots, rows = [], {}
    for place, (name, series) in enumerate(explanation.strengths.items()):
        colour, points = _COLOURS[place], [{"tick": t, "strength": series[t - 1]} for t in ticks]
        won = [
            point
            for point, t in zip(points, ticks, strict=True)
            if explanation.winners[t - 1] == name
        ]
        rows[f"line{place}"], rows[f"won{place}"] = points, won
        line = Layer(f"line{place}").encode(y=strength)
        layers.append(
            line.mark("line", color=colour, strokeDash=_DASHES[place], strokeWidth=1.8).encode(
                x=time
            )
            if count > 1
            else line.mark("rule", color=colour, strokeWidth=1.8)
        )
        dots.append(
            Layer(f"won{place}")
            .mark("circle", color=colour, opacity=1, size=60 if len(ticks) <= 60 else 18)
            .encode(x=time, y=strength)
        )
        layers.append(_text(labels[name], _WIDTH - _LEFT - right + 10, heights[place], colour))
    lines = [line for caption in captions for line in _wrapped(_printable(caption))]
    for place, caption in enumerate(lines):
        layers.append(_text(caption, 8 - _LEFT, _HEIGHT + 52 + _LINE * place, "#565d6b"))
    bottom = 38 + (_LINE * len(lines) + 14 if lines else 0)
    return to_svg([*layers, *dots], rows, _LEFT, right, _HEIGHT, _WIDTH, bottom)


def _text(text: str, x: float, y: float, colour: str) -> Layer:
    return (
        Layer([{"text": text}])
        .mark("text", color=colour, align="left", fontSize=12)
        .encode(x=x, y=y, text="text")
    )


def _printable(text: str) -> str:
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Cn") else c for c in text)


def _label(name: str) -> str:
    first, *rest = chop_cells(_printable(name), _LONGEST_LABEL)
    return first + "…" * bool(rest)


def _wrapped(text: str) -> list[str]:
    lines = [""]
    for word in (piece for run in text.split() for piece in chop_cells(run, _CAPTION_CELLS)):
        if cell_len(lines[-1] + word) > _CAPTION_CELLS:
            lines.append("")
        lines[-1] += f"{word} "
    return lines


def _spread(heights: Sequence[float]) -> list[float]:
    """As near to these as labels can be, without touching or leaving the chart."""
    order, placed = sorted(range(len(heights)), key=heights.__getitem__), list(heights)
    for above, below in pairwise(order):
        placed[below] = max(placed[below], placed[above] + _LINE)
    floor = float(_HEIGHT)
    for place in reversed(order):
        placed[place] = min(placed[place], floor)
        floor = placed[place] - _LINE
    return placed
