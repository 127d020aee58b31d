"""Make a study, or resume one."""

import os
import shutil
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace as with_fields
from pathlib import Path

from folkmoot.api.arguments import PathLike, at_least, load_documents, model_spec
from folkmoot.api.inputs import Inputs, claim, hold, keep_copy, read_inputs, write_inputs
from folkmoot.casting.compile import compile_scenario
from folkmoot.core.errors import InputError
from folkmoot.core.files import whole_file, write_whole
from folkmoot.core.keys import content_key
from folkmoot.core.language import Language, detect_language
from folkmoot.core.progress import Progress, Silent
from folkmoot.core.statement import Document
from folkmoot.core.tasks import Backend
from folkmoot.evidence.extraction import build_graph
from folkmoot.evidence.index import save_evidence
from folkmoot.models.backends import open_backend
from folkmoot.report.sources import load_sources
from folkmoot.report.write import write_report
from folkmoot.store.ledger import Ledger, Usage
from folkmoot.study.folder import EVIDENCE, LEDGER, RESULTS, SCENARIO
from folkmoot.study.results import Results
from folkmoot.study.running import run_study
from folkmoot.study.superseded import superseded_scenario
from folkmoot.worlds.platforms.scenario import Narrative, Scenario, Segment
from folkmoot.worlds.platforms.scenario_file import adjust, dump_scenario, load_scenario

_NO_MODEL = "none"


def run(
    files: PathLike | Iterable[PathLike],
    *,
    ask: str,
    out: PathLike,
    lang: Language | None = None,
    cast: int = 12,
    crowd: int | None = None,
    rounds: int | None = None,
    repeats: int | None = None,
    seed: int | None = None,
    settings: Mapping[str, str | float] | None = None,
    workers: int | None = None,
    model: str | None = None,
    max_calls: int | None = None,
    replace: bool = False,
    progress: Progress | None = None,
) -> Results:
    """From documents and a question to a cited report in `out`.

    The same call again resumes, and picks up any edit to the folder's `scenario.toml`. Other
    inputs are refused, unless `replace` is set; the earlier study is then kept in `earlier/`.
    """
    folder, progress = Path(out), progress or Silent()
    spec, workers = model_spec(model), _workers(workers)
    at_least("cast", cast, 1)
    at_least("max-calls", max_calls or 0, 0)
    outline = adjust(_outline(ask, lang), _size(crowd, rounds, repeats, seed), settings or {})
    documents = load_documents(files, progress)
    wanted = Inputs(
        model="local" if spec.startswith("local") else spec,
        given={
            "documents": [content_key(document.text) for document in documents],
            "question": outline.question,
            "language": outline.language,
            "cast": cast,
            **outline.size.model_dump(),
            **outline.settings.model_dump(),
        },
    )
    with hold(folder):
        inputs = claim(folder, wanted, replace=replace, progress=progress)
        with closing(Ledger(folder / LEDGER, max_calls)) as ledger:
            if not ((folder / SCENARIO).exists() and (folder / EVIDENCE).exists()):
                with open_backend(spec, ledger, progress) as backend:
                    scenario = _cast(folder, documents, outline, cast, backend, progress)
                inputs = inputs.model_copy(update={"failed_calls": ledger.usage.failed_calls})
                write_inputs(folder, inputs)
                if not (folder / SCENARIO).exists():
                    write_whole(folder / SCENARIO, dump_scenario(scenario))
        return _finish(folder, inputs, ledger.usage, workers, progress)


def simulate(
    config: PathLike,
    *,
    out: PathLike,
    crowd: int | None = None,
    rounds: int | None = None,
    repeats: int | None = None,
    seed: int | None = None,
    settings: Mapping[str, str | float] | None = None,
    workers: int | None = None,
    replace: bool = False,
    progress: Progress | None = None,
) -> Results:
    """Run a `scenario.toml` with no model. Evidence that lies beside the file comes along."""
    config, folder, progress = Path(config), Path(out), progress or Silent()
    workers = _workers(workers)
    written = load_scenario(config)
    scenario = adjust(written, _size(crowd, rounds, repeats, seed), settings or {})
    _check_cites(scenario, config)
    origin = read_inputs(config.parent) if (config.parent / EVIDENCE).exists() else None
    inputs = (origin or Inputs(model=_NO_MODEL, given={})).model_copy(
        update={"given": {"scenario": content_key(scenario.model_dump(mode="json"))}}
    )
    with hold(folder):
        if (folder / SCENARIO).exists() and config.samefile(folder / SCENARIO):
            if scenario != written:
                raise InputError(
                    f"These options would rewrite {config}. Edit the file, or choose another --out."
                )
            if read_inputs(folder) is None:
                write_inputs(folder, inputs)
        else:
            claim(folder, inputs, replace=replace, progress=progress)
            if not (folder / SCENARIO).exists():
                if (config.parent / EVIDENCE).exists():
                    _copy(config.parent / EVIDENCE, folder / EVIDENCE)
                if scenario == written:
                    _copy(config, folder / SCENARIO)  # With its author's comments.
                else:
                    write_whole(folder / SCENARIO, dump_scenario(scenario))
        return _finish(folder, inputs, Usage(), workers, progress)


