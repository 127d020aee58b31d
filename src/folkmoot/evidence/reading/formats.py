"""Which reader a file needs, judged by its name and checked against its content."""

import io
import re
import zipfile

from folkmoot.core.encoding import decode
from folkmoot.core.errors import UnreadableError
from folkmoot.core.progress import Progress
from folkmoot.evidence.reading.blocks import Content
from folkmoot.evidence.reading.bounds import check_characters
from folkmoot.evidence.reading.ocr_extra import INSTALL_OCR, has_ocr
from folkmoot.evidence.reading.plain import read_plain

_HTML = (".html", ".htm", ".xhtml")
_MARKDOWN = (".md", ".markdown", ".mdown", ".mkd")
_CONVERT = "Save it as PDF, DOCX, Markdown, HTML or text."
_BY_SIGNATURE = {".pdf": "a PDF", ".docx": "a Word document"}
_FOREIGN = (
    (rb"\{\\rtf", f"is an RTF document. {_CONVERT}"),
    (rb"\0\0\0.ftyp(?:hei|mif|avif)", "is a picture in HEIC or AVIF. Save it as JPEG or PNG."),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a", "is a compressed archive. Unpack it, and give its files."),
)
_PICTURES = {
    ".png": rb"\x89PNG",
    ".jpg": rb"\xff\xd8\xff",
    ".gif": rb"GIF8[79]a",
    ".tiff": rb"II\*\x00|MM\x00\*",
    ".webp": rb"RIFF....WEBP",
    ".bmp": rb"BM....\0\0\0\0",
}
_PICTURE_SUFFIXES = (*_PICTURES, ".jpeg", ".jfif", ".tif")
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"
_PDF_START = re.compile(rb"\s*(?:\xef\xbb\xbf)?%PDF-\d")
_HTML_START = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)", re.IGNORECASE)
_CHARSET = re.compile(rb"<(?:meta|\?xml)[^>]{0,200}(?:charset|encoding) ?= ?[\"']?([\w-]+)", re.I)


def read_content(data: bytes, suffix: str, progress: Progress) -> Content:
    if not data:
        raise UnreadableError("is empty. Save or download it again.")
    found = _binary_format(data, suffix)
    if found in _PICTURES:
        if suffix not in _PICTURE_SUFFIXES:
            raise UnreadableError(
                f"is a picture, though its name says otherwise. Rename it to end in {found}."
            )
        return _read_picture(data, progress)
    if found and found != suffix:
        raise UnreadableError(
            f"is {_BY_SIGNATURE[found]}, though its name says otherwise. "
            f"Rename it to end in {found}."
        )
    # Each reader's library is imported only when a file needs it.
    if found == ".pdf":
        from folkmoot.evidence.reading.pdf.pages import read_pdf

        return read_pdf(data, progress)
    if found == ".docx":
        from folkmoot.evidence.reading.word import read_word

        return Content(read_word(data))
    return _read_text(data, suffix)


def _read_picture(data: bytes, progress: Progress) -> Content:
    if not has_ocr():
        raise UnreadableError(f"is a picture, which only OCR can read. {INSTALL_OCR}")
    from folkmoot.evidence.reading.pictures import read_picture

    return read_picture(data, progress)


def _read_text(data: bytes, suffix: str) -> Content:
    declared = _CHARSET.search(data[:4096]) if suffix in _HTML else None
    text = decode(data, declared[1].decode() if declared else None)
    is_page = _HTML_START.match(text) is not None
    if suffix in (*_BY_SIGNATURE, ".doc", *_PICTURE_SUFFIXES):
        named = "a picture" if suffix in _PICTURE_SUFFIXES else "a Word document"
        holds, ending = ("a web page", ".html") if is_page else ("plain text", ".txt")
        raise UnreadableError(
            f"holds {holds}, not {_BY_SIGNATURE.get(suffix, named)}. "
            f"Rename it to end in {ending}, or download it again."
        )
    if is_page or suffix in _HTML:
        from folkmoot.evidence.reading.webpage import read_html

        return Content(read_html(text))
    if suffix in _MARKDOWN:
        from folkmoot.evidence.reading.markdown import read_markdown

        return Content(read_markdown(text))
    check_characters(len(text))
    return Content(read_plain(text))


def _binary_format(data: bytes, suffix: str) -> str | None:
    if _PDF_START.match(data) or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        return ".pdf"
    if data.startswith(b"PK\x03\x04"):
        _check_is_word(data)
        return ".docx"
    if data.startswith(_OFFICE_CONTAINER):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise UnreadableError("is password-protected. Save a copy without the password.")
        raise UnreadableError("is in an old Office format, such as .doc. Save it as .docx or PDF.")
    for signature, problem in _FOREIGN:
        if re.match(signature, data, re.DOTALL):
            raise UnreadableError(problem)
    return next((name for name, mark in _PICTURES.items() if re.match(mark, data, re.DOTALL)), None)


def _check_is_word(data: bytes) -> None:
    try:
        names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise UnreadableError("is cut off or damaged. Save or download it again.") from error
    if not any(name.startswith("word/") for name in names):
        raise UnreadableError(
            f"is an archive, a spreadsheet or another format that cannot be read. {_CONVERT}"
        )
