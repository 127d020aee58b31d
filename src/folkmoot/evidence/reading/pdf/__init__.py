"""PDFs."""

import pypdfium2

from folkmoot.evidence.reading.blocks import Block, Content
from folkmoot.evidence.reading.plain import read_plain


def read_pdf(data: bytes) -> Content:
    return Content(
        [
            Block(block.text, block.kind, ((0, number),))
            for number, page in enumerate(pypdfium2.PdfDocument(data), 1)
            for block in read_plain(page.get_textpage().get_text_range())
        ]
    )
