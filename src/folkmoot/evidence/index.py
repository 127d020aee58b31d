"""Put the graph into words, and save it with the documents for search."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.files import whole_file
from folkmoot.core.graph import CLEAR_SIDE, Entity, Graph, Position, Relation
from folkmoot.core.keys import content_key
from folkmoot.core.language import detect_language, is_traditional, to_traditional
from folkmoot.core.progress import Progress
from folkmoot.core.statement import Document, Statement
from folkmoot.core.tasks import Judge
from folkmoot.evidence.catalogue import known_types, relation_types
from folkmoot.store.evidence import EvidenceStore

_BATCH = 256
_WORDING = {
    "en": {
        "entity": "{name}: {type}.",
        "titled": "{name}: {type}, {title}.",
        "aliases": " Also called {aliases}.",
        "comma": ", ",
        "for": "{name} is for the proposal: {proposal}",
        "against": "{name} is against the proposal: {proposal}",
        "neither": "{name} takes no clear side on the proposal: {proposal}",
    },
    "zh": {
        "entity": "{name}：{type}。",
        "titled": "{name}：{type}，{title}。",
        "aliases": "又称{aliases}。",
        "comma": "、",
        "for": "{name}支持这项主张：{proposal}",
        "against": "{name}反对这项主张：{proposal}",
        "neither": "{name}对这项主张没有明确立场：{proposal}",
    },
}


def save_evidence(
    path: Path, documents: Sequence[Document], graph: Graph, judge: Judge, progress: Progress
) -> None:
    """Write the evidence file, whole or not at all."""
    statements = word_graph(documents, graph)
    texts = {p.id: p.text for document in documents for p in document.passages}
    texts |= {statement.id: statement.text for statement in statements}
    ids = list(texts)
    vectors: dict[str, NDArray[np.float32]] = {}
    for start in range(0, len(ids), _BATCH):
        batch = ids[start : start + _BATCH]
        vectors.update(zip(batch, judge.embed([texts[id] for id in batch]), strict=True))
        progress.advance("Indexing the evidence", len(vectors), len(ids))
    with whole_file(path) as scratch, EvidenceStore(scratch) as store:
        store.save(documents, graph, statements, vectors)


def relation_id(relation: Relation) -> str:
    return f"rel-{content_key(relation.source, relation.type, relation.target)[:10]}"


def position_id(position: Position) -> str:
    return f"pos-{content_key(position.entity, position.proposal)[:10]}"


def word_graph(documents: Sequence[Document], graph: Graph) -> list[Statement]:
    """An inferred statement for each entity (under its own id), relation and position."""
    text = "\n".join(document.text for document in documents)
    language = detect_language(text)
    traditional = language == "zh" and is_traditional(text)
    names = {entity.id: entity.name for entity in graph.entities}

    def in_script(prose: str) -> str:
        return to_traditional(prose) if traditional else prose

    wording = {key: in_script(template) for key, template in _WORDING[language].items()}

    def describe(entity: Entity) -> str:
        known = known_types().get(entity.type)
        label = in_script(known.chinese) if known and language == "zh" else entity.type
        template = wording["titled" if entity.title else "entity"]
        return (template + (wording["aliases"] if entity.aliases else "")).format(
            name=entity.name,
            type=label.replace("_", " "),
            title=entity.title,
            aliases=wording["comma"].join(entity.aliases),
        )

    def relate(relation: Relation) -> str:
        known = relation_types()[relation.type]
        template = in_script(known.zh) if language == "zh" else known.en
        return template.format(source=names[relation.source], target=names[relation.target])

    def place(position: Position) -> str:
        side = "for" if position.stance > 0 else "against"
        template = wording[side if abs(position.stance) >= CLEAR_SIDE else "neither"]
        return template.format(name=names[position.entity], proposal=position.proposal)

    return [
        *(Statement(e.id, "inferred", describe(e), e.cites) for e in graph.entities),
        *(Statement(relation_id(r), "inferred", relate(r), r.cites) for r in graph.relations),
        *(Statement(position_id(p), "inferred", place(p), p.cites) for p in graph.positions),
    ]
