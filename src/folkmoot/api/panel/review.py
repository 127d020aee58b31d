"""The panel reads a finished study, and proposes arms for it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from folkmoot.api.arguments import PathLike, model_spec
from folkmoot.core.errors import InputError
from folkmoot.core.language import Language
from folkmoot.core.progress import Progress, Silent
from folkmoot.core.tasks import Writer
from folkmoot.models.backends import is_chat, open_backend
from folkmoot.panel.review.model import Review
from folkmoot.panel.review.of_scenario import review_scenario
from folkmoot.panel.review.of_world import review_world
from folkmoot.panel.review.writing import write_review
from folkmoot.report.dossier import Dossier
from folkmoot.store.ledger import Ledger
from folkmoot.store.study import open_study
from folkmoot.study.folder import LEDGER, STUDY, existing_study
from folkmoot.study.runs import holds_world
from folkmoot.study.worlds.runs import load_world_study

FOLDER = "review"


def review_study(
    study: PathLike,
    *,
    out: PathLike | None = None,
    workspace: PathLike | None = None,
    lang: Language | None = None,
    model: str | None = None,
    progress: Progress | None = None,
) -> Review:
    """What each expert sees in the study, and commands that add the arms which they propose.

    The study is only read. `out`, usually `review/` inside it, gets the pages and the files that
    the commands name. A chat `model` words new statements. `workspace` holds a world's custom
    modules, which are run to try each arm.
    """
    folder, progress, spec = Path(study), progress or Silent(), model_spec(model)
    if lang not in (None, "en", "zh"):
        raise InputError(f"--lang is {lang!r}. Give en or zh.")
    with open_study(existing_study(folder)) as store:
        world = load_world_study(store) if holds_world(store) else None
    target = _own_folder(folder / FOLDER if out is None else Path(out))
    if world:
        within = None if workspace is None else Path(workspace)
        findings = review_world(folder, world, target, within, lang, progress)
    else:
        with _writer(spec, target, progress) as writer:
            findings = review_scenario(Dossier(folder, lang), target, writer)
    try:
        return write_review(findings, target)
    except OSError as error:
        raise InputError(
            f"Cannot write to {target}: {error.strerror}. Give --out a writable folder."
        ) from None


def _own_folder(target: Path) -> Path:
    """A review writes an `init_config.json`, which must never replace the user's own."""
    theirs = [
        name for name in (STUDY, "init_config.json", "steps.yaml") if (target / name).exists()
    ]
    if theirs and (STUDY in theirs or not (target / "review.json").exists()):
        raise InputError(f"{target} holds {theirs[0]}. Give --out a folder for the review alone.")
    return target


@contextmanager
def _writer(spec: str, target: Path, progress: Progress) -> Iterator[Writer | None]:
    if not is_chat(spec):
        yield None
        return
    target.mkdir(parents=True, exist_ok=True)
    with (
        closing(Ledger(target / LEDGER)) as ledger,
        open_backend(spec, ledger, progress, eager=False, sent="parts of the scenario") as backend,
    ):
        yield backend.writer
