"""What every format is reduced to before it is cut into passages."""

from dataclasses import dataclass

from folkmoot.core.statement import PassageKind


@dataclass(frozen=True)
class Block:
    """A paragraph, heading or table row, as one line of normalised text."""

    text: str
    kind: PassageKind = "prose"
    pages: tuple[tuple[int, int], ...] = ()
    """For each page that the block touches: the offset where it starts, and its number."""
    continues: bool = False
    """A further line of the previous block's paragraph."""


@dataclass(frozen=True)
class Content:
    blocks: list[Block]
    unread_pages: tuple[int, ...] = ()
    ocr_pages: tuple[int, ...] = ()
