"""Check a published study, without writing to it.

The files are compared with the edition in `study.db`, and that edition's quotes and numbers
with the documents and the runs. No template is rendered, so rewording them breaks nothing.
"""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from folkmoot.core.errors import FolkmootError
from folkmoot.report.differences import text_differences, value_differences
from folkmoot.report.figures import FORMATS, Facts, Numbers
from folkmoot.report.layout import LAYOUT
from folkmoot.report.record import Claim, Figure, Note, Quote, Record, plain, read_record, study_key
from folkmoot.report.sources import Sources, load_sources
from folkmoot.report.worlds.facts import WorldFacts
from folkmoot.store.study import Edition, StoredLog, open_study
from folkmoot.study.actions import file_digest
from folkmoot.study.folder import EVIDENCE, RESULTS, SCENARIO, STUDY, chart_file, existing_study
from folkmoot.study.replay import replay
from folkmoot.study.results import measured
from folkmoot.study.runs import Runs, Study, holds_world, load_study, outcome_fields
from folkmoot.study.sensitivity import notable_runs
from folkmoot.study.worlds.plan import BASELINE
from folkmoot.study.worlds.results import measured as measured_world
from folkmoot.study.worlds.runs import WorldStudy, load_world_study
from folkmoot.worlds.platforms.scenario_file import load_scenario

_MOST_OF_A_KIND = 10
_UTTERED = ("act-", "int-")
_RESUME = "Run the same command again to finish it."


def verify(folder: Path) -> list[str]:
    """The faults, each naming its place. None means that the study holds."""
    if (folder / RESULTS).is_file() and not (folder / STUDY).exists():
        return [f"{STUDY} is missing, so nothing can be checked"]
    path = existing_study(folder)
    try:
        with open_study(path) as store:
            study = load_world_study(store) if holds_world(store) else load_study(store)
            edition, logs = store.edition(), store.logs()
        if edition is None:
            return [f"The study has no report yet. {_RESUME}"]
        record, sources = read_record(edition.record), load_sources(folder)
    except FolkmootError as error:
        return [str(error)]
    if record.study != (study.key if isinstance(study, WorldStudy) else study_key(study)):
        return [f"The report is of an earlier scenario than the runs. {_RESUME}"]

    checks = [
        *(_file_faults(folder, f, text) for f, text in edition.renditions.items() if f != LAYOUT),
        _log_faults(folder, logs),
        _citation_faults(folder, record, sources),
    ]
    if isinstance(study, WorldStudy):
        checks += [
            _figure_faults(record, WorldFacts(study)),
            _results_faults(edition, record, measured_world(study)),
            _world_replay_faults(study),
        ]
    else:
        facts = Facts(folder, study)
        checks += [
            _scenario_faults(folder, study),
            _uttered_faults(folder, record, facts),
            _figure_faults(record, facts),
            _results_faults(edition, record, measured(study)),
            *map(_replay_faults, {runs.series: runs for runs in study.arms.values()}.values()),
        ]
    faults = (fault for check in checks for fault in islice(check, _MOST_OF_A_KIND))
    return list(dict.fromkeys(faults))


def is_of_another_engine(folder: Path) -> bool:
    """If so, `verify` checks the stored runs, and cannot play them again."""
    from folkmoot.study.worlds.running import as_it_ran
    from folkmoot.worlds.platforms.run import ENGINE_VERSION

    with open_study(existing_study(folder)) as store:
        if not holds_world(store):
            return any(r.engine != str(ENGINE_VERSION) for r in load_study(store).arms.values())
        study = load_world_study(store)
    return study.plan.is_self_contained and not as_it_ran(study.plan, study.arms[BASELINE].engine)


def _file_faults(folder: Path, file: str, published: str) -> Iterator[str]:
    try:
        text = (folder / file).read_bytes().decode("utf-8-sig")
        if file == RESULTS:
            differences = value_differences(json.loads(text), json.loads(published))
            yield from (f"{file}: {difference}" for difference in differences)
        else:
            yield from text_differences(file, text, published)
    except FileNotFoundError:
        yield f"{file} is missing"
    except (OSError, ValueError) as error:
        yield f"{file} cannot be read: {error}"


def _scenario_faults(folder: Path, study: Study) -> Iterator[str]:
    if not (folder / SCENARIO).is_file():
        yield f"{SCENARIO} is missing"
        return
    try:
        found = load_scenario(folder / SCENARIO)
    except FolkmootError as error:
        yield str(error)
        return
    for difference in value_differences(found.model_dump(), study.written.model_dump()):
        yield f"{SCENARIO} is not the scenario that was run: {difference}"


def _log_faults(folder: Path, logs: list[StoredLog]) -> Iterator[str]:
    for log in logs:
        if (digest := file_digest(folder / log.file)) != log.digest:
            yield f"{log.file} {'has been altered' if digest else 'is missing'}"


