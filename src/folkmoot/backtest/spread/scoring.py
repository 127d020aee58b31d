"""The backtest of spread: each cascade is forecast by a fit that never saw it."""

from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np

from folkmoot.backtest.folds import grouped_folds, held_out, linked
from folkmoot.backtest.plots import interval_calibration
from folkmoot.backtest.result import Axis, Backtest, Measure, Method, Plot, Series, Split
from folkmoot.backtest.scores import measure
from folkmoot.backtest.spread.baselines import Baselines, LogNormal
from folkmoot.backtest.spread.branching import Floats
from folkmoot.backtest.spread.cascades import Cascade
from folkmoot.backtest.spread.forecasting import Forecaster
from folkmoot.backtest.spread.outlook import LEVEL, Outlook
from folkmoot.backtest.wording import say
from folkmoot.core.progress import Progress

By = Literal["event", "cascade"]
Forecast = Outlook | LogNormal
Forecasting = Callable[[Sequence[Cascade], Sequence[Cascade]], Sequence[Forecast]]

_LEVELS = (0.5, 0.6, 0.7, 0.8, LEVEL, 0.95)
_OURS, _RIVAL = "folkmoot", "szabo-huberman"
_BASELINES = (_RIVAL, "no-growth")
_ENOUGH_EVENTS = 10
"""With fewer, the scores' intervals resample cascades."""
_TELLING = 5
"""Cascades of so many posts do not have the same times by chance, so they are copies."""
_MOST_PLOTTED = 1000


def score_spread(
    cascades: Sequence[Cascade],
    *,
    data: str,
    observed: float,
    horizon: float,
    by: By,
    folds: int,
    seed: int,
    progress: Progress,
) -> Backtest:
    alone, events = _groups(cascades, "cascade"), _groups(cascades, "event")
    if len(set(events)) in (1, len(set(alone))):
        by = "cascade"
    groups = events if by == "event" else alone
    parts = grouped_folds(groups, folds, seed)
    methods, forecasts = _methods(observed, horizon), dict[str, list[Forecast]]()
    for done, (key, method) in enumerate(methods.items(), start=1):
        forecasts[key] = held_out(cascades, parts, method)
        progress.advance("Scoring forecasts", done, len(methods))
    truth = np.array([case.count(horizon) for case in cascades], dtype=float)
    few = by == "event" and len(set(events)) < _ENOUGH_EVENTS
    return Backtest(
        kind="spread",
        title=say("spread.title", observed=observed, horizon=horizon),
        data=data,
        cases=len(cascades),
        settings={"observed": observed, "horizon": horizon, "split": by},
        split=Split(by=say(f"spread.by-{by}"), folds=len(parts), groups=len({*groups}), seed=seed),
        methods=[_method(key) for key in methods],
        measures=_measures(forecasts, truth, alone if few else groups),
        calibration=interval_calibration(
            {
                _method(key).name: {at: _inside(forecasts[key], truth, at) for at in _LEVELS}
                for key in (_OURS, _RIVAL)
            }
        ),
        charts=[_outcomes(forecasts[_OURS], truth)],
        notes=[
            say("spread.note-fits"),
            say("spread.note-counts"),
            *([say("spread.note-few", n=len(set(events)))] if few else []),
        ],
    )


def _groups(cascades: Sequence[Cascade], by: By) -> list[str]:
    return linked(
        [
            ("id", case.id),
            *([("times", hash(case.times))] if len(case.times) >= _TELLING else []),
            *([("event", case.event)] if case.event and by == "event" else []),
        ]
        for case in cascades
    )


def _methods(observed: float, horizon: float) -> dict[str, Forecasting]:
    def mechanism(*, interaction: bool = True, fitted: bool = True) -> Forecasting:
        forecaster = Forecaster(observed, horizon, interaction=interaction)

        def forecast(train: Sequence[Cascade], test: Sequence[Cascade]) -> list[Outlook]:
            fit = forecaster.fit(train) if fitted else forecaster.assumed()
            return [forecaster.outlook(case, [fit]) for case in test]

        return forecast

    plain = Baselines(observed, horizon)
    return {
        _OURS: mechanism(),
        _RIVAL: plain.szabo_huberman,
        "no-growth": plain.no_growth,
        "no-interaction": mechanism(interaction=False),
        "no-model": plain.regression,
        "no-history": mechanism(fitted=False),
        "no-conditioning": plain.unconditioned,
    }


def _method(key: str) -> Method:
    return Method(
        key=key,
        name=say(f"spread.{key}"),
        role="method" if key == _OURS else "baseline" if key in _BASELINES else "ablation",
    )


def _measures(
    forecasts: dict[str, list[Forecast]], truth: Floats, groups: list[str]
) -> list[Measure]:
    errors = {
        key: np.log([forecast.centre() for forecast in each] / truth) ** 2
        for key, each in forecasts.items()
    }
    ranged = {key: each for key, each in forecasts.items() if key != "no-growth"}
    inside = {key: _inside(each, truth, LEVEL) for key, each in ranged.items()}
    widths, scores = {}, {}
    for key, each in ranged.items():
        low, high = np.log(_ends(each, LEVEL) / truth)
        widths[key] = high - low
        scores[key] = high - low + 2 / (1 - LEVEL) * (low.clip(0) + (-high).clip(0))
    return [
        measure("msle", say("spread.msle"), errors, groups),
        measure(
            "coverage",
            say("spread.coverage"),
            inside,
            groups,
            better="neither",
            unit="share",
            aim=LEVEL,
        ),
        measure("width", say("spread.width"), widths, groups),
        measure("interval-score", say("spread.interval-score"), scores, groups),
    ]


def _ends(forecasts: Sequence[Forecast], level: float) -> Floats:
    return np.array([forecast.interval(level) for forecast in forecasts], dtype=float).T


def _inside(forecasts: Sequence[Forecast], truth: Floats, level: float) -> Floats:
    low, high = _ends(forecasts, level)
    return np.asarray((low <= truth) & (truth <= high), dtype=float)


def _outcomes(forecasts: Sequence[Forecast], truth: Floats) -> Plot:
    centres = (round(forecast.centre(), 1) for forecast in forecasts)
    points = sorted(zip(centres, truth.tolist(), strict=True))
    shown = points[:: -(-len(points) // _MOST_PLOTTED)]
    return Plot(
        key="outcomes",
        title=say("spread.outcomes"),
        x=Axis(title=say("spread.forecast"), log=True),
        y=Axis(title=say("spread.outcome"), log=True),
        series=[Series(name=_method(_OURS).name, points=shown, joined=False)],
        diagonal=True,
    )
