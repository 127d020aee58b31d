"""From the lines of each page, printed or scanned, to paragraphs."""

from collections import Counter

from folkmoot.evidence.reading.blocks import Content
from folkmoot.evidence.reading.pdf.columns import frames_in_order
from folkmoot.evidence.reading.pdf.furniture import Page, without_furniture
from folkmoot.evidence.reading.pdf.lines import Line
from folkmoot.evidence.reading.pdf.paragraphs import read_paragraphs
from folkmoot.evidence.reading.pdf.tables import close_word_gaps, gather_rows


def read_pages(pages: list[Page]) -> Content:
    bodies, size = _bodies(pages), body_size(pages)
    frames = [
        frame for lines in bodies for frame in frames_in_order(gather_rows(close_word_gaps(lines)))
    ]
    return Content(read_paragraphs(frames, size), only_pictures(pages))


def body_size(pages: list[Page]) -> float:
    characters: Counter[float] = Counter()
    for line in (line for page in pages for line in page.lines):
        characters[line.size] += len(line.text)
    return max(characters, key=characters.__getitem__, default=10.0)


def only_pictures(pages: list[Page]) -> tuple[int, ...]:
    """The numbers of the pages with a picture, and no text but their furniture."""
    both = enumerate(zip(pages, _bodies(pages), strict=True), 1)
    return tuple(number for number, (page, lines) in both if page.has_picture and not lines)


def _bodies(pages: list[Page]) -> list[list[Line]]:
    return without_furniture(pages, body_size(pages))
