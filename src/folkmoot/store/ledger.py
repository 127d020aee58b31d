"""Every model reply, committed before it is used."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from folkmoot.core.errors import PausedError
from folkmoot.store.database import open_database

_MIGRATIONS = (
    """
    CREATE TABLE replies (
        key TEXT PRIMARY KEY,
        task TEXT NOT NULL,
        reply BLOB NOT NULL,
        input_tokens INTEGER NOT NULL,
        output_tokens INTEGER NOT NULL
    );
    """,
)


@dataclass(frozen=True)
class Entry:
    key: str
    task: str
    reply: bytes
    input_tokens: int = 0
    output_tokens: int = 0


@dataclass
class Usage:
    """What this invocation spent. `calls` reached a model; `cached_calls` did not."""

    calls: int = 0
    cached_calls: int = 0
    failed_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


class Ledger:
    """Entries never expire. Threads may share one ledger; `None` keeps it in memory."""

    def __init__(self, path: Path | None, max_calls: int | None = None) -> None:
        self._connection = open_database(path, _MIGRATIONS)
        self._lock = threading.Lock()
        self._max_calls = max_calls
        self._in_flight = 0
        self._seen: set[str] = set()
        self.usage = Usage()

    def recall(self, key: str) -> bytes | None:
        with self._lock:
            row = self._connection.execute(
                "SELECT reply FROM replies WHERE key = ?", (key,)
            ).fetchone()
            if row is None:
                return None
            if key not in self._seen:
                self._seen.add(key)
                self.usage.cached_calls += 1
            return bytes(row[0])

    @contextmanager
    def reserve(self, calls: int) -> Iterator[None]:
        """Hold room in the budget while `calls` are made and recorded."""
        with self._lock:
            wanted = self.usage.calls + self._in_flight + calls
            if self._max_calls is not None and wanted > self._max_calls:
                raise PausedError(
                    f"Paused at the budget of {self._max_calls} model calls. Run the same "
                    "command again, or raise --max-calls; finished calls are kept."
                )
            self._in_flight += calls
        try:
            yield
        finally:
            with self._lock:
                self._in_flight -= calls

    def record(self, entries: Sequence[Entry]) -> None:
        """Commit the replies of one batch together."""
        with self._lock, self._connection:
            for entry in entries:
                self._connection.execute(
                    "INSERT OR IGNORE INTO replies VALUES (?, ?, ?, ?, ?)",
                    (entry.key, entry.task, entry.reply, entry.input_tokens, entry.output_tokens),
                )
                self._seen.add(entry.key)
                self.usage.calls += 1
                self.usage.input_tokens += entry.input_tokens
                self.usage.output_tokens += entry.output_tokens

    def count_failure(self) -> None:
        with self._lock:
            self.usage.failed_calls += 1

    def close(self) -> None:
        self._connection.close()
