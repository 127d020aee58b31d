"""Fitting the platforms' priors to real cascades."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from folkmoot.api.arguments import PathLike, at_least, worker_count
from folkmoot.api.forecasts.checks import check_out
from folkmoot.api.forecasts.publishing import publish
from folkmoot.backtest.calibration.calibrating import Calibration as Calibration
from folkmoot.backtest.calibration.calibrating import Calibrator
from folkmoot.backtest.calibration.history import History, history_of
from folkmoot.backtest.result import Backtest
from folkmoot.backtest.spread.reading import cascade_table, cascades_of
from folkmoot.core.errors import InputError
from folkmoot.core.exports import Source
from folkmoot.core.files import write_whole
from folkmoot.core.language import Language
from folkmoot.core.progress import Progress, Silent
from folkmoot.study.executor import open_executor
from folkmoot.worlds.platforms.priors import dump_priors, load_priors
from folkmoot.worlds.platforms.scenario import Platform

USUAL_TRIALS = 1000
_FEWEST_TRIALS = 150


def calibrate(
    *histories: Source,
    out: PathLike | None = None,
    platform: Platform | None = None,
    whole_threads: bool = False,
    trials: int = USUAL_TRIALS,
    seed: int = 0,
    workers: int | None = None,
    lang: Language = "en",
    progress: Progress | None = None,
) -> Calibration:
    """Fit the platforms' constants to past cascades, by running the simulation on trial values.

    `out` gets the priors, for the `priors` of `run` and `simulate`. A page with the same name and
    the ending `.html` sets the real cascades beside simulated ones.
    """
    progress = progress or Silent()
    if out is not None:
        _check_file(Path(out))
    history = _history(histories, platform, whole_threads, progress)
    with _calibrator(history, trials, seed, workers, progress) as calibrator:
        calibration = calibrator.calibrate()
    if out is not None:
        from folkmoot.report.backtest_page import backtest_page

        write_whole(Path(out), dump_priors(calibration.priors))
        write_whole(Path(out).with_suffix(".html"), backtest_page(calibration.comparison, lang))
    return calibration


def backtest_cascades(
    *histories: Source,
    platform: Platform | None = None,
    whole_threads: bool = False,
    trials: int = USUAL_TRIALS,
    folds: int = 5,
    seed: int = 0,
    workers: int | None = None,
    out: PathLike | None = None,
    lang: Language = "en",
    progress: Progress | None = None,
) -> Backtest:
    """Calibrate on some cascades, and compare the simulation with the rest, fold by fold."""
    progress = progress or Silent()
    check_out(out)
    history = _history(histories, platform, whole_threads, progress)
    with _calibrator(history, trials, seed, workers, progress) as calibrator:
        result = calibrator.backtest(folds)
    return publish(result, out, lang)


def _history(
    sources: Sequence[Source], platform: Platform | None, whole_threads: bool, progress: Progress
) -> History:
    if not sources:
        raise InputError("Give a file of past cascades.")
    if platform not in (None, "microblog", "forum"):
        raise InputError(f"--platform is {platform!r}. Give microblog or forum.")
    tables = [cascade_table(source) for source in sources]
    cascades = [each for table in tables for each in cascades_of(table, progress=progress)]
    # The name goes into reports, which others read, so it leaves out the folder.
    name = ", ".join(Path(table.name).name for table in tables)
    return history_of(name, cascades, platform, whole_threads)


@contextmanager
def _calibrator(
    history: History, trials: int, seed: int, workers: int | None, progress: Progress
) -> Iterator[Calibrator]:
    at_least("trials", trials, _FEWEST_TRIALS)
    at_least("seed", seed, 0)
    with open_executor(worker_count(workers)) as executor:
        yield Calibrator(history, trials, seed, executor, progress)


def _check_file(out: Path) -> None:
    """Before the work. Only earlier priors are overwritten, and never a history."""
    if out.suffix.lower() != ".json" or out.is_dir():
        raise InputError(f"--out is {out}. Give a file that ends in .json, such as priors.json.")
    check_out(out.parent)
    if out.exists():
        try:
            load_priors(out)
        except InputError:
            raise InputError(f"{out} holds something else. Choose another --out.") from None
    elif (page := out.with_suffix(".html")).exists():
        raise InputError(f"The fit's page would overwrite {page}. Choose another --out.")
