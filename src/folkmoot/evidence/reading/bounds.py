"""Checks of a document's size, made before a parser can spend time and memory on it."""

import io
import re
import zipfile
import zlib
from collections import Counter
from contextlib import suppress
from copy import copy

from folkmoot.core import sizes
from folkmoot.core.errors import UnreadableError

_SPLIT = "Split it, or give a part of it."
_WORDS_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_PDF_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_PDF_IMAGE = re.compile(rb"/Subtype\s*/Image")
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1|\Z)|<(/?)([a-z][\w:-]*+)([^<>]*+)",
    re.IGNORECASE | re.DOTALL,
)
_NEVER_NESTS = re.compile(
    "area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr"
    "|a|p|li|d[td]|t[rdh]|option|r[tp]"
)


def check_characters(count: int) -> None:
    if count > sizes.DOCUMENT_CHARACTERS:
        raise UnreadableError(f"holds more than {sizes.DOCUMENT_CHARACTERS:,} characters. {_SPLIT}")


def check_word(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        # Other packings are unpacked whole, whatever size they declare.
        if any(part.compress_type not in _WORDS_PACKINGS or part.flag_bits & 1 for part in parts):
            raise UnreadableError(
                "is locked, or not packed as Word does it. Save it again in Word."
            )
        if len(parts) > sizes.ARCHIVE_PARTS:
            raise UnreadableError(f"has more than {sizes.ARCHIVE_PARTS:,} parts. {_SPLIT}")
        _check_unpacked(sum(part.file_size for part in parts), sizes.UNPACKED_BYTES)
        markup = [part for part in parts if part.filename.lower().endswith((".xml", ".rels"))]
        _check_unpacked(sum(part.file_size for part in markup), sizes.UNPACKED_TEXT_BYTES)
        tags, counted = 0, {part.filename for part in markup}
        for part in parts:
            # A part may understate its size, and Word's reader would unpack it in one piece.
            with archive.open(_overstated(part)) as unpacked:
                size = 0
                while piece := unpacked.read(sizes.MEGABYTE):
                    if (size := size + len(piece)) > part.file_size:
                        raise zipfile.BadZipFile(part.filename)
                    tags += piece.count(b"<") if part.filename in counted else 0
        _check_tags(tags)


def check_pdf_streams(data: bytes) -> None:
    """Pictures are left out: only those that OCR needs are unpacked, and their pixels count."""
    view, total, at = memoryview(data), 0, 0
    while stream := _PDF_STREAM.search(data, at):
        end = data.find(b"endstream", stream.end())
        head = data[max(at, stream.start() - 2000) : stream.start()].rpartition(b"obj")[2]
        at = len(data) if end < 0 else end
        if not _PDF_IMAGE.search(head):
            total += _inflated_size(view[stream.end() : at])
            _check_unpacked(total, sizes.UNPACKED_BYTES)


def check_html(source: str) -> None:
    """The parser's time grows with the square of the depth."""
    _check_tags(source.count("<"))
    opened: list[str] = []
    counts: Counter[str] = Counter()
    for tag in _TAG.finditer(source):
        name = (tag[3] or "").lower()
        if tag[2]:
            while counts[name]:
                counts[last := opened.pop()] -= 1
                if last == name:
                    break
        elif name and not _NEVER_NESTS.fullmatch(name) and not _closes_itself(tag[4], counts):
            opened.append(name)
            counts[name] += 1
            if len(opened) > sizes.HTML_DEPTH:
                raise UnreadableError(
                    f"is nested more than {sizes.HTML_DEPTH:,} levels deep. Save it as text or PDF."
                )


def _closes_itself(attributes: str, opened: Counter[str]) -> bool:
    """To HTML's parser, a closing slash counts only in drawings and formulas."""
    return attributes.endswith("/") and bool(opened["svg"] or opened["math"])


def _overstated(part: zipfile.ZipInfo) -> zipfile.ZipInfo:
    longer = copy(part)
    longer.file_size += 1
    return longer


def _inflated_size(packed: memoryview) -> int:
    inflater, size = zlib.decompressobj(), 0
    with suppress(zlib.error):  # It is not packed this way.
        for at in range(0, len(packed), 10_000):  # Each piece unpacks to 10 MB at most.
            size += len(inflater.decompress(packed[at : at + 10_000]))
            _check_unpacked(size, sizes.UNPACKED_TEXT_BYTES)
            if inflater.eof:
                break
    return size


def _check_unpacked(size: int, most: int) -> None:
    if size > most:
        raise UnreadableError(f"unpacks to more than {most // sizes.MEGABYTE} MB. {_SPLIT}")


def _check_tags(count: int) -> None:
    if count > sizes.TAGS:
        raise UnreadableError(f"holds more than {sizes.TAGS:,} tags. {_SPLIT}")
