"""Word documents: paragraphs and tables in order, then footnotes and endnotes."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

import docx
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from folkmoot.core.errors import UnreadableError
from folkmoot.core.statement import PassageKind
from folkmoot.evidence.reading.blocks import Block
from folkmoot.evidence.reading.bounds import check_word
from folkmoot.evidence.reading.characters import normalise

_PARAGRAPH, _ROW, _CELL, _TEXT, _BOX = map(qn, ("w:p", "w:tr", "w:tc", "w:t", "w:txbxContent"))
_MARKS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# Tracked deletions, phonetic guides, and the second copy that Word keeps of each text box.
_SKIPPED = {
    *map(qn, ("w:del", "w:moveFrom", "w:rt", "w:pPr")),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
}
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OpcError),
    *(KeyError, ValueError, SyntaxError, AttributeError, TypeError),
)
_HEADING_STYLE = re.compile(r"heading|title|subtitle", re.IGNORECASE)


def read_word(data: bytes) -> list[Block]:
    try:
        check_word(data)
        document = docx.Document(io.BytesIO(data))
        styles = {style.style_id: _style_kind(style.name or "") for style in document.styles}
        blocks = list(_blocks(document.element.body, styles))
        for suffix in ("/footnotes", "/endnotes"):
            for link in document.part.rels.values():
                if link.reltype.endswith(suffix) and not link.is_external:
                    notes = _blocks(parse_xml(link.target_part.blob), styles)
                    blocks.extend(Block(note.text, "note") for note in notes)
    except _DAMAGE as error:
        raise UnreadableError(
            "is a damaged Word document. Open it in Word and save it again as .docx."
        ) from error
    return blocks


def _style_kind(name: str) -> PassageKind:
    if _HEADING_STYLE.match(name):
        return "heading"
    return "caption" if name.lower() == "caption" else "prose"


def _find(parent: Any, *tags: str) -> Iterator[Any]:
    """The outermost elements with these tags, through content controls and tracked changes."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _SKIPPED:
            yield from _find(child, *tags)


def _blocks(parent: Any, styles: dict[str, PassageKind]) -> Iterator[Block]:
    for element in _find(parent, _PARAGRAPH, _ROW):
        if element.tag == _PARAGRAPH:
            yield from _paragraph(element, styles)
            continue
        cells = [list(_blocks(cell, styles)) for cell in _find(element, _CELL)]
        if len(cells) == 1:
            yield from cells[0]
        elif texts := [" ".join(block.text for block in cell) for cell in cells if cell]:
            yield Block(" | ".join(texts), "table")


def _paragraph(element: Any, styles: dict[str, PassageKind]) -> Iterator[Block]:
    style = element.find(f"{qn('w:pPr')}/{qn('w:pStyle')}")
    kind = "prose" if style is None else styles.get(style.get(qn("w:val")), "prose")
    parts = list(_find(element, _TEXT, _BOX, *_MARKS))
    text = "".join(
        part.text or "" if part.tag == _TEXT else _MARKS.get(part.tag, "") for part in parts
    )
    for index, line in enumerate(filter(None, map(normalise, text.split("\n")))):
        yield Block(line, kind, continues=index > 0)
    for part in parts:
        if part.tag == _BOX:
            yield from _blocks(part, styles)
