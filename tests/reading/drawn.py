"""Small PDFs in which the test decides where each line goes, and in what order it is drawn."""

from typing import NamedTuple

PICTURE = "q 400 0 0 500 100 150 cm BI /W 2 /H 2 /BPC 8 /CS /G ID abcd EI Q"


class Text(NamedTuple):
    """`y` is measured down from the top. Latin glyphs are 0.6 of the size wide."""

    x: float
    y: float
    text: str
    size: float = 10
    bold: bool = False
    sideways: bool = False


def column(x, y, *lines, size=10):
    return [Text(x, y + 1.2 * size * row, line, size) for row, line in enumerate(lines)]


def _operators(item, codes):
    if isinstance(item, str):
        return item
    if item.text.isascii():
        font, data = "B" if item.bold else "R", item.text.encode().hex()
    else:
        font = "U"
        data = "".join(f"{codes.setdefault(c, len(codes) + 1):04x}" for c in item.text)
    turn = "0 1 -1 0" if item.sideways else "1 0 0 1"
    return f"BT /{font} {item.size} Tf {turn} {item.x} {792 - item.y} Tm <{data}> Tj ET"


def _stream(content):
    return f"<< /Length {len(content)} >>\nstream\n{content}\nendstream"


def pdf(*pages, locked=False):
    codes = {}
    contents = ["\n".join(_operators(item, codes) for item in page) for page in pages]
    mapping = " ".join(f"<{code:04x}> <{c.encode('utf-16-be').hex()}>" for c, code in codes.items())
    kids = " ".join(f"{6 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 612 792] >>",
        "<< /Font << /R << /Type /Font /Subtype /Type1 /BaseFont /Courier >>"
        " /B << /Type /Font /Subtype /Type1 /BaseFont /Courier-Bold >> /U 4 0 R >> >>",
        "<< /Type /Font /Subtype /Type0 /BaseFont /Any /Encoding /Identity-H /ToUnicode 5 0 R"
        " /DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Any /DW 1000"
        " /CIDToGIDMap /Identity >>] >>",
        _stream(f"begincmap {len(codes)} beginbfchar {mapping} endbfchar endcmap"),
    ]
    for content in contents:
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /Resources 3 0 R /Contents {len(objects) + 2} 0 R >>"
        )
        objects.append(_stream(content))
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010d} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'a1' * 32}> /U <{'b2' * 32}> >>"
    trailer = f"<< /Size {len(objects) + 1} /Root 1 0 R {lock * locked} >>"
    size = len(objects) + 1
    return (
        f"{body}xref\n0 {size}\n{table}trailer\n{trailer}\nstartxref\n{len(body)}\n%%EOF\n".encode()
    )
