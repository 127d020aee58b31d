"""A backtest's plots. The key is drawn with each, so that the picture stands alone."""

from math import floor, log10
from typing import Any

from folkmoot.backtest.result import Axis, Plot
from folkmoot.core.language import Language
from folkmoot.core.markup import one_line
from folkmoot.report.charts import COLOURS, to_svg
from folkmoot.report.layers import Channel, Layer, between, quantity

_COLOURS = (*COLOURS.values(), "#6a3fa0", "#1f4fa3", "#a3120a")
_SHAPES = ("circle", "square", "triangle-up", "diamond", "cross", "triangle-down")
_DASHES = ([1, 0], [5, 3], [2, 2], [8, 3, 2, 3], [10, 4], [1, 3])
_HEIGHT, _AXIS_ROOM, _KEY_ROW = 220, 42, 17
_MOST_POINTS = 1500
_MOST_MARKED = 25
"""A line with more points than this is drawn without them."""


def plot_svg(plot: Plot, language: Language) -> str:
    rows = {}
    for place, series in enumerate(plot.series):
        drawable = [
            {"x": x, "y": y}
            for x, y in series.points
            if (x > 0 or not plot.x.log) and (y > 0 or not plot.y.log)
        ]
        rows[f"series{place}"] = drawable[:: len(drawable) // _MOST_POINTS + 1]
    xs, ys = ([row[side] for each in rows.values() for row in each] for side in "xy")
    if plot.diagonal:
        xs = ys = xs + ys
    x, y = _channel("x", plot.x, xs, language), _channel("y", plot.y, ys, language)

    layers = []
    if plot.diagonal:
        ends = [{"x": end, "y": end} for end in _domain(plot.x, xs)]
        layers.append(
            Layer(ends).mark("line", color="#b9bec7", strokeWidth=1, clip=True).encode(x=x, y=y)
        )
    for place, (series, name) in enumerate(zip(plot.series, rows, strict=True)):
        look = place % len(_COLOURS)
        colour, shape, dashes = _COLOURS[look], _SHAPES[look], _DASHES[look]
        mark: dict[str, Any] = {"color": colour, "shape": shape, "filled": True}
        data = Layer(name).encode(x=x, y=y)
        few = len(rows[name]) <= _MOST_MARKED
        if series.joined:
            layers.append(data.mark("line", color=colour, strokeDash=dashes, strokeWidth=1.5))
        if few or not series.joined:
            layers.append(
                data.mark("point", size=36 if few else 14, opacity=1 if few else 0.4, **mark)
            )
        key, down = Layer(), _HEIGHT + _AXIS_ROOM + 10 + place * _KEY_ROW
        label = one_line(series.name.text(language))
        layers += [
            key.mark("point", size=40, opacity=1, **mark).encode(x=-30, y=down),
            key.mark(
                "text", text=label, color=colour, align="left", baseline="middle", fontSize=11
            ).encode(x=-20, y=down),
        ]
    bottom = _AXIS_ROOM + 6 + _KEY_ROW * len(plot.series)
    return to_svg(layers, rows, left=58, right=22, height=_HEIGHT, bottom=bottom)


def _domain(axis: Axis, values: list[float]) -> list[float]:
    if axis.log:
        low, most = floor(log10(min(values, default=1))), max(values, default=10)
        ends = (step * 10.0 ** floor(log10(most)) for step in (1, 2, 5, 10))
        return [10.0**low, max(10.0 ** (low + 1), next(end for end in ends if end >= most))]
    least, most = min([0, *values]), max(values, default=1)
    if axis.share and most > 0.5:
        return [least, max(most, 1)]
    return [least, most + 0.05 * (most - least) if most > least else least + 1]


def _channel(field: str, axis: Axis, values: list[float], language: Language) -> Channel:
    low, high = _domain(axis, values)
    ticks: dict[str, Any] = {"tickCount": 5}
    if axis.log:
        powers = range(round(log10(low)), floor(log10(high) + 1e-9) + 1)
        ticks = {"values": [10.0**power for power in powers[:: len(powers) // 7 + 1]]}
    if field == "y":
        ticks["titleX"] = -45
    ticks["format"] = ".4~p" if axis.share else ",.6~r"
    scale = between(low, high) | {"type": "log" if axis.log else "linear"}
    return quantity(field, scale, {"title": one_line(axis.title.text(language)), **ticks})