def _outline(question: str, language: Language | None) -> Scenario:
    """A scenario with no cast yet, so that bad options are refused before any model call."""
    question = " ".join(question.split())
    if not any(character.isalpha() for character in question):
        raise InputError(
            "The question is empty. Ask one, as in "
            '--ask "How will residents react to closing the library?"'
        )
    return Scenario(
        question=question,
        language=detect_language(question) if language is None else _language(language),
        proposal=question,
        segments=(Segment(id="all", name="all", share=1),),
        narratives=(Narrative(id="none", name="none", text="none", stance=0),),
    )


def _language(language: Language) -> Language:
    if language not in ("en", "zh"):
        raise InputError(f"--lang is {language!r}. Give en or zh.")
    return language


def _size(
    crowd: int | None, rounds: int | None, repeats: int | None, seed: int | None
) -> dict[str, int]:
    size = {"crowd": crowd, "rounds": rounds, "repeats": repeats, "seed": seed}
    return {key: value for key, value in size.items() if value is not None}


def _workers(workers: int | None) -> int:
    if workers is not None:
        return at_least("workers", workers, 1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _cast(
    folder: Path,
    documents: Sequence[Document],
    outline: Scenario,
    cast: int,
    backend: Backend,
    progress: Progress,
) -> Scenario:
    casting = compile_scenario(
        documents,
        build_graph(documents, outline.question, backend, progress),
        backend,
        question=outline.question,
        language=outline.language,
        cast=cast,
        size=outline.size,
    )
    save_evidence(folder / EVIDENCE, documents, casting.graph, backend.judge, progress)
    return casting.scenario.model_copy(update={"settings": outline.settings})


def _check_cites(scenario: Scenario, file: Path) -> None:
    tables = (
        scenario.segments,
        scenario.narratives,
        scenario.principals,
        scenario.posts,
        scenario.events,
    )
    cites = {*scenario.proposal_cites, *(c for table in tables for row in table for c in row.cites)}
    if unknown := sorted(cites - load_sources(file.parent).passages.keys()):
        raise InputError(
            f"{file} cites passages that are not in an {EVIDENCE} beside it: "
            f"{', '.join(unknown[:3])}. Put the study's {EVIDENCE} there, or remove those cites."
        )


def _note_contradictions(scenario: Scenario, progress: Progress) -> None:
    """An edited stance is easily left with the playbook of the old one."""
    sides = {narrative.id: narrative.stance for narrative in scenario.narratives}
    for principal in scenario.principals:
        argued = [play.narrative for play in principal.playbook]
        argued += [post.narrative for post in scenario.posts if post.author == principal.id]
        if opposed := sorted({n for n in argued if n and sides[n] * principal.stance < 0}):
            progress.note(
                f"{principal.name} argues {', '.join(opposed)}, against its own stance. If you "
                f"changed the stance in {SCENARIO}, change its playbook and posts too."
            )


def _copy(source: Path, target: Path) -> None:
    with whole_file(target) as scratch:
        shutil.copyfile(source, scratch)


def _finish(
    folder: Path, inputs: Inputs, usage: Usage, workers: int, progress: Progress
) -> Results:
    scenario = load_scenario(folder / SCENARIO)
    _check_cites(scenario, folder / SCENARIO)
    _note_contradictions(scenario, progress)
    if (folder / RESULTS).exists() and (earlier := superseded_scenario(folder, scenario)):
        keep_copy(folder, progress, dump_scenario(earlier))
    run_study(folder, scenario, workers=workers, progress=progress)
    usage = with_fields(usage, failed_calls=inputs.failed_calls)
    return write_report(folder, model=inputs.model, mock=inputs.model == "mock", usage=usage)
