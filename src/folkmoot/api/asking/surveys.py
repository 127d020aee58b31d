"""Put one question to whole groups of a study's cast."""

from collections.abc import Sequence
from pathlib import Path

from folkmoot.api.arguments import PathLike
from folkmoot.api.asking.inquiries import open_inquiry
from folkmoot.backtest.surveys.reading import read_polls
from folkmoot.core.errors import InputError
from folkmoot.core.exports import Source
from folkmoot.core.progress import Progress, Silent
from folkmoot.inquiry.respondents.moment import choose_moment
from folkmoot.inquiry.surveys import survey as surveying
from folkmoot.inquiry.surveys.result import Survey, write_csv

__all__ = ["Survey", "survey"]


def survey(
    study: PathLike,
    question: str,
    options: Sequence[str] = (),
    *,
    scale: int | None = None,
    ends: tuple[str, str] | None = None,
    segments: Sequence[str] = (),
    arm: str | None = None,
    round: int | None = None,
    history: Source | None = None,
    csv: PathLike | None = None,
    model: str | None = None,
    max_calls: int | None = None,
    progress: Progress | None = None,
) -> Survey:
    """Ask a single choice among `options`, a `scale` from 1, or else free text.

    `segments` names the groups to ask, principals too; the default is every segment, at the end
    of the baseline. The intervals are over the runs. `history` holds past polls, which set where
    the crowd starts.
    """
    progress, choices = progress or Silent(), surveying.checked_options(options, scale, ends)
    if csv is not None and (Path(csv).suffix.lower() != ".csv" or Path(csv).is_dir()):
        raise InputError(f"--csv is {csv}. Give the name of a file that ends in .csv.")
    if history is not None and not choices:
        raise InputError("--history needs a closed question. Add --option or --scale.")
    polls = [] if history is None else read_polls(history)[1]
    with open_inquiry(study, model, max_calls, progress) as opened:
        found = surveying.survey(
            opened.folder,
            choose_moment(opened.study, arm, round),
            question,
            choices,
            [segments] if isinstance(segments, str) else segments,
            opened.backend,
            progress,
            kind="scale" if scale else "choice" if choices else "free",
            polls=polls,
        ).model_copy(update={"mock": opened.mock})
    if csv is not None:
        try:
            write_csv(found, Path(csv))
        except OSError as error:
            raise InputError(
                f"Cannot write {csv}: {error.strerror}. Close it if it is open, or give --csv "
                "another place."
            ) from None
    return found
