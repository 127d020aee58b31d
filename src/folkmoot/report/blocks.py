"""The shapes of a report, which Markdown and HTML each set in their own way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from folkmoot.core.statement import MEASURED
from folkmoot.report.record import Claim, Note, Phrase, Plotted

Mark = Literal["source", "given", "inferred", "assumed", "simulated", "measured"]
MARKS: tuple[Mark, ...] = ("source", "given", "inferred", "assumed", "simulated", "measured")


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    claims: Sequence[Claim]
    tone: Literal["plain", "verdict", "aside", "draft"] = "plain"
    """A `draft` is the user's own words, with one claim for each line."""


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Paragraph]


@dataclass(frozen=True)
class Row:
    cells: Sequence[Phrase]
    claim: Claim
    """The same cells, read out as a sentence."""


@dataclass(frozen=True)
class Table:
    head: Sequence[str]
    rows: Sequence[Row]
    wordy: bool = False
    """Whether the first column holds sentences, and needs the room."""


@dataclass(frozen=True)
class Voice:
    """Principals, and the passage that shows where they stand."""

    side: str
    speakers: Sequence[Row]
    """Each has two cells: the name and the persona."""
    passage: Row | None


@dataclass(frozen=True)
class Chart:
    name: str
    svg: str
    plotted: Sequence[Plotted]


@dataclass(frozen=True)
class Panel:
    title: str
    chart: Chart
    caption: Claim | None = None


@dataclass(frozen=True)
class Panels:
    panels: Sequence[Panel]


@dataclass(frozen=True)
class Command:
    """One line for a shell, to be copied whole."""

    line: str


@dataclass(frozen=True)
class Fold:
    """Detail that a page keeps closed until it is asked for."""

    title: str
    blocks: Sequence["Block"]


Block = Heading | Paragraph | Bullets | Table | Voice | Panels | Command | Fold


@dataclass(frozen=True)
class Footnote:
    note: Note
    mark: Mark
    label: str


@dataclass(frozen=True)
class Report:
    title: str
    warning: str
    """Shown above all else, where there is one."""
    byline: Claim
    blocks: Sequence[Block]
    footnotes: dict[str, Footnote]
    mock: bool = False


def claims_in(blocks: Sequence[Block]) -> Iterator[Claim]:
    """In reading order."""
    for block in blocks:
        match block:
            case Paragraph():
                yield from block.claims
            case Bullets():
                yield from claims_in(block.items)
            case Fold():
                yield from claims_in(block.blocks)
            case Table():
                yield from (row.claim for row in block.rows)
            case Voice():
                yield from (row.claim for row in (*block.speakers, block.passage) if row)
            case Panels():
                yield from (panel.caption for panel in block.panels if panel.caption)


def charts_in(blocks: Sequence[Block]) -> list[Chart]:
    return [panel.chart for block in blocks if isinstance(block, Panels) for panel in block.panels]


def mark_of(note: Note) -> Mark:
    if note.id.startswith(("scn-arm.", "scn-news.", "cfg-")):
        return "given"
    if note.id.startswith(MEASURED):
        return "measured"
    return "assumed" if note.statement.assumed else note.origin
