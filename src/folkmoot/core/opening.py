"""The one way in for a user's file: bounded in size, and decoded alike for every reader."""

import os
import re
import select
import stat
import sys
from pathlib import Path
from typing import IO

from folkmoot.core import sizes
from folkmoot.core.encoding import decode
from folkmoot.core.errors import UnreadableError

STDIN = "-"
"""As a `str`. A `Path` of this name is a file."""
_PIPE_WAIT = 2
"""Seconds that a named pipe's writer has to open it."""
_PACKED = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")


def read_bytes(file: str | os.PathLike[str], most: int) -> bytes:
    try:
        if file == STDIN:
            if sys.stdin is None:
                raise UnreadableError("is closed. Give a file instead.")
            return _bounded(sys.stdin.buffer, most)
        return _from_path(Path(file), most)
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise UnreadableError("does not exist. Check the path and its spelling.") from error
    except OSError as error:
        raise UnreadableError(
            f"cannot be read ({error.strerror}). Check the path and its permissions."
        ) from error


def read_text(file: str | os.PathLike[str], kind: str, most: int = sizes.SETTINGS_BYTES) -> str:
    """With plain line ends. `kind`, such as "YAML", is what a message asks for instead."""
    data = read_bytes(file, most)
    if data.startswith(_PACKED):
        raise UnreadableError(
            f"is a workbook, a Word document or an archive. Unpack it, or save it as {kind}."
        )
    return plain_lines(decode(data, kind=kind))


def read_rows_text(file: str | os.PathLike[str], kind: str) -> str:
    """Of a file with a record on each line, which may be far longer than one of settings."""
    text = read_text(file, kind, sizes.TABLE_BYTES)
    if text.count("\n") > sizes.TABLE_LINES:
        raise UnreadableError(f"has more than {sizes.TABLE_LINES:,} lines. Give a part of it.")
    # Files that were joined together have a byte-order mark at each join.
    return text.replace("\ufeff", "")


def plain_lines(text: str) -> str:
    """A file that went through Windows twice ends its lines in CR CR LF."""
    text = text.removeprefix("\ufeff").rstrip("\x1a")
    return re.sub(r"\r{1,2}\n", "\n", text).replace("\r", "\n") if "\r" in text else text


def _from_path(path: Path, most: int) -> bytes:
    found = path.stat()
    if stat.S_ISDIR(found.st_mode):
        raise UnreadableError("is a folder. Name a file in it instead.")
    if stat.S_ISFIFO(found.st_mode) and os.name == "posix":
        return _from_pipe(path, most)
    if not stat.S_ISREG(found.st_mode) and not path.samefile(os.devnull):
        raise UnreadableError("is a device or a socket. Give an ordinary file.")
    if found.st_size > most:
        raise _too_large(most)
    with path.open("rb") as opened:
        return _bounded(opened, most)


def _from_pipe(path: Path, most: int) -> bytes:
    """As `<(command)` makes one. A plain `open` would wait for ever if it had no writer."""
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        select.select([pipe], [], [], _PIPE_WAIT)
        os.set_blocking(pipe.fileno(), True)
        if data := _bounded(pipe, most):
            return data
    raise UnreadableError("is a pipe that nothing writes to. Give an ordinary file.")


def _bounded(stream: IO[bytes], most: int) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(sizes.MEGABYTE):
        if (size := size + len(chunk)) > most:
            raise _too_large(most)
        chunks.append(chunk)
        if len(chunk) < sizes.MEGABYTE:  # A terminal would ask for a second Ctrl-D.
            break
    return b"".join(chunks)


def _too_large(most: int) -> UnreadableError:
    return UnreadableError(f"is over {most // sizes.MEGABYTE} MB. Split it, or give a part of it.")
