"""Uploaded files, checked by their content, their size and their size when unpacked."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import TypeVar

from fastapi import UploadFile

from folkmoot.core.errors import InputError
from folkmoot.core.progress import Progress, Silent
from folkmoot.store.accounts import User
from folkmoot.web.errors import RefusalError
from folkmoot.web.projects import MEGABYTE
from folkmoot.web.site import Site

Found = TypeVar("Found")
Pages = tuple[int, ...]

MOST_SCANNED_PAGES = 20
"""OCR takes 4 to 7 seconds for each, and must end within `_MOST_SECONDS`."""
_UNPACKED_TIMES = 4
"""Of the limit on uploads."""
_MOST_SECONDS = 180
_NAME_BYTES = 150
_UNSAFE_IN_NAME = re.compile(r'[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069<>:"|?*]')


@dataclass(frozen=True)
class Upload:
    name: str
    """One plain file name, safe to join to a folder."""
    data: bytes
    characters: int
    language: str
    unread_pages: Pages
    ocr_pages: Pages


def checked_upload(site: Site, user: User, file: UploadFile) -> Upload:
    """A document, read whole."""
    name, data, facts = read_upload(site, user, file, _document_facts)
    return Upload(name, data, *facts)


def read_upload(
    site: Site, user: User, file: UploadFile, read: Callable[[Path, Progress], Found]
) -> tuple[str, bytes, Found]:
    """Its name, its bytes, and what `read` finds in a worker: no parser runs in the server."""
    name, data = plain_name(file.filename or ""), file.file.read()
    site.projects.check_space(user, len(data))
    most_unpacked = site.settings.upload_bytes * _UNPACKED_TIMES
    work = partial(_examine, read, name, data, most_unpacked)
    try:
        outcome = site.call(work, seconds=_MOST_SECONDS)
    except TimeoutError:
        outcome = f"takes more than {_MOST_SECONDS} seconds to read. Split it, or send its text."
    if isinstance(outcome, str):
        raise RefusalError(413, "too_large", f"{name} {outcome}")
    return name, data, outcome


def plain_name(given: str) -> str:
    last = unicodedata.normalize("NFC", given).replace("\\", "/").rpartition("/")[2]
    path = PurePosixPath(_UNSAFE_IN_NAME.sub("_", last).strip(" .") or "document")
    stem = path.stem.encode()[:_NAME_BYTES].decode(errors="ignore")
    return stem + path.suffix[:12]


class _LongScanError(Exception):
    """Says how long, after the name of the file."""


class _ScanLimit(Silent):
    """Ends the reading before the first page of a scan that could not be read in time."""

    def advance(self, task: str, done: int, total: int) -> None:
        from folkmoot.evidence.reading.ocr import TASK

        if task == TASK and total > MOST_SCANNED_PAGES:
            raise _LongScanError(
                f"has {total:,} scanned pages, and an upload may have {MOST_SCANNED_PAGES}. Split "
                "it, or upload the text that `folkmoot read FILE` prints."
            )


def _examine(
    read: Callable[[Path, Progress], Found],
    name: str,
    data: bytes,
    most_unpacked: int,
    progress: Progress,
) -> Found | str:
    """What was found, or how the file is too large."""
    if data.startswith(b"PK") and _unpacks_beyond(data, most_unpacked):
        return f"unpacks to more than {most_unpacked // MEGABYTE} MB. Split it, or send its text."
    with TemporaryDirectory(prefix="folkmoot-") as folder:
        path = Path(folder, name)
        path.write_bytes(data)
        try:
            return read(path, _ScanLimit())
        except _LongScanError as error:
            return str(error)
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from None


def _document_facts(path: Path, progress: Progress) -> tuple[int, str, Pages, Pages]:
    from folkmoot.evidence.reading import read_document

    document = read_document(path, progress)
    return len(document.text), document.language, document.unread_pages, document.ocr_pages


def _unpacks_beyond(data: bytes, most: int) -> bool:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, zlib.error, ValueError, NotImplementedError):
        return False  # The reader words this.
    return sum(member.file_size for member in members) > most
