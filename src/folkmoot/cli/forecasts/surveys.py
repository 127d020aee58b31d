"""How segments answer a question."""

from typing import Annotated

from cyclopts import Parameter

import folkmoot
from folkmoot.cli.forecasts.app import (
    Cases,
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
from folkmoot.cli.terminal import complain, showing_progress

Parts = Annotated[
    int | None,
    Parameter(help="Parts of the questions. Usually one for each, or 5 if there are over 50."),
]


@forecast.command(name="survey")
def forecast_survey(
    file: Cases, /, *, history: History = None, model: Model = None, json: Json = False
) -> None:
    """Forecast how each segment answers a closed question.

    A line in has "question", "options", "segments" and perhaps everyone's shares as "topline".
    A line out has each segment's shares under "segments", with "low" and "high".
    """
    with showing_progress() as progress:
        found = folkmoot.forecast_survey(file, history=history, model=model, progress=progress)
    if any(each.mock for each in found):
        complain("MOCK: a scripted model read these questions, and understood none of them.")
    for each in found:
        write_line(each.model_dump(mode="json"))


@backtest.command(name="survey")
def backtest_survey(
    file: Cases,
    /,
    *,
    folds: Parts = None,
    seed: Seed = 0,
    model: Model = None,
    out: Out = None,
    lang: Lang = "en",
    json: Json = False,
) -> None:
    """Score forecasts of answers by segment on real polls, with and without their toplines."""
    with showing_progress() as progress:
        result = folkmoot.backtest_survey(
            file, folds=folds, seed=seed, model=model, out=out, lang=lang, progress=progress
        )
    show_backtest(result, json=json, lang=lang, out=out)
