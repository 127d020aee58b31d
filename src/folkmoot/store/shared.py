"""A SQLite file that threads and processes use at once."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import apsw

from folkmoot.store.database import open_database
from folkmoot.store.faults import explaining


class SharedDatabase:
    """The file is made at first use. Readers never wait for another process that writes."""

    def __init__(self, path: Path, migrations: Sequence[str], afresh: str) -> None:
        self._path, self._migrations, self._afresh = path, migrations, afresh
        self._lock = threading.RLock()

    def rows(self, query: str, *values: str | float | None) -> list[Any]:
        with self._lock, explaining(self._path):
            return list(self._connection.execute(query, values))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """What is read within it stays true until it ends. It does not nest."""
        with self._lock:
            self.rows("BEGIN IMMEDIATE")
            try:
                yield
                self.rows("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self.rows("ROLLBACK")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @cached_property
    def _connection(self) -> apsw.Connection:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        connection = open_database(self._path, self._migrations, self._afresh)
        connection.pragma("journal_mode", "wal")
        connection.pragma("secure_delete", True)
        connection.pragma("foreign_keys", True)
        return connection
