"""How segments answer a question."""

from contextlib import AbstractContextManager

from pydantic import BaseModel, JsonValue

from folkmoot.api.arguments import PathLike, at_least, model_spec
from folkmoot.api.forecasts.checks import check_out, check_stdin
from folkmoot.api.forecasts.publishing import publish
from folkmoot.backtest.result import Backtest
from folkmoot.backtest.surveys.reading import read_asked, read_polls
from folkmoot.backtest.surveys.scoring import backtest
from folkmoot.core.exports import Source
from folkmoot.core.language import Language
from folkmoot.core.progress import Progress, Silent
from folkmoot.core.tasks import Backend
from folkmoot.inquiry.surveys.polls.forecasting import Forecast, forecast
from folkmoot.inquiry.surveys.polls.shapes import Asked
from folkmoot.models.backends import open_for_once

__all__ = ["SurveyForecast", "backtest_survey", "forecast_survey"]

_NAMES_SHOWN = 5
_PLACES = 10


class SurveyForecast(BaseModel, frozen=True):
    id: JsonValue
    segments: dict[str, list[float]]
    """Each segment's shares, in the order of the options. They add up to 1."""
    low: dict[str, list[float]]
    high: dict[str, list[float]]
    """The ends of a 90% interval for each share."""
    scale: list[str]
    """The options that were read as a scale, from no or least to yes or most."""
    mock: bool


def forecast_survey(
    cases: Source,
    *,
    history: Source | None = None,
    model: str | None = None,
    progress: Progress | None = None,
) -> list[SurveyForecast]:
    """Forecast each case's answers by segment, fitted on the past polls in `history`.

    A case has `question`, `options` and `segments`, and may have everyone's shares as `topline`.
    """
    progress, spec = progress or Silent(), model_spec(model)
    check_stdin(cases, history)
    asked, polls = read_asked(cases), [] if history is None else read_polls(history)[1]
    if not asked:
        progress.note("There is no question to forecast.")
        return []
    with _opened(spec, progress) as backend:
        found = forecast(asked, polls, backend.judge)
    if strangers := list(dict.fromkeys(name for each in found for name in each.strangers)):
        more = f" and {len(strangers) - _NAMES_SHOWN} more" * (len(strangers) > _NAMES_SHOWN)
        progress.note(
            f"Nothing is known of {', '.join(strangers[:_NAMES_SHOWN])}{more}, so they get "
            "everyone's shares. Give --history with polls that asked them."
        )
    return [_line(case, each, backend.mock) for case, each in zip(asked, found, strict=True)]


def backtest_survey(
    polls: Source,
    *,
    folds: int | None = None,
    seed: int = 0,
    model: str | None = None,
    out: PathLike | None = None,
    lang: Language = "en",
    progress: Progress | None = None,
) -> Backtest:
    """Forecast each poll from the others, and score it beside the baselines.

    Without `folds`, up to 50 questions are left out one at a time, and more in five parts.
    """
    progress, spec = progress or Silent(), model_spec(model)
    check_out(out)
    folds, seed = None if folds is None else at_least("folds", folds, 2), at_least("seed", seed, 0)
    name, past = read_polls(polls)
    with _opened(spec, progress) as backend:
        return publish(backtest(name, past, backend, folds, seed, progress), out, lang)


def _opened(spec: str, progress: Progress) -> AbstractContextManager[Backend]:
    return open_for_once(spec, progress, eager=False, sent="the polls' questions")


def _line(case: Asked, found: Forecast, mock: bool) -> SurveyForecast:
    ends = {name: each.interval() for name, each in found.segments.items()}
    return SurveyForecast(
        id=case.id,
        segments={
            name: each.shares.round(_PLACES).tolist() for name, each in found.segments.items()
        },
        low={name: low.round(_PLACES).tolist() for name, (low, _) in ends.items()},
        high={name: high.round(_PLACES).tolist() for name, (_, high) in ends.items()},
        scale=[case.options[place] for place in found.scale.rungs],
        mock=mock,
    )
