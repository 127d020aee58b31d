"""Charts, as SVG that keeps its text as text.

Every size is fixed and no label is measured, so the layout does not depend on the fonts of the
machine that draws it. A chart holds only short labels: titles stand outside it.
"""

from typing import Any

import numpy as np
import vl_convert

from folkmoot.report.blocks import Chart
from folkmoot.report.draft import Draft
from folkmoot.report.layers import Channel, Layer, between, quantity
from folkmoot.report.record import Plotted

COLOURS = {"support": "#0b6b73", "opposition": "#b8500c", "undecided": "#646b76"}
MINUTES = {"minutes": 1, "hours": 60, "days": 1440}
_FONTS = (
    "system-ui, Segoe UI, Helvetica, Arial, PingFang SC, Microsoft YaHei, Noto Sans CJK SC, "
    "sans-serif"
)
_WIDTH, HEIGHT = 360, 142
MOST_POINTS = 200
_LABEL_ROOM = 0.1  # The height of a label, as a share of the axis.


def band_chart(draft: Draft, name: str, segment: str = "") -> Chart:
    """Support and opposition over time, with the band that holds nine runs in ten."""
    rounds = draft.scenario.size.rounds
    step = draft.scenario.clock.minutes_per_round / MINUTES[draft.time_unit]
    shown = np.unique(np.linspace(0, rounds, min(rounds + 1, MOST_POINTS)).round()).astype(int)
    plotted, rows = [], {}
    for side in ("support", "opposition"):
        source = ".".join(filter(None, (f"band-{draft.runs.arm}", side, segment)))
        edges = {edge: draft.facts.series(source, edge) for edge in ("mean", "low", "high")}
        plotted += [Plotted(chart=name, source=source, field=e, values=v) for e, v in edges.items()]
        rows[side] = [
            {"time": at * step, **{edge: values[at] for edge, values in edges.items()}}
            for at in shown.tolist()
        ]

    time = quantity(
        "time",
        between(0, rounds * step),
        {"title": draft.text(f"chart.{draft.time_unit}"), "tickCount": 6, "grid": False},
    )
    heights = _apart(rows["support"][-1]["mean"], rows["opposition"][-1]["mean"])
    layers = []
    for side, height in zip(rows, heights, strict=True):
        colour, dashes = COLOURS[side], [1, 0] if side == "support" else [5, 3]
        base = Layer(side).encode(x=time)
        label = Layer([{"time": rounds * step, "mean": height}])
        words = draft.text(f"chart.{side}")
        layers += [
            base.mark("area", color=colour, opacity=0.16).encode(y=_share("low"), y2="high"),
            base.mark("line", color=colour, strokeDash=dashes).encode(y=_share("mean")),
            label.mark("text", text=words, color=colour, align="left", dx=6, fontSize=12).encode(
                x=time, y=_share("mean")
            ),
        ]
    return Chart(name, to_svg(layers, rows, left=42, right=56), plotted)


def runs_chart(draft: Draft) -> Chart:
    """Where each run ends, with the mean and the interval."""
    plotted, layers, rows = [], [], {}
    for place, (side, colour) in enumerate(COLOURS.items()):
        found = draft.estimate(side)
        values = draft.facts.series(found.id, "runs")
        plotted.append(Plotted(chart="runs", source=found.id, field="runs", values=values))
        rows[side] = [
            {"mean": value, "row": place + 0.2 + 0.42 * jitter(run)}
            for run, value in enumerate(values[:MOST_POINTS])
        ]
        summary = {"row": place + 0.78, "mean": found.mean, "low": found.low, "high": found.high}
        row = quantity("row", between(3, 0), axis=None)
        mean = _share("mean", draft.text("chart.share"))
        bar, words = Layer([summary]).encode(y=row), draft.text(f"chart.{side}")
        layers += [
            Layer(side).mark("circle", color=colour, opacity=0.35, size=16).encode(x=mean, y=row),
            bar.mark("rule", color=colour, strokeWidth=2).encode(
                x=_share("low", draft.text("chart.share")), x2="high"
            ),
            bar.mark(
                "point", color=colour, shape="diamond", filled=True, opacity=1, size=70
            ).encode(x=mean),
            bar.mark("text", text=words, color=colour, align="right", dy=-12, fontSize=12).encode(
                x=-8
            ),
        ]
    return Chart("runs", to_svg(layers, rows, left=74, right=20), plotted)


def _share(field: str, title: str | None = None) -> Channel:
    axis = {"title": title, "format": "%", "values": [0, 0.25, 0.5, 0.75, 1], "domain": False}
    return quantity(field, {"domain": [0, 1]}, axis)


def _apart(first: float, second: float) -> tuple[float, float]:
    """Heights for two labels, as near to these as they can be without touching."""
    if abs(first - second) >= _LABEL_ROOM:
        return first, second
    middle = max((first + second) / 2, _LABEL_ROOM / 2)
    half = _LABEL_ROOM / 2 if first >= second else -_LABEL_ROOM / 2
    return middle + half, middle - half


def jitter(run: int) -> float:
    """From 0 to 1. Multiples of the golden ratio spread evenly, with no generator."""
    return run * 0.6180339887 % 1


def to_svg(
    layers: list[Layer],
    datasets: dict[str, Any],
    left: int,
    right: int,
    height: int = HEIGHT,
    width: int = _WIDTH,
    bottom: int = 38,
) -> str:
    padding = {"left": left, "right": right, "top": 10, "bottom": bottom}
    spec = {
        "layer": [layer.spec() for layer in layers],
        "datasets": datasets,
        "width": width - left - right,
        "height": height,
        "padding": padding,
        "autosize": "none",
        "config": {
            "font": _FONTS,
            "aria": False,
            "view": {"stroke": None},
            "axis": {
                "labelColor": "#5b6270",
                "labelFontSize": 11,
                "labelOverlap": False,
                "labelFlush": False,
                "titleColor": "#5b6270",
                "titleFontSize": 11,
                "titleFontWeight": "normal",
                "gridColor": "#e6e8ec",
                "domainColor": "#b9bec7",
                "ticks": False,
                "labelPadding": 6,
            },
            "axisX": {"titleY": 23},
        },
    }
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]) + "\n"
