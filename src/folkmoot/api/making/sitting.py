"""One command's work on a folder's scenario: the model that serves it, and its records."""

from collections.abc import Callable, Sequence
from pathlib import Path

from folkmoot.api.doctor import check_fitness
from folkmoot.api.making.inputs import Inputs, model_name, withdraw_results
from folkmoot.api.making.orders import Order
from folkmoot.api.making.settled import Settled, commit, next_evidence, read_settled
from folkmoot.core.graph import Graph
from folkmoot.core.language import Language
from folkmoot.core.statement import Document
from folkmoot.core.tasks import Backend
from folkmoot.evidence.index import save_evidence
from folkmoot.store.ledger import Ledger
from folkmoot.study.folder import RESULTS
from folkmoot.study.superseded import kept_arms, superseded_scenario
from folkmoot.worlds.platforms.scenario import Scenario
from folkmoot.worlds.platforms.scenario_edits import rewrite
from folkmoot.worlds.platforms.scenario_file import dump_scenario


class Sitting:
    def __init__(
        self,
        folder: Path,
        order: Order,
        inputs: Inputs,
        ledger: Ledger,
        open_backend: Callable[[], Backend],
    ) -> None:
        self.folder, self.order, self.ledger, self.progress = folder, order, ledger, order.progress
        self.inputs = self._recorded = inputs
        self.settled = read_settled(folder)
        self._open_backend = open_backend
        self._earlier_failures = inputs.failed_calls

    def backend(self, language: Language, documents: Sequence[Document]) -> Backend:
        """The model, which is put on record and tested the first time that it serves the study."""
        backend, name, inputs = self._open_backend(), model_name(self.order.spec), self.inputs
        if name in inputs.models and inputs.fitness:
            return backend
        languages = {language, *(document.language for document in documents)}
        fitness = check_fitness(backend, self.ledger, self.progress, languages)
        if inputs.models and name not in inputs.models:
            self.progress.note(
                f"Warning: {' and '.join(inputs.models)} judged this study, and {name} now takes "
                "over. Their figures may not be comparable; --model chooses which is used."
            )
        later = inputs.later_models if name in inputs.models else (*inputs.later_models, name)
        worst = inputs.fitness if inputs.fitness and inputs.fitness.faults else fitness
        self.inputs = inputs.model_copy(update={"later_models": later, "fitness": worst})
        return backend

    def index(self, documents: Sequence[Document], graph: Graph, backend: Backend) -> None:
        """Write the evidence aside, for the next `settle`."""
        with self.ledger.stage("evidence"):
            path = next_evidence(self.folder)
            save_evidence(path, documents, graph, backend.judge, self.progress)

    def withdraw_for(self, scenario: Scenario) -> None:
        """Move the published results to `earlier/`, if they are not those of this scenario."""
        if not (self.folder / RESULTS).exists():
            return
        same_models = self.inputs.models == self._recorded.models
        if earlier := superseded_scenario(self.folder, scenario if same_models else None):
            text = rewrite(self.settled.text or dump_scenario(earlier), earlier)
            withdraw_results(self.folder, text, self.progress)
            if kept := kept_arms(earlier, scenario):
                self.progress.note(f"The finished runs of {', '.join(kept)} are reused.")

    def settle(self, settled: Settled, *, rewritten: bool) -> None:
        failures = self._earlier_failures + self.ledger.usage.failed_calls
        self.inputs = self.inputs.model_copy(update={"failed_calls": failures})
        changed = (settled, self.inputs) != (self.settled, self._recorded)
        if changed or rewritten or next_evidence(self.folder).exists():
            commit(self.folder, settled, self.inputs, rewritten=rewritten)
        self.settled, self._recorded = settled, self.inputs
