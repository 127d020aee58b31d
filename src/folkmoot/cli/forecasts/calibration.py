"""Fitting the platforms' priors to real cascades."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from folkmoot.cli.app import app
from folkmoot.cli.forecasts.app import Folds, Lang, Out, backtest, show_backtest
from folkmoot.cli.options import Json, Unused
from folkmoot.cli.terminal import complain, show_json, showing_progress

Histories = Annotated[
    list[Path],
    Parameter(name="HISTORY", help="Past cascades: JSON Lines, JSON, CSV or TSV; - for stdin."),
]


@Parameter(name="*")
@dataclass(frozen=True)
class Fitting:
    platform: Literal["microblog", "forum"] | None = None
    """For cascades that name none. Usually microblog."""
    whole_threads: bool = False
    """A forum's cascades begin with the thread's opening post, and not with a comment."""
    trials: int = 1000
    """Runs of the simulation, each with other constants."""
    seed: int = 0
    """The same seed gives the same numbers."""
    workers: int | None = None
    """Processes for the runs; the numbers do not depend on it. Usually one for each core."""


_USUAL = Fitting()


@app.command(sort_key=18)
def calibrate(
    histories: Histories,
    /,
    *,
    out: Path,
    fitting: Fitting = _USUAL,
    lang: Lang = "en",
    model: Unused = None,
    json: Json = False,
) -> None:
    """Fit the platforms' constants to your own past cascades. It calls no model.

    Args:
        out: The file for the priors, such as priors.json. A page of charts goes beside it.
    """
    from folkmoot.api.forecasts import calibration

    with showing_progress() as progress:
        result = calibration.calibrate(
            *map(str, histories), out=out, lang=lang, progress=progress, **vars(fitting)
        )
    if json:
        show_json(result.model_dump(mode="json"))
    else:
        show_backtest(result.comparison, json=False, lang=lang, out=None)
    complain(f"Wrote {out} and {out.with_suffix('.html')}. Give a study --priors {out}")


@backtest.command(name="cascades")
def backtest_cascades(
    histories: Histories,
    /,
    *,
    fitting: Fitting = _USUAL,
    folds: Folds = 5,
    out: Out = None,
    lang: Lang = "en",
    model: Unused = None,
    json: Json = False,
) -> None:
    """Set simulated cascades beside real ones that the fit has not seen. It calls no model."""
    from folkmoot.api.forecasts import calibration

    with showing_progress() as progress:
        result = calibration.backtest_cascades(
            *map(str, histories),
            folds=folds,
            out=out,
            lang=lang,
            progress=progress,
            **vars(fitting),
        )
    show_backtest(result, json=json, lang=lang, out=out)
