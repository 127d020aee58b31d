"""How far a post spreads."""

from dataclasses import asdict
from typing import Annotated, Literal

from cyclopts import Parameter

from folkmoot.cli.forecasts.app import (
    Cases,
    Folds,
    History,
    Lang,
    Out,
    Seed,
    backtest,
    forecast,
    show_backtest,
)
from folkmoot.cli.json_lines import write_line
from folkmoot.cli.options import Json, Unused
from folkmoot.cli.terminal import complain, showing_progress

Observed = Annotated[float, Parameter(help="The minutes that the forecast may see.")]
Horizon = Annotated[float, Parameter(help="The minute whose count is forecast.")]
Split = Annotated[Literal["event", "cascade"], Parameter(help="What stays within one fold.")]


@forecast.command(name="spread")
def forecast_spread(
    file: Cases,
    /,
    *,
    observed: Observed = 60,
    horizon: Horizon = 1440,
    history: History = None,
    model: Unused = None,
    json: Json = False,
) -> None:
    """Forecast how many posts a cascade will hold, from its first minutes. It calls no model.

    A line in has "times": minutes since the first post. A line out has "median", "low" and "high".
    """
    from folkmoot.api.forecasts import spread

    with showing_progress() as progress:
        forecasts = spread.forecast_spread(
            file, observed=observed, horizon=horizon, history=history, progress=progress
        )
    if not forecasts:
        complain(f"{'stdin' if file == '-' else file} is empty.")
    for each in forecasts:
        write_line(asdict(each))


@backtest.command(name="spread")
def backtest_spread(
    file: Cases,
    /,
    *,
    observed: Observed = 60,
    horizon: Horizon = 1440,
    split: Split = "event",
    folds: Folds = 5,
    seed: Seed = 0,
    out: Out = None,
    lang: Lang = "en",
    model: Unused = None,
    json: Json = False,
) -> None:
    """Score forecasts of spread on cascades that have run their course. It calls no model."""
    from folkmoot.api.forecasts import spread

    with showing_progress() as progress:
        result = spread.backtest_spread(
            file,
            observed=observed,
            horizon=horizon,
            split=split,
            folds=folds,
            seed=seed,
            out=out,
            lang=lang,
            progress=progress,
        )
    show_backtest(result, json=json, lang=lang, out=out)
