"""Uploaded documents, checked by their content, their size and their size when unpacked."""

import io
import re
import unicodedata
import zipfile
import zlib
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from fastapi import UploadFile

from folkmoot.core.errors import InputError
from folkmoot.core.progress import Progress
from folkmoot.store.accounts import User
from folkmoot.web.errors import RefusalError
from folkmoot.web.projects import MEGABYTE
from folkmoot.web.site import Site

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
    unread_pages: tuple[int, ...]


def checked_upload(site: Site, user: User, file: UploadFile) -> Upload:
    """The document is read whole, in a worker: no parser of files runs in the server."""
    name, data = plain_name(file.filename or ""), file.file.read()
    site.projects.check_space(user, len(data))
    most_unpacked = site.settings.upload_bytes * _UNPACKED_TIMES
    try:
        outcome = site.call(partial(_examine, name, data, most_unpacked), seconds=_MOST_SECONDS)
    except TimeoutError:
        outcome = f"takes more than {_MOST_SECONDS} seconds to read"
    if isinstance(outcome, str):
        raise RefusalError(413, "too_large", f"{name} {outcome}. Split it, or send its text.")
    return Upload(name, data, *outcome)


def plain_name(given: str) -> str:
    last = unicodedata.normalize("NFC", given).replace("\\", "/").rpartition("/")[2]
    path = PurePosixPath(_UNSAFE_IN_NAME.sub("_", last).strip(" .") or "document")
    stem = path.stem.encode()[:_NAME_BYTES].decode(errors="ignore")
    return stem + path.suffix[:12]


def _examine(
    name: str, data: bytes, most_unpacked: int, progress: Progress
) -> tuple[int, str, tuple[int, ...]] | str:
    """What was found, or how the file is too large."""
    from folkmoot.evidence.reading import read_document

    if data.startswith(b"PK") and _unpacks_beyond(data, most_unpacked):
        return f"unpacks to more than {most_unpacked // MEGABYTE} MB"
    with TemporaryDirectory(prefix="folkmoot-") as folder:
        path = Path(folder, name)
        path.write_bytes(data)
        try:
            document = read_document(path)
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from None
    return len(document.text), document.language, tuple(document.unread_pages)


def _unpacks_beyond(data: bytes, most: int) -> bool:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, zlib.error, ValueError, NotImplementedError):
        return False  # The reader words this.
    return sum(member.file_size for member in members) > most
