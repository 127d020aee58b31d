"""Opening a PDF, and finding the lines of each page."""

import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from folkmoot.core import sizes
from folkmoot.core.errors import UnreadableError
from folkmoot.core.progress import Progress
from folkmoot.evidence.reading import bounds, ocr
from folkmoot.evidence.reading.blocks import Content
from folkmoot.evidence.reading.ocr_extra import INSTALL_OCR, has_ocr
from folkmoot.evidence.reading.pdf.furniture import Page
from folkmoot.evidence.reading.pdf.glyphs import Glyph, read_glyphs
from folkmoot.evidence.reading.pdf.layout import body_size, only_pictures, read_pages
from folkmoot.evidence.reading.pdf.lines import gather_lines
from folkmoot.evidence.reading.pdf.scans import draw

_PDFIUM = threading.Lock()  # It is not thread-safe, even across documents.
_DAMAGED = "is cut off or damaged. Save or download it again."
_SHAPES_IN_A_DRAWING = 30


def read_pdf(data: bytes, progress: Progress) -> Content:
    # PDFium would open what is left of some cut-off files, and the loss would go unnoticed.
    if data.rfind(b"%%EOF") <= data.rfind(b"endobj"):
        raise UnreadableError(_DAMAGED)
    bounds.check_pdf_streams(data)
    with _opened(data) as document:
        _check_length(document)
        pages = [_page(page, number) for number, page in enumerate(document, 1)]
    scanned = only_pictures(pages) if has_ocr() else ()
    content = read_pages(_with_scans_read(data, pages, scanned, progress) if scanned else pages)
    if content.unread_pages and not content.blocks:
        raise UnreadableError(
            ocr.ILLEGIBLE
            if scanned
            else f"holds only pictures, with no text that can be read. {INSTALL_OCR}"
        )
    return replace(content, ocr_pages=tuple(n for n in scanned if n not in content.unread_pages))


def _check_length(document: Any) -> None:
    if len(document) > sizes.PDF_PAGES:
        raise UnreadableError(
            f"has more than {sizes.PDF_PAGES:,} pages. Split it, or give a part of it."
        )
    total = 0
    for number, page in enumerate(document, 1):
        with closing(page), closing(page.get_textpage()) as text:
            count = text.count_chars()
        if count > sizes.PAGE_CHARACTERS:
            raise UnreadableError(
                f"has more than {sizes.PAGE_CHARACTERS:,} characters on page {number}. "
                "Save it as text."
            )
        bounds.check_characters(total := total + count)


def _with_scans_read(
    data: bytes, pages: list[Page], scanned: tuple[int, ...], progress: Progress
) -> list[Page]:
    ocr.check_page_count(len(scanned))
    found = []
    for done, number in enumerate(scanned):
        progress.advance(ocr.TASK, done, len(scanned))
        page = pages[number - 1]
        with _opened(data) as document, closing(document[number - 1]) as opened:
            picture = draw(opened, without_text=bool(page.lines))
        found.append(ocr.recognise(picture, number, page.top, page.bottom))
    progress.advance(ocr.TASK, len(scanned), len(scanned))
    printed = [page for n, page in enumerate(pages, 1) if page.lines and n not in scanned]
    evened = ocr.in_even_type(found, body_size(printed) if printed else None)
    read = dict(zip(scanned, evened, strict=True))
    return [replace(page, lines=read.get(n) or page.lines) for n, page in enumerate(pages, 1)]


@contextmanager
def _opened(data: bytes) -> Iterator[Any]:
    try:
        with _PDFIUM, pypdfium2.PdfDocument(data) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise UnreadableError(
                "is password-protected. Save a copy without the password."
            ) from error
        raise UnreadableError(_DAMAGED) from error


def _page(page: Any, number: int) -> Page:
    try:
        glyphs = read_glyphs(page)
        left, bottom, right, top = page.get_bbox()
        turns = round(glyphs[0].style.degrees / 90) % 4 if glyphs else 0
        extent = ((-top, -bottom), (left, right), (bottom, top), (-right, -left))[turns]
        if _is_garbled(glyphs):
            return Page([], *extent, has_picture=True)
        return Page(gather_lines(glyphs, number), *extent, has_picture=_has_picture(page))
    finally:
        page.close()


def _is_garbled(glyphs: list[Glyph]) -> bool:
    """A font that does not say which characters it draws is no better than a picture."""
    unknown = sum(
        glyph.text == "\ufffd" or unicodedata.category(glyph.text) in ("Cc", "Co", "Cn")
        for glyph in glyphs
    )
    return unknown > 0.3 * len(glyphs)


def _has_picture(page: Any) -> bool:
    for count, drawn in enumerate(
        page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_PATH]), 1
    ):
        if drawn.type == pdfium.FPDF_PAGEOBJ_IMAGE or count >= _SHAPES_IN_A_DRAWING:
            return True
    return False
