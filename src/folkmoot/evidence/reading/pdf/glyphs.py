"""The glyphs of a PDF page, as PDFium reports them, turned the right way up."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

_EMPHATIC_FONT = re.compile(rb"bold|black|heavy|demi|-medi|(?:cm|sf)bx", re.IGNORECASE)
_ITALIC_FONT = re.compile(rb"italic|oblique|ital$|(?:cm|sf)ti", re.IGNORECASE)
_LINE_END_HYPHEN = (0x02, 0xAD, 0xFFFE)


class Style(NamedTuple):
    size: float
    bold: bool
    italic: bool
    degrees: int


class Glyph(NamedTuple):
    """Lengths are in points; `baseline` grows down the page."""

    text: str
    left: float
    right: float
    baseline: float
    style: Style
    spaced: bool
    """A space character is drawn before it."""


def read_glyphs(page: Any) -> list[Glyph]:
    """In drawing order. Text at an angle to the rest (stamps, margin marks) is left out."""
    text_page = page.get_textpage()
    try:
        glyphs = list(_glyphs(text_page.raw))
    finally:
        text_page.close()
    angles = Counter(glyph.style.degrees for glyph in glyphs)
    upright = max(angles, key=angles.__getitem__, default=0)
    return [glyph for glyph in glyphs if abs((glyph.style.degrees - upright + 180) % 360 - 180) < 8]


def _glyphs(text_page: Any) -> Iterator[Glyph]:
    styles: dict[bytes, Style] = {}
    box, x, y = pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    spaced, high_surrogate = False, 0
    for index in range(pdfium.FPDFText_CountChars(text_page)):
        code = pdfium.FPDFText_GetUnicode(text_page, index)
        if 0xD800 <= code < 0xDC00:
            high_surrogate = code
            continue
        if 0xDC00 <= code < 0xE000 and high_surrogate:
            code = 0x10000 + ((high_surrogate - 0xD800) << 10) + code - 0xDC00
        text = _character(code)
        if text.isspace():
            spaced = spaced or not pdfium.FPDFText_IsGenerated(text_page, index)
            continue
        owner = bytes(pdfium.FPDFText_GetTextObject(text_page, index))
        if (style := styles.get(owner)) is None:
            style = styles[owner] = _style(text_page, index)
        pdfium.FPDFText_GetLooseCharBox(text_page, index, box)
        pdfium.FPDFText_GetCharOrigin(text_page, index, x, y)
        left, right, baseline = (
            (box.left, box.right, -y.value),
            (box.bottom, box.top, x.value),
            (-box.right, -box.left, y.value),
            (-box.top, -box.bottom, -x.value),
        )[round(style.degrees / 90) % 4]
        yield Glyph(text, left, right, baseline, style, spaced)
        spaced = False


def _character(code: int) -> str:
    if code in _LINE_END_HYPHEN:
        return "-"
    # Word draws its bullets from the private range of symbol fonts.
    if 0xF020 <= code <= 0xF0FF:
        return "•"
    return chr(code) if 0 < code <= 0x10FFFF else "\ufffd"


def _style(text_page: Any, index: int) -> Style:
    matrix, font = pdfium.FS_MATRIX(), ctypes.create_string_buffer(256)
    pdfium.FPDFText_GetMatrix(text_page, index, matrix)
    pdfium.FPDFText_GetFontInfo(text_page, index, font, len(font), None)
    size = abs(pdfium.FPDFText_GetFontSize(text_page, index)) * math.hypot(matrix.c, matrix.d)
    return Style(
        size=max(round(size, 1), 1.0),
        bold=_EMPHATIC_FONT.search(font.value) is not None,
        italic=_ITALIC_FONT.search(font.value) is not None,
        degrees=round(math.degrees(math.atan2(matrix.b, matrix.a))),
    )
