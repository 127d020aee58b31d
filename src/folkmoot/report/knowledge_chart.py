"""Who knew a secret, and when: a lane for each principal, and one for the crowd."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from folkmoot.core.language import has_han
from folkmoot.report.blocks import Chart
from folkmoot.report.charts import COLOURS, MINUTES, MOST_POINTS, to_svg
from folkmoot.report.draft import Draft
from folkmoot.report.layers import Channel, Layer, between, quantity
from folkmoot.report.record import Plotted
from folkmoot.worlds.platforms.scenario import Principal, Secret

# In pixels.
_LANE, _FILL, _CROWD, _GAP, _TOP = 30, 11, 70, 24, 8
_NAME_ROOM = 44  # Latin letters; a Chinese character takes two.
_INK, _SOFT, _TRACK = "#22262d", "#5b6270", "#eef0f3"


def knowledge_chart(
    draft: Draft, name: str, arm: str, secret: Secret, principals: Sequence[Principal]
) -> Chart:
    rounds, minutes = draft.scenario.size.rounds, MINUTES[draft.time_unit]
    step = draft.scenario.clock.minutes_per_round / minutes
    shown = np.unique(np.linspace(0, rounds, min(rounds + 1, MOST_POINTS)).round()).astype(int)
    floor = _TOP + _LANE * len(principals) + _GAP + _CROWD
    plotted: list[Plotted] = []
    rows: dict[str, list[dict[str, Any]]] = {key: [] for key in ("lanes", "spans", "labels")}

    def series(source: str, field: str) -> Sequence[float]:
        values = draft.facts.series(source, field)
        plotted.append(Plotted(chart=name, source=source, field=field, values=values))
        return values

    for place, principal in enumerate(principals):
        foot, subject = _TOP + _LANE * (place + 1), f"{secret.narrative}.{principal.id}"
        known = series(f"band-{arm}.knows.{subject}", "mean")
        lane = {"lane": place, "foot": foot, "full": foot - _FILL}
        rows["lanes"] += [
            lane | {"time": at * step, "y": foot - _FILL * known[at]} for at in shown.tolist()
        ]
        rows["labels"].append({"y": foot - _FILL - 7, "text": _clipped(principal.name)})
        if known[-1]:
            found = draft.estimate("learned-after", subject, arm=arm)
            mean, low, high = (value / minutes for value in series(found.id, "summary"))
            rows["spans"].append({"y": foot - _FILL / 2, "time": mean, "low": low, "high": high})
    edges = {e: series(f"band-{arm}.knows.{secret.narrative}", e) for e in ("mean", "low", "high")}
    rows["crowd"] = [
        {"time": at * step} | {edge: floor - _CROWD * values[at] for edge, values in edges.items()}
        for at in shown.tolist()
    ]
    rows["labels"].append({"y": floor - _CROWD - 9, "text": draft.text("secrets.crowd-lane")})
    lifted = secret.embargo if secret.embargo is not None and secret.embargo < rounds else None
    layers = _layers(draft, rounds * step, floor, None if lifted is None else lifted * step)
    return Chart(name, to_svg(layers, rows, left=40, right=14, height=floor), plotted)


def _layers(draft: Draft, end: float, floor: int, embargo: float | None) -> list[Layer]:
    axis = {"title": draft.text(f"chart.{draft.time_unit}"), "tickCount": 6, "grid": False}

    def across(field: str = "time") -> Channel:
        return quantity(field, between(0, end), axis)

    def down(field: str = "y") -> Channel:
        return quantity(field, between(floor, 0), axis=None)

    insider, public = COLOURS["support"], COLOURS["opposition"]
    lanes = Layer("lanes").encode(x=across(), y2="foot", detail="lane")
    marks = [{"y": floor - _CROWD * share, "text": f"{share:.0%}"} for share in (0, 0.5, 1)]
    scale = Layer(marks).encode(y=down())
    layers = [
        lanes.mark("area", color=_TRACK).encode(y=down("full")),
        lanes.mark("area", color=insider, opacity=0.45, interpolate="step-after").encode(y=down()),
        Layer("spans").mark("rule", color=_INK).encode(x=across("low"), x2="high", y=down()),
        Layer("spans")
        .mark("point", color=_INK, shape="diamond", filled=True, opacity=1, size=60)
        .encode(x=across(), y=down()),
        scale.mark("rule", color="#e6e8ec"),
        scale.mark("text", color=_SOFT, align="right", fontSize=11).encode(x=-6, text="text"),
        Layer("crowd")
        .mark("area", color=public, opacity=0.16)
        .encode(x=across(), y=down("low"), y2="high"),
        Layer("crowd").mark("line", color=public).encode(x=across(), y=down("mean")),
    ]
    if embargo is not None:
        line = Layer([{"time": embargo}]).encode(x=across())
        align = "right" if embargo > 0.7 * end else "left"
        dx = 4 if align == "left" else -4
        words = draft.text("secrets.embargo-mark")
        layers += [
            line.mark("rule", color=_SOFT, strokeDash=[3, 3]),
            line.mark("text", text=words, color=_SOFT, align=align, dx=dx, fontSize=11).encode(y=0),
        ]
    names = Layer("labels").mark("text", color=_INK, align="left", fontSize=12)
    return [*layers, names.encode(x=0, y=down(), text="text")]


def _clipped(name: str) -> str:
    name = " ".join("".join(filter(str.isprintable, name)).split())
    room = _NAME_ROOM // 2 if has_han(name) else _NAME_ROOM
    return name if len(name) <= room else name[: room - 1] + "…"
