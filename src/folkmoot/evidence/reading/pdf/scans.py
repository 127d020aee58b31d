"""The pages of a PDF that are only pictures, drawn for OCR."""

from typing import Any

import pypdfium2.raw as pdfium

from folkmoot.core import sizes
from folkmoot.core.errors import UnreadableError
from folkmoot.evidence.reading.ocr import LONGEST_SIDE


def draw(page: Any, *, without_text: bool) -> Any:
    """At one size whatever the page's own. Its real text, if any, is only its running head."""
    for image in page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE]):
        width, height = image.get_px_size()
        if width * height > sizes.PIXELS:
            raise UnreadableError(
                f"holds a picture of more than {sizes.PIXELS:,} pixels. "
                "Save it at a lower resolution."
            )
    if without_text:
        for text in list(page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_TEXT], max_depth=1)):
            page.remove_obj(text)
    scale = (LONGEST_SIDE - 1) / max(*page.get_size(), 1)
    return page.render(scale=scale, grayscale=True).to_pil().copy()
