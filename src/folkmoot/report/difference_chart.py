"""Differences between arms, as a chart: each paired run, and the mean with its interval."""

from collections.abc import Sequence

from folkmoot.report.blocks import Chart
from folkmoot.report.charts import COLOURS, MOST_POINTS, jitter, to_svg
from folkmoot.report.layers import Channel, Layer, between, quantity
from folkmoot.report.pen import Pen
from folkmoot.report.record import Plotted
from folkmoot.study.contrasts import Contrast

_ROW_HEIGHT = 54
_LONGEST_LABEL = 26  # Characters; this many of the widest still fit.
_INK = "#1b1f27"


def difference_chart(
    draft: Pen, name: str, rows: Sequence[tuple[str, Contrast]], times: float = 100
) -> Chart:
    """Each row has its label above it, so that no label need be measured.

    Values are multiplied by `times`, which usually turns shares into points.
    """
    plotted = [
        Plotted(chart=name, source=each.id, field=field, values=draft.facts.series(each.id, field))
        for _, each in rows
        for field in ("runs", "summary")
    ]
    shown = [0.0, *(times * value for each in plotted for value in each.values)]
    margin = 0.04 * (max(shown) - min(shown)) or 1.0
    scale = between(min(shown) - margin, max(shown) + margin)
    axis = {"title": draft.text("chart.points"), "tickCount": 6, "format": "+~f", "domain": False}
    axis["labelExpr"] = "datum.value == 0 ? '0' : datum.label"
    if times == 1:  # A world's metric can have long labels, such as +0.0002.
        axis["tickCount"] = 3
    height = quantity("row", between(len(rows), 0), axis=None)

    def across(field: str) -> Channel:
        return quantity(field, scale, axis)

    zero = Layer([{"mean": 0}])
    layers = [zero.mark("rule", color="#8a919c", strokeDash=[3, 3]).encode(x=across("mean"))]
    dots = {}
    for place, (label, found) in enumerate(rows):
        side = "support" if found.low > 0 else "opposition" if found.high < 0 else "undecided"
        dots[f"runs-{place}"] = [
            {"mean": times * value, "row": place + 0.38 + 0.26 * jitter(run)}
            for run, value in enumerate(found.values[:MOST_POINTS].tolist())
        ]
        summary = {end: times * getattr(found, end) for end in ("mean", "low", "high")}
        bar = Layer([summary | {"row": place + 0.8}]).encode(y=height)
        words = label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"
        layers += [
            Layer(f"runs-{place}")
            .mark("circle", color=COLOURS[side], opacity=0.35, size=16)
            .encode(x=across("mean"), y=height),
            bar.mark("rule", color=COLOURS[side], strokeWidth=3).encode(x=across("low"), x2="high"),
            bar.mark("tick", color=_INK, thickness=2, size=11, opacity=1, orient="vertical").encode(
                x=across("mean")
            ),
            bar.mark(
                "text", text=words, color=_INK, align="left", dy=-33, fontSize=12, fontWeight=600
            ).encode(x=0),
        ]
    svg = to_svg(layers, dots, left=10, right=14, height=_ROW_HEIGHT * len(rows))
    return Chart(name, svg, plotted)
