"""Publish a finished study: `report.md`, `report.html`, the charts and `results.json`."""

import shlex
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from folkmoot.core.files import write_whole
from folkmoot.core.fitness import Fitness
from folkmoot.core.keys import content_key
from folkmoot.core.progress import Progress
from folkmoot.report.record import study_key
from folkmoot.report.sections.limits import Judge
from folkmoot.report.writer.saved import Manuscript, read_manuscript
from folkmoot.store.study import Edition, open_study
from folkmoot.store.usage import Usage
from folkmoot.study.folder import (
    HTML,
    MARKDOWN,
    RESULTS,
    WORLD_FILES,
    chart_file,
    existing_study,
    log_file,
)
from folkmoot.study.results import NotableRun, Results, StudyResults, measured
from folkmoot.study.runs import Study, load_study
from folkmoot.study.sensitivity import notable_runs

Published = TypeVar("Published", bound=StudyResults)


def write_report(
    folder: Path, *, model: str, mock: bool, usage: Usage, fitness: Fitness | None = None
) -> Results:
    """Publish the study of a scenario. The caller holds the folder's lock."""
    with open_study(existing_study(folder)) as store:
        study = load_study(store)
    written, current = read_manuscript(folder), study_key(study)
    shown = written and (written.finished == current or written.is_outdated(current))
    manuscript = written if shown else None
    judge = Judge(model, mock, usage.failed_calls, fitness)
    additions = [each and each.model_dump_json() for each in (fitness, manuscript)]
    key = content_key(current, model, mock, additions)
    new_edition = partial(_new_edition, folder, study, key, judge, manuscript, replace(usage))
    return publish(folder, key, Results, usage, new_edition)


def publish(
    folder: Path,
    key: str,
    shape: type[Published],
    usage: Usage,
    new_edition: Callable[[], tuple[Edition, Published]],
) -> Published:
    """A study that is already published under this key keeps its words: only `usage` is brought
    up to date, and any file that is missing or altered is restored.
    """
    with open_study(existing_study(folder)) as store:
        stored = store.edition()
        if stored and stored.key == key:
            results = shape.model_validate_json(stored.renditions[RESULTS])
            results = results.model_copy(update={"usage": replace(usage)})
            edition = replace(stored, renditions={**stored.renditions, RESULTS: results.to_json()})
        else:
            edition, results = new_edition()
        if edition != stored:
            store.publish(edition)

    for file in stored.renditions if stored else ():
        if file not in edition.renditions and _is_ours(file):
            (folder / file).unlink(missing_ok=True)
    # results.json comes last, so whoever waits for it finds the rest.
    for file in sorted(edition.renditions, key=lambda file: file == RESULTS):
        path, text = folder / file, edition.renditions[file]
        if _is_ours(file) and not (path.is_file() and path.read_bytes() == text.encode()):
            write_whole(path, text)
    return results


def _is_ours(file: str) -> bool:
    """The names come from a database, which anyone may have written."""
    return file in (MARKDOWN, HTML, RESULTS, *WORLD_FILES, chart_file(Path(file).stem))


def note_outdated_chapters(folder: Path, progress: Progress) -> None:
    """Tell the user if an edit has taken a model's chapters out of the report."""
    if (written := read_manuscript(folder)) is None:
        return
    with open_study(existing_study(folder)) as store:
        outdated = written.is_outdated(study_key(load_study(store)))
    if outdated:
        command = shlex.join(["folkmoot", "write", str(folder), "--model", written.model])
        progress.note(
            f"The study has changed, so the report leaves out the chapters by {written.model}. "
            f"To have them written again, run: {command}"
        )


def _new_edition(
    folder: Path, study: Study, key: str, judge: Judge, manuscript: Manuscript | None, usage: Usage
) -> tuple[Edition, Results]:
    # Charts and templates are slow to import, and a published study needs neither.
    from folkmoot.report.compose import compose
    from folkmoot.report.draft import Draft
    from folkmoot.report.edition import cited_claims, edition_of, first_sentence
    from folkmoot.report.sources import load_sources
    from folkmoot.report.writer.joining import with_chapters

    draft = Draft(folder, study, load_sources(folder))
    report = compose(draft, judge)
    if manuscript:
        report = with_chapters(report, manuscript, draft)
    results = Results(
        **measured(study),
        model=judge.model,
        mock=judge.mock,
        fitness=judge.fitness,
        answer=first_sentence(report),
        notable_runs=[
            NotableRun(arm=runs.arm, role=role, repeat=repeat, actions=log_file(runs.arm, repeat))
            for runs in study.arms.values()
            for role, repeat in notable_runs(runs).items()
        ],
        claims=cited_claims(report),
        usage=usage,
    )
    kept = draft.facts.track_record
    edition = edition_of(report, draft.phrases, results, key, study_key(study), track_record=kept)
    return edition, results
