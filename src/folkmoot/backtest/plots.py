"""Calibration: whether what is forecast with some chance happens that often."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from folkmoot.backtest.result import Axis, Plot, Series
from folkmoot.backtest.wording import Wording, say

_MOST_BINS = 10
_LEAST_IN_A_BIN = 20


def interval_calibration(covered: Mapping[Wording, Mapping[float, ArrayLike]]) -> Plot:
    """For each method and each level of interval, whether each case's outcome lay inside."""
    series = [
        Series(
            name=name,
            points=[(level, float(np.asarray(levels[level]).mean())) for level in sorted(levels)],
        )
        for name, levels in covered.items()
    ]
    return _plot("interval", series)


def chance_calibration(forecasts: Mapping[Wording, tuple[ArrayLike, ArrayLike]]) -> Plot:
    """For each method, the chances or shares that it forecast, and the outcomes."""
    series = []
    for name, (given, happened) in forecasts.items():
        chances, outcomes = (np.asarray(each, float).ravel() for each in (given, happened))
        bins = int(np.clip(len(chances) // _LEAST_IN_A_BIN, 2, _MOST_BINS))
        # Equal forecasts share a bin, so the order of the cases plays no part.
        edges = np.quantile(chances, np.linspace(0, 1, bins + 1)[1:-1]) if len(chances) else []
        place = np.searchsorted(edges, chances)
        points = [(chances[place == b].mean(), outcomes[place == b].mean()) for b in set(place)]
        series.append(Series(name=name, points=sorted(points)))
    return _plot("chance", series)


def _plot(kind: str, series: list[Series]) -> Plot:
    return Plot(
        key="calibration",
        title=say("frame.calibration"),
        x=Axis(title=say(f"frame.{kind}-x"), share=True),
        y=Axis(title=say(f"frame.{kind}-y"), share=True),
        series=series,
        diagonal=True,
        caption=say(f"frame.{kind}-caption"),
    )
