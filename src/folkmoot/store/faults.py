"""What the machine or another process did to a file or a database, in a user's words."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import apsw

from folkmoot.core.errors import FolkmootError
from folkmoot.core.machine import MachineError, disk_fault, machine_error, no_room, not_allowed

SUSPECTS = (OSError, MemoryError, apsw.Error)
"""The kinds of error that `explained` may have words for."""


def explained(error: BaseException, place: Path | None = None) -> FolkmootError | None:
    """`None` for an error of any other kind. SQLite names no file, so give the `place` if known."""
    match error:
        case apsw.FullError():
            return no_room(place)
        case apsw.IOError():
            return disk_fault(place, str(error))
        case apsw.ReadOnlyError() | apsw.CantOpenError():
            return not_allowed(place, str(error))
        case apsw.BusyError():
            return MachineError(
                f"{place or 'A database'} is held by another process. Try again when that is done."
            )
        case apsw.CorruptError() | apsw.NotADBError():
            return FolkmootError(
                f"{place or 'A database'} is damaged ({error}). Restore it from a copy."
            )
        case apsw.SQLError() if error.__context__:
            # SQLite has rolled back by itself, so the end of the transaction fails too.
            return explained(error.__context__, place)
    return machine_error(error, place)


@contextmanager
def explaining(place: Path | None) -> Iterator[None]:
    try:
        yield
    except SUSPECTS as error:
        if plain := explained(error, place):
            raise plain from error
        raise
