"""A metric over the steps of the runs, and over the values of a swept parameter."""

from collections.abc import Mapping, Sequence
from typing import Any

from folkmoot.core.text import shortened
from folkmoot.report.blocks import Chart
from folkmoot.report.charts import HEIGHT, to_svg
from folkmoot.report.layers import Channel, Layer, between, quantity
from folkmoot.report.record import Plotted
from folkmoot.report.worlds.draft import WorldDraft
from folkmoot.study.worlds.sweeps import as_number

# Dashes too, so that lines differ in grey and to colour-blind eyes.
_STROKES = (
    ("#0b6b73", [1, 0]),
    ("#b8500c", [5, 3]),
    ("#5b4a9e", [2, 2]),
    ("#4d7c0f", [8, 2, 2, 2]),
    ("#b02a63", [9, 3]),
    ("#646b76", [1, 3]),
)
MOST_LINES = len(_STROKES)
_EDGES = ("mean", "low", "high")
_BENEATH = 38  # Room for the axis, above the key.
_KEY_ROW = 16
_ROW_HEIGHT = 36
_INK = "#1b1f27"

Rows = list[dict[str, Any]]


def curve_chart(draft: WorldDraft, metric: str, arms: Sequence[str]) -> Chart | None:
    """The mean of each arm, with the band that holds nine runs in ten."""
    name = f"curve-{metric}"
    plotted: list[Plotted] = []
    lines: dict[str, Rows] = {}
    for arm in arms:
        source = f"band-{draft.study.slug[arm]}.{metric}"
        drawn = {field: draft.facts.series(source, field) for field in ("steps", *_EDGES)}
        plotted += [Plotted(chart=name, source=source, field=f, values=v) for f, v in drawn.items()]
        rows = zip(*drawn.values(), strict=True)
        lines[arm] = [dict(zip(("x", *_EDGES), row, strict=True)) for row in rows]
    if max(map(len, lines.values())) < 2:
        return None
    steps = draft.plan.steps
    title = draft.text("chart.step")
    axis = {"title": title, "tickCount": min(5, steps), "format": ",d", "grid": False}
    across = quantity("x", between(0, steps), axis)
    return Chart(name, _lines(lines, across, dots=False), plotted)


