"""From documents to a graph of entities and relations."""

from collections.abc import Sequence

from folkmoot.core.graph import Graph
from folkmoot.core.progress import Progress
from folkmoot.core.statement import Document
from folkmoot.core.tasks import Backend
from folkmoot.evidence.entities.finding import find_entities
from folkmoot.evidence.ontology import fit_ontology
from folkmoot.evidence.relations import find_relations


def build_graph(
    documents: Sequence[Document], question: str, backend: Backend, progress: Progress
) -> Graph:
    """Read every passage. Entities come most often named first; `question` may be empty."""
    found = find_entities(documents, backend.judge, progress)
    types, entities = fit_ontology(found, question, backend)
    return Graph(types, entities, find_relations(found, backend.writer))
