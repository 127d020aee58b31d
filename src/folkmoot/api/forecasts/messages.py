"""Which message draws the most response."""

from contextlib import AbstractContextManager

from folkmoot.api.arguments import PathLike, model_spec
from folkmoot.api.forecasts.checks import check_out, check_stdin
from folkmoot.api.forecasts.publishing import publish
from folkmoot.backtest.messages.forecasting import MessageForecast, forecast
from folkmoot.backtest.messages.scoring import backtest
from folkmoot.backtest.result import Backtest
from folkmoot.casting.response.history import list_tests, read_history, text_of
from folkmoot.core.exports import Source
from folkmoot.core.language import Language
from folkmoot.core.progress import Progress, Silent
from folkmoot.core.tasks import Backend
from folkmoot.models.backends import is_chat, open_for_once

__all__ = ["MessageForecast", "backtest_messages", "forecast_messages"]


def forecast_messages(
    cases: Source,
    *,
    history: Source | None = None,
    model: str | None = None,
    progress: Progress | None = None,
) -> list[MessageForecast]:
    """Score each case's arms: higher draws more response.

    `cases` is a file, or records such as `{"id": 1, "arms": [{"text": "..."}]}`. `history` is the
    same, with the `impressions` and `clicks` of each arm.
    """
    spec, progress = model_spec(model), progress or Silent()
    check_stdin(cases, history)
    table, listed = list_tests(cases, named=False)
    for case in listed:
        if not case.arms:
            raise case.row.fault('"arms" is empty. List the messages to score.')
    asked = [(case.id, [text_of(arm) for arm in case.arms]) for case in listed]
    past = () if history is None else read_history(history, progress).tests
    if not asked:
        progress.note(f"{table.name} is empty.")
        return []
    with _opened(spec, progress) as backend:
        if backend.mock:
            progress.note("MOCK: a scripted model read these messages, and understood nothing.")
        return forecast(asked, past, backend)


def backtest_messages(
    cases: Source,
    *,
    folds: int = 5,
    seed: int = 0,
    out: PathLike | None = None,
    lang: Language = "en",
    model: str | None = None,
    progress: Progress | None = None,
) -> Backtest:
    """Score `forecast_messages` on past tests, by cross-validation that keeps each story whole."""
    spec, progress = model_spec(model), progress or Silent()
    check_out(out)
    history = read_history(cases, progress)
    with _opened(spec, progress) as backend:
        return publish(backtest(history, backend, progress, folds=folds, seed=seed), out, lang)


def _opened(spec: str, progress: Progress) -> AbstractContextManager[Backend]:
    if is_chat(spec):
        progress.note(f"The small local encoder reads the messages. Nothing is sent to {spec}.")
    return open_for_once(spec, progress, eager=False)
