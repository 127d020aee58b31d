"""Draw the graph from the names found so far. It asks no model, and changes no result."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from folkmoot.api.making.orders import Matter, Order
from folkmoot.api.projects.graphs import view_of
from folkmoot.core.graph import Graph
from folkmoot.core.progress import Progress, Silent, show
from folkmoot.core.statement import Document
from folkmoot.core.tasks import Judge, Mention, NamesFound, Verdict
from folkmoot.evidence.entities.finding import find_entities
from folkmoot.evidence.relations import find_relations

_LEAST_SECONDS = 0.3
_REST = 5
"""Times as long as the last sketch took, so that sketching slows the reading little."""


def sketched(order: Order) -> Order:
    """The same order, whose progress is shown each new sketch."""
    documents = order.source.documents if isinstance(order.source, Matter) else ()
    return replace(order, progress=_Sketcher(documents, order.progress))


class _Sketcher:
    """It is also the judge of a sketch, and gives only what the real one has said."""

    def __init__(self, documents: Sequence[Document], progress: Progress) -> None:
        self._documents, self._progress = documents, progress
        self._texts = {passage.text for each in documents for passage in each.passages}
        self._found: dict[str, list[Mention]] = {}
        self._drawn, self._due = 0, 0.0

    def advance(self, task: str, done: int, total: int) -> None:
        self._progress.advance(task, done, total)
        if len(self._found) > self._drawn and (start := time.monotonic()) >= self._due:
            self._draw()
            self._due = start + max(_LEAST_SECONDS, _REST * (time.monotonic() - start))

    def note(self, message: str) -> None:
        self._progress.note(message)

    def show(self, product: object) -> None:
        if isinstance(product, NamesFound):
            if product.text in self._texts:
                self._found.setdefault(product.text, list(product.mentions))
        elif isinstance(product, Graph):
            self._found.clear()
            show(self._progress, view_of(product))
        else:
            show(self._progress, product)

    def find_mentions(self, texts: Sequence[str]) -> list[list[Mention] | None]:
        return [self._found[text] for text in texts]

    def entail(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict | None]:
        return [None] * len(pairs)

    def _draw(self) -> None:
        self._drawn = len(self._found)
        read = [
            replace(each, passages=tuple(p for p in each.passages if p.text in self._found))
            for each in self._documents
        ]
        found = find_entities(read, cast(Judge, self), Silent())
        entities = tuple(each.entity for each in found)
        show(self._progress, view_of(Graph((), entities, find_relations(found, None))))
