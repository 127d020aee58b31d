"""The evidence of a study folder, which a hand-written scenario lacks."""

from dataclasses import dataclass
from pathlib import Path

from folkmoot.core.graph import Graph
from folkmoot.core.statement import Document, Passage, Statement
from folkmoot.store.evidence import EvidenceStore, stored_graph
from folkmoot.study.folder import EVIDENCE


@dataclass(frozen=True)
class Sources:
    documents: tuple[Document, ...]
    passages: dict[str, Passage]


def load_sources(folder: Path) -> Sources:
    if not (folder / EVIDENCE).is_file():
        return Sources((), {})
    with EvidenceStore(folder / EVIDENCE) as evidence:
        documents = tuple(evidence.documents())
    return Sources(documents, {p.id: p for document in documents for p in document.passages})


def load_graph(folder: Path) -> Graph:
    return stored_graph(folder / EVIDENCE)


def find_evidence(folder: Path, statement_id: str) -> Statement | None:
    if not (folder / EVIDENCE).is_file():
        return None
    with EvidenceStore(folder / EVIDENCE) as evidence:
        return evidence.statement(statement_id)
