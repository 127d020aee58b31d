"""Which message draws the most response."""

import folkmoot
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
from folkmoot.cli.options import Json, Model
from folkmoot.cli.terminal import showing_progress


@forecast.command(name="messages")
def forecast_messages(
    file: Cases, /, *, history: History = None, model: Model = None, json: Json = False
) -> None:
    """Score the headlines or subject lines of each test. Higher draws more response.

    A line in is {"id", "arms": [{"text"}]}, or a row of CSV with the columns test and text. The
    history also has each arm's impressions and clicks. A line out is {"id", "scores"}.
    """
    with showing_progress() as progress:
        found = folkmoot.forecast_messages(file, history=history, model=model, progress=progress)
    for each in found:
        write_line(each.model_dump(mode="json"))


@backtest.command(name="messages")
def backtest_messages(
    file: Cases,
    /,
    *,
    folds: Folds = 5,
    seed: Seed = 0,
    out: Out = None,
    lang: Lang = "en",
    model: Model = None,
    json: Json = False,
) -> None:
    """Score the forecasts of messages on past tests, each by a fit on other stories."""
    with showing_progress() as progress:
        result = folkmoot.backtest_messages(
            file, folds=folds, seed=seed, out=out, lang=lang, model=model, progress=progress
        )
    show_backtest(result, json=json, lang=lang, out=out)