def _statements(record: Record) -> Iterator[tuple[str, Claim | Note]]:
    for claim in record.claims:
        yield f"The claim {plain(claim.parts)[:50]!r}", claim
    for note in record.notes:
        yield f"The note {note.id}", note


def _citation_faults(folder: Path, record: Record, sources: Sources) -> Iterator[str]:
    if not (folder / EVIDENCE).is_file() and any(n.origin == "source" for n in record.notes):
        yield f"{EVIDENCE} is missing"
        return
    # Spans are cut from the document's text, not taken from the copy that a passage holds.
    spans = {p.id: d.text[p.start : p.end] for d in sources.documents for p in d.passages}
    known = spans.keys() | {note.id for note in record.notes if note.origin != "source"}
    for place, statement in _statements(record):
        for cite in statement.cites:
            if cite not in known:
                yield f"{place} cites {cite}, which does not resolve"
            elif cite in spans and sources.passages[cite].text != spans[cite]:
                yield f"{EVIDENCE}: the passage {cite} is not a verbatim span of its document"
        for part in _quotes(statement):
            written = not part.passage.startswith(_UTTERED)
            if written and part.text not in spans.get(part.passage, ""):
                yield f"{place} has a quote that is not verbatim in {part.passage}"


def _uttered_faults(folder: Path, record: Record, facts: Facts) -> Iterator[str]:
    """Simulated words that a model's chapters repeat, from a post or an interview."""
    notes = {note.id: plain(note.parts) for note in record.notes}

    def words_of(source: str) -> str:
        if source.startswith("act-"):
            return facts.action(source).text or ""
        from folkmoot.inquiry.interviews.citations import find_testimony

        # The record keeps its own copy, so a study still verifies without its interviews.
        saved = find_testimony(folder, source)
        return saved.text if saved else notes[source]

    for place, statement in _statements(record):
        for part in _quotes(statement):
            if part.passage.startswith(_UTTERED):
                try:
                    if part.text not in words_of(part.passage):
                        yield f"{place} has words that are not verbatim in {part.passage}"
                except (FolkmootError, LookupError, ValueError):
                    yield f"{place} has words from {part.passage}, which does not resolve"


def _quotes(statement: Claim | Note) -> list[Quote]:
    return [part for part in statement.parts if isinstance(part, Quote)]


def _figure_faults(record: Record, facts: Numbers) -> Iterator[str]:
    for place, statement in _statements(record):
        for part in statement.parts:
            if not isinstance(part, Figure):
                continue
            try:
                shown = FORMATS[part.format](facts.value(part.source, part.field))
            except FolkmootError as error:
                yield str(error)
            except (LookupError, ValueError, AttributeError):
                yield f"{place} shows {part.text} from {part.source}, which does not resolve"
            else:
                if shown != part.text:
                    yield f"{place} shows {part.text}, but {part.source} gives {shown}"
    for drawn in record.plotted:
        values = facts.series(drawn.source, drawn.field)
        if any(value_differences(drawn.values, values, recomputed=True)):
            yield f"{chart_file(drawn.chart)} does not follow from the stored runs"


def _results_faults(edition: Edition, record: Record, measures: dict[str, Any]) -> Iterator[str]:
    results = json.loads(edition.renditions[RESULTS])
    claims = [{"text": plain(c.parts).strip(), "cites": c.cites} for c in record.claims if c.cites]
    expected = measures | {"claims": claims}
    for difference in value_differences(results, expected, recomputed=True):
        yield f"{RESULTS} does not follow from the stored runs: {difference}"


def _world_replay_faults(study: WorldStudy) -> Iterator[str]:
    from folkmoot.study.worlds.running import played_again

    runs = study.arms[BASELINE]
    if replayed := played_again(study.plan, runs.engine):
        stored = runs.outcomes[0].model_dump(include={"metrics", "curves", "answers"})
        found = value_differences(stored, replayed.model_dump(), recomputed=True)
        for difference in islice(found, 1):
            yield f"{STUDY}: run 0 does not replay in the arm {BASELINE}: {difference}"


def _replay_faults(runs: Runs) -> Iterator[str]:
    from folkmoot.worlds.platforms.run import ENGINE_VERSION

    if runs.engine != str(ENGINE_VERSION):
        return
    repeat = notable_runs(runs)["typical"]
    stored, replayed = map(outcome_fields, (runs.outcomes[repeat], replay(runs, repeat).outcome()))
    del stored["seconds"]
    for difference in islice(value_differences(stored, replayed, recomputed=True), 1):
        yield f"{STUDY}: run {repeat} does not replay in the arm {runs.arm}: {difference}"
