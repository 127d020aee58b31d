"""From documents to a graph of entities and relations."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import get_args

from folkmoot.core.graph import Entity, EntityType, Graph, Kind, Occurrence
from folkmoot.core.keys import content_key
from folkmoot.core.progress import Progress
from folkmoot.core.statement import Document
from folkmoot.core.tasks import Backend


def build_graph(
    documents: Sequence[Document], question: str, backend: Backend, progress: Progress
) -> Graph:
    passages = [passage for document in documents for passage in document.passages]
    places: dict[str, list[Occurrence]] = defaultdict(list)
    votes: dict[str, Counter[Kind]] = defaultdict(Counter)
    found = backend.judge.find_mentions([passage.text for passage in passages])
    for passage, mentions in zip(passages, found, strict=True):
        for mention in mentions or ():
            name = passage.text[mention.start : mention.end]
            places[name].append(Occurrence(passage.id, mention.start, mention.end))
            votes[name][mention.kind] += 1
    entities = []
    for name, occurrences in places.items():
        kind = votes[name].most_common(1)[0][0]
        key = f"e-{content_key(kind, name)[:8]}"
        entities.append(Entity(key, name, kind, kind, (), tuple(occurrences)))
    return Graph(tuple(EntityType(k, k, k) for k in get_args(Kind)), tuple(entities), ())
