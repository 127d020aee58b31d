"""What Folkmoot makes of documents, short of a study."""

from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel

from folkmoot.api.arguments import PathLike, load_documents, model_spec
from folkmoot.core.language import Language
from folkmoot.core.progress import Progress, Silent
from folkmoot.models.backends import open_for_once


class Reading(BaseModel, frozen=True):
    text: str
    language: Language
    unread_pages: list[int]
    ocr_pages: list[int]


class GraphEntity(BaseModel, frozen=True):
    id: str
    name: str
    type: str
    kind: str
    title: str
    aliases: list[str]
    cites: list[str]


class GraphRelation(BaseModel, frozen=True):
    source: str
    """The name of an entity, as `target` is."""
    target: str
    type: str
    cites: list[str]


class GraphPassage(BaseModel, frozen=True):
    document: str
    page: int | None
    start: int
    end: int
    text: str


class EvidenceGraph(BaseModel, frozen=True):
    model: str
    mock: bool
    types: dict[str, str]
    """The ontology: each type, and the kind that it refines."""
    entities: list[GraphEntity]
    relations: list[GraphRelation]
    passages: dict[str, GraphPassage]
    """Every passage that is cited, by id."""


def read(file: PathLike, *, progress: Progress | None = None) -> Reading:
    """The text of a file, as every quotation and offset refers to it."""
    (document,) = load_documents(file, progress or Silent())
    return Reading(
        text=document.text,
        language=document.language,
        unread_pages=list(document.unread_pages),
        ocr_pages=list(document.ocr_pages),
    )


def graph(
    files: PathLike | Iterable[PathLike],
    *,
    ask: str = "",
    model: str | None = None,
    progress: Progress | None = None,
) -> EvidenceGraph:
    """The entities that the files name, and their relations. Nothing is stored."""
    from folkmoot.evidence.extraction import build_graph

    progress = progress or Silent()
    spec = model_spec(model)
    documents = load_documents(files, progress)
    with open_for_once(spec, progress) as backend:
        found = build_graph(documents, ask, backend, progress)
    names = {entity.id: entity.name for entity in found.entities}
    cited = {cite for entity in found.entities for cite in entity.cites}
    cited |= {cite for relation in found.relations for cite in relation.cites}
    return EvidenceGraph(
        model=spec,
        mock=backend.mock,
        types={each.name: each.kind for each in found.types},
        entities=[GraphEntity.model_validate(e, from_attributes=True) for e in found.entities],
        relations=[
            GraphRelation(
                source=names[r.source], target=names[r.target], type=r.type, cites=list(r.cites)
            )
            for r in found.relations
        ],
        passages={
            passage.id: GraphPassage.model_validate(passage, from_attributes=True)
            for document in documents
            for passage in document.passages
            if passage.id in cited
        },
    )


def download(folder: PathLike, *, progress: Progress | None = None) -> None:
    """Fill a folder with the local models, for `model="local:FOLDER"` on an offline machine."""
    from folkmoot.models.local.checkpoints import export_models

    export_models(Path(folder), progress or Silent())
