"""Publish a finished study: `report.md`, `report.html`, the charts and `results.json`."""

import shlex
from dataclasses import replace
from pathlib import Path

from folkmoot.core.files import write_whole
from folkmoot.core.fitness import Fitness
from folkmoot.core.keys import content_key
from folkmoot.core.progress import Progress
from folkmoot.report.record import MODEL_TOPIC, Record, plain, study_key
from folkmoot.report.sections.limits import Judge
from folkmoot.report.writer.saved import Manuscript, read_manuscript
from folkmoot.store.study import Edition, open_study
from folkmoot.store.usage import Usage
from folkmoot.study.folder import (
    CHARTS,
    HTML,
    MARKDOWN,
    RESULTS,
    chart_file,
    existing_study,
    log_file,
)
from folkmoot.study.results import CitedClaim, NotableRun, Results, measured
from folkmoot.study.runs import Study, load_study
from folkmoot.study.sensitivity import notable_runs


def write_report(
    folder: Path, *, model: str, mock: bool, usage: Usage, fitness: Fitness | None = None
) -> Results:
    """A study that is already published keeps its words: only `usage` is brought up to date,
    and any file that is missing or altered is restored. The caller holds the folder's lock.
    """
    with open_study(existing_study(folder)) as store:
        study = load_study(store)
        written, current = read_manuscript(folder), study_key(study)
        shown = written and (written.finished == current or written.is_outdated(current))
        manuscript = written if shown else None
        judge = Judge(model, mock, usage.failed_calls, fitness)
        additions = [each and each.model_dump_json() for each in (fitness, manuscript)]
        key = content_key(current, model, mock, additions)
        stored = store.edition()
        if stored and stored.key == key:
            results = Results.model_validate_json(stored.renditions[RESULTS])
            results = results.model_copy(update={"usage": replace(usage)})
            edition = replace(stored, renditions={**stored.renditions, RESULTS: results.to_json()})
        else:
            edition, results = _new_edition(folder, study, key, judge, manuscript, replace(usage))
        if edition != stored:
            store.publish(edition)

    for chart in (folder / CHARTS).glob("*.svg"):
        file = chart_file(chart.stem)
        if stored and file in stored.renditions and file not in edition.renditions:
            chart.unlink()
    # results.json comes last, so whoever waits for it finds the rest.
    for file in sorted(edition.renditions, key=lambda file: file == RESULTS):
        path, text = folder / file, edition.renditions[file]
        inside = file in (MARKDOWN, HTML, RESULTS, chart_file(path.stem))
        if inside and not (path.is_file() and path.read_bytes() == text.encode()):
            write_whole(path, text)
    return results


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
    from folkmoot.report.blocks import charts_in, claims_in
    from folkmoot.report.compose import compose
    from folkmoot.report.draft import Draft
    from folkmoot.report.markdown import render_markdown
    from folkmoot.report.page import render_page
    from folkmoot.report.sources import load_sources
    from folkmoot.report.writer.joining import with_chapters

    draft = Draft(folder, study, load_sources(folder))
    report = compose(draft, judge)
    if manuscript:
        report = with_chapters(report, manuscript, draft)
    claims, charts = list(claims_in(report.blocks)), charts_in(report.blocks)
    record = Record(
        study=study_key(study),
        claims=(report.byline, *claims),
        notes=tuple(footnote.note for footnote in report.footnotes.values()),
        plotted=tuple(numbers for chart in charts for numbers in chart.plotted),
    )
    results = Results(
        **measured(study),
        model=judge.model,
        mock=judge.mock,
        fitness=judge.fitness,
        answer=plain(claims[0].parts),
        notable_runs=[
            NotableRun(arm=runs.arm, role=role, repeat=repeat, actions=log_file(runs.arm, repeat))
            for runs in study.arms.values()
            for role, repeat in notable_runs(runs).items()
        ],
        claims=[
            CitedClaim(
                text=plain(claim.parts).strip(),
                cites=list(claim.cites),
                by="model" if claim.topic.startswith(MODEL_TOPIC) else "code",
            )
            for claim in claims
            if claim.cites
        ],
        usage=usage,
    )
    renditions = {
        MARKDOWN: render_markdown(report, draft.phrases),
        HTML: render_page(report, draft.phrases),
        RESULTS: results.to_json(),
        **{chart_file(chart.name): chart.svg for chart in charts},
    }
    return Edition(key, record.model_dump_json(), renditions), results
