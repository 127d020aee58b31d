"""Open a SQLite file at the current version of its schema."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import apsw

from folkmoot.core.errors import InputError
from folkmoot.core.files import is_writable
from folkmoot.store.faults import explained

_BUSY_MILLISECONDS = 10_000


def open_database(
    path: Path | None,
    migrations: Sequence[str],
    afresh: str = "run the study again into another folder",
) -> apsw.Connection:
    """Open `path`, or memory for `None`, and apply the migrations that it lacks.

    Migrations only append: the file's version is the number of them applied. A file that is
    up to date is not written to, and an older one that is read-only is migrated in memory.
    """
    try:
        connection = apsw.Connection(":memory:" if path is None else str(path))
        connection.set_busy_timeout(_BUSY_MILLISECONDS)
        version = int(connection.pragma("user_version"))
        if version > len(migrations):
            raise InputError(
                f"{path} was written by a newer Folkmoot (format {version}). "
                "Upgrade Folkmoot to open it."
            )
        is_older = 0 < version < len(migrations)
        is_copy = path and is_older and not (is_writable(path) and is_writable(path.parent))
        if is_copy:
            connection = _in_memory(connection)
        for number, migration in enumerate(migrations[version:], start=version + 1):
            _migrate(connection, migration, number)
        if is_copy:
            connection.pragma("query_only", True)  # A write must fail, and not be lost.
    except (apsw.NotADBError, apsw.CorruptError) as error:
        raise InputError(
            f"{path} is damaged ({error}). Restore it from a copy, or {afresh}."
        ) from error
    except (apsw.CantOpenError, apsw.ReadOnlyError) as error:
        raise InputError(
            f"{path} cannot be opened ({error}). Check that its folder exists and is writable."
        ) from error
    except (apsw.FullError, apsw.IOError) as error:
        raise explained(error, path) or error from None
    return connection


def _in_memory(connection: apsw.Connection) -> apsw.Connection:
    copy = apsw.Connection(":memory:")
    with closing(connection), copy.backup("main", connection, "main") as backup:
        backup.step()
    return copy


def _migrate(connection: apsw.Connection, migration: str, number: int) -> None:
    """Another process may open a new file at the same moment, and be first."""
    connection.execute("BEGIN IMMEDIATE")
    try:
        if connection.pragma("user_version") < number:
            connection.execute(migration)
            connection.pragma("user_version", number)
        connection.execute("COMMIT")
    finally:
        if connection.in_transaction:
            connection.execute("ROLLBACK")


def database_image(path: Path) -> bytes:
    """The file's bytes between two transactions, whoever is writing to it."""
    connection = apsw.Connection(str(path), flags=apsw.SQLITE_OPEN_READWRITE)
    try:
        connection.set_busy_timeout(_BUSY_MILLISECONDS)
        return connection.serialize("main") or b""
    finally:
        connection.close()
