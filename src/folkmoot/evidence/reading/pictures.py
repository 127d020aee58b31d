"""Scans, photographs and screenshots, read by OCR."""

import io
import struct
import warnings
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps

from folkmoot.core import sizes
from folkmoot.core.errors import UnreadableError
from folkmoot.core.progress import Progress
from folkmoot.evidence.reading import ocr
from folkmoot.evidence.reading.blocks import Content
from folkmoot.evidence.reading.pdf.furniture import Page
from folkmoot.evidence.reading.pdf.layout import read_pages
from folkmoot.evidence.reading.pdf.lines import Line

_FORMATS = ("PNG", "JPEG", "TIFF", "WEBP", "GIF", "BMP")
_SHORTER_SIDE = 1400
_POINTS_IN_A_PIXEL = 0.42
_TOO_LARGE = f"has more than {sizes.PIXELS:,} pixels. Save it at a lower resolution."


def read_picture(data: bytes, progress: Progress) -> Content:
    pages = []
    for number, (count, picture) in enumerate(_frames(data), 1):
        progress.advance(ocr.TASK, number - 1, count)
        lines: list[Line] = []
        for top, bottom in _strips(picture):
            strip = picture.crop((0, top, picture.width, bottom))
            extent = top * _POINTS_IN_A_PIXEL, bottom * _POINTS_IN_A_PIXEL
            lines += ocr.recognise(strip, number, *extent)
        pages.append(Page(lines, 0, picture.height * _POINTS_IN_A_PIXEL, has_picture=True))
    progress.advance(ocr.TASK, len(pages), len(pages))
    evened = ocr.in_even_type([page.lines for page in pages], None)
    content = read_pages([replace(p, lines=lines) for p, lines in zip(pages, evened, strict=True)])
    if not content.blocks:
        raise UnreadableError(ocr.ILLEGIBLE)
    read = (n for n in range(1, len(pages) + 1) if n not in content.unread_pages)
    return replace(content, ocr_pages=tuple(read))


def _frames(data: bytes) -> Iterator[tuple[int, Image.Image]]:
    """The number of pages, with each. Only in a TIFF are further frames further pages."""
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(data), formats=_FORMATS)
            count = getattr(opened, "n_frames", 1) if opened.format == "TIFF" else 1
        ocr.check_page_count(count)
        for index in range(count):
            with warnings.catch_warnings(action="ignore"):
                opened.seek(index)
                picture = _prepared(opened)
            yield count, picture
    except Image.DecompressionBombError as error:
        raise UnreadableError(_TOO_LARGE) from error
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, KeyError, struct.error) as error:
        raise UnreadableError("is cut off or damaged. Save or download it again.") from error


def _prepared(opened: Image.Image) -> Image.Image:
    """Grey, on white, the way up that the camera noted, and no larger than OCR needs."""
    if opened.width * opened.height > sizes.PIXELS:
        raise UnreadableError(_TOO_LARGE)
    ocr.check_page_count(opened.height // ocr.LONGEST_SIDE)
    opened.draft("L", (_SHORTER_SIDE, _SHORTER_SIDE))
    picture = ImageOps.exif_transpose(opened)
    if picture.mode.startswith("I;16"):
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        white = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(white, picture.convert("RGBA"))
    picture = picture.convert("L")
    scale = _SHORTER_SIDE / min(picture.size)
    return ImageOps.scale(picture, scale) if scale < 1 else picture


def _strips(picture: Image.Image) -> Iterator[tuple[int, int]]:
    """A long screenshot is cut between its lines, since shrunk whole it could not be read."""
    top, most = 0, ocr.LONGEST_SIDE
    while picture.height - top > most:
        rows = np.asarray(picture.crop((0, top + most // 2, picture.width, top + most)))
        ink = np.convolve(rows.std(axis=1), np.ones(5), "valid")
        cut = top + most // 2 + 2 + int(ink.argmin())
        yield top, cut
        top = cut
    yield top, picture.height
