"""Where a circle keeps its records: in memory, or in a SQLite file that processes may share."""

import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

import apsw

from folkmoot.core.errors import InputError
from folkmoot.store.database import open_database
from folkmoot.store.faults import explaining

_APPLICATION = int.from_bytes(b"FMso")
_MIGRATIONS = (
    f"""
    CREATE TABLE IF NOT EXISTS records (
        revision INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        id TEXT NOT NULL,
        body TEXT NOT NULL,
        UNIQUE (kind, id)
    );
    CREATE TABLE IF NOT EXISTS rewrites (epoch INTEGER PRIMARY KEY AUTOINCREMENT);
    PRAGMA application_id = {_APPLICATION};
    """,
)
_OPENING_TRIES = 100


class Row(NamedTuple):
    kind: str
    id: str
    body: str


@dataclass(frozen=True)
class Mark:
    """How far a reader has read. The epoch counts the times that the store was rewritten."""

    epoch: int = 0
    revision: int = 0


class SocialStore(Protocol):
    def writing(self) -> AbstractContextManager[None]:
        """Keep other writers out. What is written within is kept whole or not at all."""

    def read(self, since: Mark) -> tuple[Mark, list[Row]]:
        """The rows written after the mark, in order; all of them if the epoch has changed."""

    def put(self, rows: Iterable[Row]) -> Mark:
        """Add the rows, each in the place of any with its kind and id."""

    def clear(self) -> None:
        """Drop every row, and begin a new epoch."""

    def scrub(self) -> None:
        """Leave no trace of dropped rows. Not within `writing`."""

    def close(self) -> None: ...


class MemoryStore:
    def __init__(self) -> None:
        self._epoch = 0
        self._log: list[Row] = []

    @contextmanager
    def writing(self) -> Iterator[None]:
        epoch, log, length = self._epoch, self._log, len(self._log)
        try:
            yield
        except BaseException:
            self._epoch, self._log = epoch, log[:length]
            raise

    def read(self, since: Mark) -> tuple[Mark, list[Row]]:
        written = self._log[since.revision if since.epoch == self._epoch else 0 :]
        latest: dict[tuple[str, str], Row] = {}
        for row in reversed(written):
            latest.setdefault((row.kind, row.id), row)
        return Mark(self._epoch, len(self._log)), list(reversed(latest.values()))

    def put(self, rows: Iterable[Row]) -> Mark:
        self._log += rows
        return Mark(self._epoch, len(self._log))

    def clear(self) -> None:
        self._epoch, self._log = self._epoch + 1, []

    def scrub(self) -> None:
        """Nothing refers to a dropped row."""

    def close(self) -> None:
        self._log = []


class FileStore:
    def __init__(self, path: Path) -> None:
        self._path = path
        make_private(path)
        with explaining(self._path):
            self._connection = _open(path)

    @contextmanager
    def writing(self) -> Iterator[None]:
        with explaining(self._path):
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._connection.execute("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self._connection.execute("ROLLBACK")

    def read(self, since: Mark) -> tuple[Mark, list[Row]]:
        with explaining(self._path), self._connection:
            mark = self._mark()
            rows = self._connection.execute(
                "SELECT kind, id, body FROM records WHERE revision > ? ORDER BY revision",
                (since.revision if since.epoch == mark.epoch else 0,),
            )
            found = [Row(*map(str, row)) for row in rows]
        return mark, found

    def put(self, rows: Iterable[Row]) -> Mark:
        self._connection.executemany(
            "INSERT OR REPLACE INTO records (kind, id, body) VALUES (?, ?, ?)", rows
        )
        return self._mark()

    def clear(self) -> None:
        self._connection.execute("DELETE FROM records; INSERT INTO rewrites DEFAULT VALUES")

    def scrub(self) -> None:
        with explaining(self._path):
            self._connection.execute("VACUUM")
            self._connection.wal_checkpoint(mode=apsw.SQLITE_CHECKPOINT_TRUNCATE)

    def close(self) -> None:
        self._connection.close()

    def _mark(self) -> Mark:
        epoch, revision = self._connection.execute(
            "SELECT (SELECT max(epoch) FROM rewrites), (SELECT max(revision) FROM records)"
        ).get
        return Mark(epoch or 0, revision or 0)


def make_private(path: Path) -> None:
    """Create the file, if it is absent, for its owner's eyes only."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise InputError(
            f"{path} cannot be made ({error.strerror}). Choose a folder that you can write to."
        ) from error


def _open(path: Path) -> apsw.Connection:
    """Processes that find a new file at once may be refused without the usual wait."""
    for _ in range(_OPENING_TRIES):
        try:
            return _connect(path)
        except apsw.BusyError:
            time.sleep(0.05)
    return _connect(path)


def _connect(path: Path) -> apsw.Connection:
    connection = open_database(path, _MIGRATIONS, "move it away to begin afresh")
    try:
        if connection.pragma("application_id") != _APPLICATION:
            raise InputError(f"{path} is another kind of database. Name another file.")
        connection.pragma("journal_mode", "wal")
    except BaseException:
        connection.close()
        raise
    connection.pragma("synchronous", "normal")
    connection.pragma("secure_delete", True)
    return connection