def sweep_chart(
    draft: WorldDraft, metric: str, key: str, lines: Mapping[str, Mapping[str, str]], page: int
) -> Chart:
    """`lines` gives, under each line's label, the arm that stands at each value of the key."""
    name = f"sweep-{metric}" if page == 1 else f"sweep{page}-{metric}"
    plotted: list[Plotted] = []
    drawn: dict[str, Rows] = {label: [] for label in lines}
    for label, arms in lines.items():
        for value, arm in arms.items():
            if found := draft.study.estimate(arm, metric):
                edges = draft.facts.series(found.id, "summary")
                plotted.append(Plotted(chart=name, source=found.id, field="summary", values=edges))
                row = {"x": as_number(value), "value": value}
                drawn[label].append(row | dict(zip(_EDGES, edges, strict=True)))
    values = draft.plan.sweep[key]
    numbers = [number for number in map(as_number, values) if number is not None]
    if len(numbers) < max(len(values), 2):
        return Chart(name, _categories(drawn, values), plotted)
    # Values such as 0.001, 0.01, 0.1, 1 would crowd into one corner of a linear axis.
    ordered = sorted(numbers)
    spread_out = 0 < 50 * ordered[0] <= ordered[-1] > 8 * ordered[(len(ordered) - 1) // 2]
    scale = {"type": "log" if spread_out else "linear", "zero": False, "nice": False, "padding": 10}
    axis = {"title": shortened(key, 44), "tickCount": 5, "format": _ticks(*numbers), "grid": False}
    axis["labelOverlap"] = "greedy"
    if len(values) <= 8:
        axis["values"] = ordered
    return Chart(name, _lines(drawn, quantity("x", scale, axis), dots=True), plotted)


def _ticks(*ends: float) -> str:
    """Without a precision of its own, Vega writes 250 as 2.5e+2."""
    largest = max(map(abs, ends))
    return ".4~s" if largest >= 1e5 else ",.6~r" if largest >= 1e-3 else ".2~e"


def _amount(field: str, lines: Mapping[str, Rows]) -> Channel:
    edges = [row[edge] for rows in lines.values() for row in rows for edge in _EDGES] or [0.0]
    low, high = min(edges), max(edges)
    if high - low <= 1e-9 * max(abs(low), 1e-3):  # A flat line needs some room around it.
        margin = abs(low) / 10 or 1.0
        low, high = low - (margin if low else 0), high + margin
    axis = {"title": None, "tickCount": 4, "format": _ticks(low, high), "domain": False}
    return quantity(field, {"domain": [low, high], "nice": 4}, axis)


def _lines(lines: Mapping[str, Rows], across: Channel, *, dots: bool) -> str:
    mean, low = _amount("mean", lines), _amount("low", lines)
    layers = []
    for place, (colour, dashes) in enumerate(_STROKES[: len(lines)]):
        base = Layer(f"line-{place}").encode(x=across)
        opacity = 0.16 if len(lines) < 3 else 0.1
        layers += [
            base.mark("area", color=colour, opacity=opacity).encode(y=low, y2="high"),
            base.mark("line", color=colour, strokeDash=dashes, strokeWidth=1.8).encode(y=mean),
        ]
        if dots:
            layers.append(base.mark("circle", color=colour, opacity=1, size=26).encode(y=mean))
    return _with_key(layers, lines, HEIGHT, left=50)


def _categories(lines: Mapping[str, Rows], values: Sequence[str]) -> str:
    """A row for each value, with its label above it, so that no label need be measured."""
    row_height = _ROW_HEIGHT + 7 * (len(lines) - 1)
    down = quantity("row", between(len(values) * row_height, 0), axis=None)
    mean, low = _amount("mean", lines), _amount("low", lines)
    layers, placed = [], {}
    for place, (label, rows) in enumerate(lines.items()):
        placed[label] = [
            row | {"row": values.index(row["value"]) * row_height + 25 + 7 * place} for row in rows
        ]
        colour = _STROKES[place][0]
        base = Layer(f"line-{place}").encode(y=down)
        layers += [
            base.mark("rule", color=colour, strokeWidth=2).encode(x=low, x2="high"),
            base.mark("circle", color=colour, opacity=1, size=40).encode(x=mean),
        ]
    for place, value in enumerate(values):
        top = place * row_height
        divider = Layer().mark("rule", color="#b9bec7")
        layers += [
            divider.encode(y=top),
            _words(shortened(value, 26), 0, top + 11, fontWeight=600),
        ]
    return _with_key(layers, placed, len(values) * row_height, left=16)


def _with_key(layers: list[Layer], lines: Mapping[str, Rows], height: int, left: int) -> str:
    """One entry in each row beneath the chart, for a label can be of any width."""
    labels = [*lines] if len(lines) > 1 else []
    for place, (label, (colour, dashes)) in enumerate(zip(labels, _STROKES, strict=False)):
        at = height + _BENEATH + _KEY_ROW * place + 8
        sample = Layer().mark("rule", color=colour, strokeDash=dashes, strokeWidth=2)
        layers += [
            sample.encode(x=0, x2=24, y=at),
            _words(shortened(label, 44), 30, at),
        ]
    datasets = {f"line-{place}": rows for place, rows in enumerate(lines.values())}
    bottom = _BENEATH + _KEY_ROW * len(labels) + 2
    return to_svg(layers, datasets, left=left, right=22, height=height, bottom=bottom)


def _words(text: str, x: int, y: int, **style: Any) -> Layer:
    mark = Layer([{"words": text}]).mark(
        "text", color=_INK, align="left", baseline="middle", fontSize=11, **style
    )
    return mark.encode(text="words", x=x, y=y)
