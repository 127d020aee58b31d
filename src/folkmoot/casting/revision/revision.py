"""What each step of a revision works from."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field

from folkmoot.casting.revision.authorship import Part, digest
from folkmoot.core.graph import Graph
from folkmoot.core.language import is_traditional
from folkmoot.core.phrases import load_phrases
from folkmoot.core.statement import Document
from folkmoot.core.tasks import Backend
from folkmoot.worlds.platforms.scenario import Scenario


@dataclass(frozen=True)
class Revision:
    last: Scenario
    """Before the user's changes."""
    made: Collection[str]
    """Digests of the values that Folkmoot wrote."""
    documents: Sequence[Document]
    graph: Graph | None
    backend: Callable[[], Backend]
    """Opens the model, so call it only with work in hand."""
    notes: list[str] = field(default_factory=list)
    """What was redone, for the user."""

    def changed_concerns(self, scenario: Scenario) -> list[str]:
        """The ids of those that are new, or that mean something else."""
        meanings = {concern.id: (concern.want, concern.fear) for concern in self.last.concerns}
        return [c.id for c in scenario.concerns if meanings.get(c.id) != (c.want, c.fear)]

    def wrote(self, part: Part, *keys: str) -> bool:
        return digest(part, *keys) in self.made


def concerns_called(scenario: Scenario, ids: Iterable[str]) -> str:
    """For a note. An id is an English word, so a study in Chinese gives the name."""
    names = {c.id: c.name for c in scenario.concerns if scenario.language == "zh"}
    return ", ".join(names.get(id, id) for id in ids)


def say(scenario: Scenario, phrase: str) -> str:
    traditional = is_traditional(scenario.question)
    return load_phrases(__package__, scenario.language, traditional)[f"revision.{phrase}"]
