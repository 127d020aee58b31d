"""Files that are written whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
    except OSError as error:
        if error.errno and error.filename in (None, str(scratch)):
            error.filename = str(path)  # The name that a user knows.
        raise
    finally:
        with suppress(OSError):
            scratch.unlink()


def is_writable(path: Path) -> bool:
    """The superuser may write anywhere, but what is marked read-only is still left alone."""
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


def copy_whole(source: Path, target: Path) -> None:
    with whole_file(target) as scratch:
        shutil.copyfile(source, scratch)


def write_whole(path: Path, content: str | bytes) -> None:
    with whole_file(path) as scratch:
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)
