"""Text with an origin, and the documents that source text comes from."""

from dataclasses import dataclass
from typing import Literal

from folkmoot.core.language import Language

Origin = Literal["source", "inferred", "simulated"]
PassageKind = Literal["prose", "heading", "caption", "table", "note"]

MEASURED = "bkt-"
"""Begins the id of a backtest's score, which rests on real outcomes and on no passage."""


@dataclass(frozen=True)
class Statement:
    """Anything that can be cited."""

    id: str
    origin: Origin
    text: str
    cites: tuple[str, ...] = ()
    """The ids of the statements that this one rests on."""

    @property
    def assumed(self) -> bool:
        return self.origin == "inferred" and not self.cites and not self.id.startswith(MEASURED)


@dataclass(frozen=True)
class Passage:
    """A sentence, heading or table row: `text` is `document.text[start:end]`."""

    id: str
    document: str
    """The document's name."""
    page: int | None
    start: int
    end: int
    paragraph: int
    """Passages of one paragraph share this number, which counts up through the document."""
    kind: PassageKind
    """A `note` stands apart from the argument: a dateline, a credit, a footnote."""
    text: str


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    language: Language
    passages: tuple[Passage, ...]
    unread_pages: tuple[int, ...] = ()
    """Pages, counted from 1, that hold a picture and no text."""
    ocr_pages: tuple[int, ...] = ()
    """Pages whose text was read from a picture, and may hold slips."""
