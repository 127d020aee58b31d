"""All that comes before the runs: cast a scenario, or bring one up to date."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from folkmoot.api.doctor import check_fitness
from folkmoot.api.inputs import Inputs, claim, model_name, withdraw_results
from folkmoot.api.orders import Config, Matter, Order, check_cites
from folkmoot.api.requests import Request, carry_out
from folkmoot.api.settled import Settled, commit, finish_commit, next_evidence, read_settled
from folkmoot.api.voices import check_voice
from folkmoot.casting.compile import compile_scenario
from folkmoot.casting.revision.arms import revise_arms, seat_speakers
from folkmoot.casting.revision.authorship import digests
from folkmoot.casting.revision.entities import split_graph
from folkmoot.casting.revision.narratives import revise_narratives
from folkmoot.casting.revision.recasting import recast, with_aliases
from folkmoot.casting.revision.revision import Revision
from folkmoot.casting.revision.segments import revise_segments
from folkmoot.casting.revision.stances import contradictions, revise_stances
from folkmoot.core.errors import FolkmootError, InputError
from folkmoot.core.files import whole_file
from folkmoot.core.graph import Graph
from folkmoot.core.keys import content_key
from folkmoot.core.language import Language
from folkmoot.core.statement import Document
from folkmoot.core.tasks import Backend
from folkmoot.evidence.extraction import build_graph
from folkmoot.evidence.index import save_evidence
from folkmoot.store.evidence import EvidenceStore
from folkmoot.store.ledger import Ledger
from folkmoot.study.folder import EVIDENCE, RESULTS, SCENARIO
from folkmoot.study.superseded import superseded_scenario
from folkmoot.worlds.platforms.scenario import Scenario
from folkmoot.worlds.platforms.scenario_edits import rewrite
from folkmoot.worlds.platforms.scenario_file import (
    dump_scenario,
    load_scenario,
    parse_scenario,
    read_scenario_text,
)


def prepare(
    folder: Path, order: Order, ledger: Ledger, backend: Callable[[], Backend]
) -> tuple[Inputs, Scenario]:
    """Leave in the folder a scenario that is ready to run. The caller holds the folder's lock.

    `backend` opens the model, and is called only if there is work for it.
    """
    finish_commit(folder)
    settling = _Settling(folder, order, ledger, backend)
    try:
        if isinstance(order.source, Matter):
            settling.cast(order.source)
        scenario = settling.revise()
    finally:
        finish_commit(folder)
    return settling.inputs, scenario


class _Settling:
    def __init__(
        self, folder: Path, order: Order, ledger: Ledger, backend: Callable[[], Backend]
    ) -> None:
        self._folder, self._order, self._ledger, self._open = folder, order, ledger, backend
        self._progress, self._file = order.progress, folder / SCENARIO
        self._failures = 0
        self.inputs = (
            order.inputs
            if order.source is None
            else claim(folder, order.inputs, replace=order.replace, progress=order.progress)
        )
        self._recorded = self.inputs

    def cast(self, matter: Matter) -> None:
        """Make the scenario and the evidence, or whichever of them is missing."""
        fresh, outline, documents = not self._file.exists(), matter.outline, matter.documents
        if not fresh and (self._folder / EVIDENCE).exists():
            return
        settled = read_settled(self._folder)
        last = None if fresh else settled.scenario()
        backend = self._backend(outline.language, documents)
        with self._ledger.stage("evidence"):
            graph = build_graph(documents, outline.question, backend, self._progress)
        with self._ledger.stage("casting"):
            casting = compile_scenario(
                documents,
                split_graph(graph, documents, last.splits if last else ()),
                backend,
                question=outline.question,
                language=outline.language,
                cast=matter.cast,
                size=outline.size,
            )
        self._save(documents, casting.graph, backend)
        if fresh:
            options = {"settings": outline.settings, "voice": outline.voice}
            scenario = casting.scenario.model_copy(update=options)
            text = with_aliases(dump_scenario(scenario), scenario, casting.graph)
            self._withdraw(scenario, settled)
            nothing_to_drop = Request(drop=self._order.request.drop)
            made = tuple(sorted(digests(scenario)))
            settled = Settled(text=text, made=made, request=nothing_to_drop)
        self._commit(settled, rewritten=fresh)

    def revise(self) -> Scenario:
        """Carry out the new options and the user's edits, and write the result back."""
        settled, found = read_settled(self._folder), self._text()
        start, text, edited, home = self._start(settled, found)
        request = self._order.request.after(settled.request)
        # A scenario that is copied anew needs the earlier options again; those it has stay done.
        new = (self._order.request if start is settled else request).beyond(start.request)
        new = self._dropping_only_what_is_there(new, edited, settled)
        last = start.scenario()
        asked = carry_out(new, edited, last if start is settled else None)
        check_voice(asked.voice, self._order.spec)
        check_cites(asked, home / SCENARIO)
        documents, graph = _evidence(home)
        revision = Revision(
            last or edited,
            frozenset(start.made),
            documents,
            graph,
            lambda: self._backend(asked.language, documents),
        )
        speakers = {name: arm["speaker"] for name, arm in new.arms.items() if "speaker" in arm}
        scenario, regraphed = self._revised(asked, revision, speakers)
        text = rewrite(text, scenario)
        if regraphed:
            text = with_aliases(text, scenario, regraphed)
        elif home != self._folder and graph:
            with whole_file(next_evidence(self._folder)) as scratch:
                shutil.copyfile(home / EVIDENCE, scratch)
        if self._text() != found:
            raise FolkmootError(
                f"{self._file} was saved while the model was at work, and is left as you saved "
                "it. Run the same command again; the model's answers are kept."
            )
        for note in (*revision.notes, *self._overridden(scenario), *contradictions(scenario)):
            self._progress.note(note)
        self._withdraw(scenario, settled)
        made = tuple(sorted({*start.made, *(digests(scenario) - digests(asked))}))
        now = Settled(text=text, made=made, request=request, config=start.config)
        if (now, self.inputs, text) != (settled, self._recorded, found):
            self._commit(now, rewritten=text != found)
        return parse_scenario(text, str(self._file))

    def _text(self) -> str | None:
        return read_scenario_text(self._file) if self._file.exists() else None

    def _start(self, settled: Settled, found: str | None) -> tuple[Settled, str, Scenario, Path]:
        """The record to go by, the text to change, what it says, and where its evidence lies."""
        config = self._order.source
        if not isinstance(config, Config):
            return settled, found or "", load_scenario(self._file), self._folder
        key = content_key(config.scenario.model_dump(mode="json"))
        if found is not None and key == settled.config:
            return settled, found, load_scenario(self._file), self._folder
        if found is not None and load_scenario(self._file) != settled.scenario():
            raise InputError(
                f"Both {config.path} and its copy, {self._file}, have been edited. Give the copy "
                "to `simulate`, or delete it, or choose another --out."
            )
        home = config.path.parent
        origin = read_settled(home) if (home / EVIDENCE).exists() else Settled()
        start = origin.model_copy(update={"request": Request(), "config": key})
        return start, config.text, config.scenario, home

    def _dropping_only_what_is_there(
        self, new: Request, scenario: Scenario, settled: Settled
    ) -> Request:
        gone = {*settled.request.arms, *settled.request.drop} - {a.name for a in scenario.arms}
        return new.model_copy(update={"drop": tuple(n for n in new.drop if n not in gone)})

    def _revised(
        self, scenario: Scenario, revision: Revision, speakers: dict[str, str]
    ) -> tuple[Scenario, Graph | None]:
        """Also the graph, if it changed."""
        graph = None
        with self._ledger.stage("casting"):
            scenario = revise_narratives(scenario, revision)
            scenario = revise_segments(scenario, revision)
            scenario = revise_stances(scenario, revision)
            if scenario.splits != revision.last.splits:
                casting = recast(scenario, revision, self._progress)
                scenario, graph = casting.scenario, casting.graph
                self._save(revision.documents, graph, revision.backend())
                revision = replace(revision, graph=graph)
        scenario = seat_speakers(scenario, speakers, revision)
        with self._ledger.stage("statements"):
            scenario = revise_arms(scenario, revision)
        if scenario.voice == "live" and model_name(self._order.spec) not in self.inputs.models:
            revision.backend()
        return scenario, graph

    def _overridden(self, scenario: Scenario) -> list[str]:
        texts = {arm.name: arm.text for arm in scenario.arms}
        return [
            f"{name}: your edit to {SCENARIO} stands, since --variant has not changed."
            for name, arm in self._order.request.arms.items()
            if arm.get("text", texts.get(name)) != texts.get(name)
        ]

    def _backend(self, language: Language, documents: Sequence[Document]) -> Backend:
        """The model, which is put on record and tested the first time that it serves the study."""
        backend, name, inputs = self._open(), model_name(self._order.spec), self.inputs
        if name in inputs.models and inputs.fitness:
            return backend
        languages = {language, *(document.language for document in documents)}
        fitness = check_fitness(backend, self._ledger, self._progress, languages)
        if inputs.models and name not in inputs.models:
            self._progress.note(
                f"Warning: {' and '.join(inputs.models)} judged this study, and {name} now judges "
                "what is new. Their figures may not be comparable; --model chooses which is used."
            )
        later = inputs.later_models if name in inputs.models else (*inputs.later_models, name)
        worst = inputs.fitness if inputs.fitness and inputs.fitness.faults else fitness
        self.inputs = inputs.model_copy(update={"later_models": later, "fitness": worst})
        return backend

    def _save(self, documents: Sequence[Document], graph: Graph, backend: Backend) -> None:
        path = next_evidence(self._folder)
        with self._ledger.stage("evidence"):
            save_evidence(path, documents, graph, backend.judge, self._progress)

    def _withdraw(self, scenario: Scenario, settled: Settled) -> None:
        if not (self._folder / RESULTS).exists():
            return
        remade = self.inputs.models != self._recorded.models
        if earlier := superseded_scenario(self._folder, None if remade else scenario):
            text = rewrite(settled.text, earlier) if settled.text else dump_scenario(earlier)
            withdraw_results(self._folder, text, self._progress)

    def _commit(self, settled: Settled, *, rewritten: bool) -> None:
        failures = self._ledger.usage.failed_calls
        total = self.inputs.failed_calls + failures - self._failures
        self.inputs = self._recorded = self.inputs.model_copy(update={"failed_calls": total})
        self._failures = failures
        commit(self._folder, settled, self.inputs, rewritten=rewritten)


def _evidence(folder: Path) -> tuple[Sequence[Document], Graph | None]:
    if not (folder / EVIDENCE).is_file():
        return (), None
    with EvidenceStore(folder / EVIDENCE) as store:
        return store.documents(), store.graph()
