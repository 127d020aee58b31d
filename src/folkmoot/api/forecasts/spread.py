"""How far a post spreads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from folkmoot.api.arguments import PathLike
from folkmoot.api.forecasts.checks import check_out, check_stdin
from folkmoot.api.forecasts.publishing import publish
from folkmoot.backtest.result import Backtest
from folkmoot.backtest.spread.cascades import Cascade
from folkmoot.backtest.spread.forecasting import Forecaster, check_minutes
from folkmoot.backtest.spread.outlook import LEVEL, Outlook
from folkmoot.backtest.spread.reading import cascade_table, cascades_of, read_cascades
from folkmoot.backtest.spread.scoring import By, score_spread
from folkmoot.backtest.spread.shipped import shipped_fits
from folkmoot.core.errors import InputError
from folkmoot.core.exports import Source
from folkmoot.core.language import Language
from folkmoot.core.progress import Progress, Silent

_SHORT_HISTORY = 20


@dataclass(frozen=True)
class SpreadForecast:
    """The count of posts at the horizon, with the first."""

    id: Any
    median: float
    """The centre in ratio: the median of the log-normal law that best fits the forecast."""
    low: int
    high: int
    """With `low`, the shortest interval in ratio that has a chance of 90%."""
    even_odds: int
    """The exact median. Where a cascade may well be over, it lies under `median`."""
    seen: int


def forecast_spread(
    cases: Source,
    *,
    observed: float = 60,
    horizon: float = 1440,
    history: Source | None = None,
    progress: Progress | None = None,
) -> list[SpreadForecast]:
    """Each cascade's count at `horizon`, from its posts up to `observed`. Both are in minutes.

    `cases` and `history` are files, or lists such as `[{"id": "a", "times": [0, 2.5, 9]}]`.
    """
    progress = progress or Silent()
    check_minutes(observed, horizon)
    check_stdin(cases, history)
    cascades = read_cascades(cases, trees=False, progress=progress)
    forecaster = Forecaster(observed, horizon)
    if history is None:
        fits = shipped_fits(observed, horizon)
    else:
        past = _outcomes(history, observed, horizon, progress)[1]
        fits = [forecaster.fit(past)]
        _note_strangers(cascades, past, observed, progress)
    forecasts = []
    for done, cascade in enumerate(cascades, start=1):
        forecasts.append(_forecast(cascade, forecaster.outlook(cascade, fits)))
        progress.advance("Forecasting", done, len(cascades))
    return forecasts


def backtest_spread(
    cases: Source,
    *,
    observed: float = 60,
    horizon: float = 1440,
    split: By = "event",
    folds: int = 5,
    seed: int = 0,
    out: PathLike | None = None,
    lang: Language = "en",
    progress: Progress | None = None,
) -> Backtest:
    """Score `forecast_spread` by cross-validation, beside baselines and ablations.

    The cascades of one event stay in one fold, if the cases name two events or more.
    """
    progress = progress or Silent()
    check_minutes(observed, horizon)
    if horizon == observed:
        raise InputError("--horizon equals --observed, which leaves nothing to forecast. Raise it.")
    if split not in ("event", "cascade"):
        raise InputError(f"--split is {split!r}. Give event or cascade.")
    check_out(out)
    data, cascades = _outcomes(cases, observed, horizon, progress)
    result = score_spread(
        cascades,
        data=data,
        observed=observed,
        horizon=horizon,
        by=split,
        folds=folds,
        seed=seed,
        progress=progress,
    )
    return publish(result, out, lang)


def _outcomes(
    source: Source, observed: float, horizon: float, progress: Progress
) -> tuple[str, Sequence[Cascade]]:
    table = cascade_table(source)
    cascades = cascades_of(table, trees=False, progress=progress)
    if not cascades:
        raise InputError(f"{table.name} holds no cascades. Give past ones, with all their times.")
    if horizon > observed and all(case.count(horizon) == case.count(observed) for case in cascades):
        progress.note(
            f"No cascade in {table.name} has a post between minutes {observed:g} and {horizon:g}, "
            "so the fit expects none. Check that their times are minutes, and run to the horizon."
        )
    if len(cascades) < _SHORT_HISTORY:
        progress.note(
            f"{table.name} holds only {len(cascades)} cascades, so the fit leans on assumptions. "
            f"Give {_SHORT_HISTORY} or more if you can."
        )
    return table.name, cascades


def _note_strangers(
    cascades: Sequence[Cascade], past: Sequence[Cascade], observed: float, progress: Progress
) -> None:
    least = min(case.count(observed) for case in past)
    if strangers := sum(case.count(observed) < least / 4 for case in cascades):
        progress.note(
            f"Every past cascade had {least:,} posts or more by minute {observed:g}, and "
            f"{strangers:,} of the new ones had far fewer. Their forecasts assume that they are "
            "like the history, and may be much too high. Add smaller cascades to the history."
        )


def _forecast(cascade: Cascade, outlook: Outlook) -> SpreadForecast:
    low, high = outlook.interval(LEVEL)
    median = round(outlook.centre(), 2)
    return SpreadForecast(cascade.id, median, low, high, outlook.quantile(0.5), outlook.seen)
