"""Jobs, their logs, and what they have to show. Servers and the jobs' processes share the file."""

from pathlib import Path

from folkmoot.core.text import storable
from folkmoot.store.shared import SharedDatabase

_MIGRATIONS = (
    """
    CREATE TABLE jobs (id TEXT PRIMARY KEY, record TEXT NOT NULL, halt TEXT);
    CREATE TABLE entries (
        job TEXT NOT NULL,
        number INTEGER NOT NULL,
        time TEXT NOT NULL,
        stage TEXT,
        kind TEXT NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (job, number)
    );
    CREATE TABLE products (
        job TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (job, name)
    );
    """,
)


class JobStore:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._database = SharedDatabase(path, _MIGRATIONS, "delete it: the studies are safe")

    def begin(self, id: str, record: str) -> None:
        """The log of its earlier sittings stays."""
        self._database.rows("INSERT OR REPLACE INTO jobs VALUES (?, ?, NULL)", id, record)

    def save(self, id: str, record: str) -> None:
        self._database.rows("UPDATE jobs SET record = ? WHERE id = ?", record, id)

    def record(self, id: str) -> str | None:
        return self._text("SELECT record FROM jobs WHERE id = ?", id)

    def ids(self, *states: str) -> list[str]:
        """With no states, all."""
        marks = ", ".join("?" * len(states))
        where = f"WHERE record ->> 'state' IN ({marks})" if states else ""
        return [row[0] for row in self._database.rows(f"SELECT id FROM jobs {where}", *states)]

    def ask_to_halt(self, id: str, state: str) -> None:
        self._database.rows("UPDATE jobs SET halt = ? WHERE id = ?", state, id)

    def halt(self, id: str) -> str | None:
        """The state in which the job is asked to end."""
        return self._text("SELECT halt FROM jobs WHERE id = ?", id)

    def add_entry(self, id: str, time: str, stage: str | None, kind: str, text: str) -> None:
        self._database.rows(
            "INSERT INTO entries SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4, ?5"
            " FROM entries WHERE job = ?1",
            *(id, time, stage, kind, storable(text)),
        )

    def entries(
        self, id: str, after: int, limit: int, stage: str | None
    ) -> list[tuple[int, str, str | None, str, str]]:
        return self._database.rows(
            "SELECT number, time, stage, kind, text FROM entries WHERE job = ?1 AND number > ?2"
            " AND (?3 IS NULL OR stage = ?3) ORDER BY number LIMIT ?4",
            *(id, after, stage, limit),
        )

    def show(self, id: str, name: str, value: str) -> None:
        self._database.rows("INSERT OR REPLACE INTO products VALUES (?, ?, ?)", id, name, value)

    def shown(self, id: str, name: str) -> str | None:
        return self._text("SELECT value FROM products WHERE job = ? AND name = ?", id, name)

    def forget(self, id: str) -> None:
        with self._database.transaction():
            self._database.rows("DELETE FROM jobs WHERE id = ?", id)
            self._database.rows("DELETE FROM entries WHERE job = ?", id)
            self._database.rows("DELETE FROM products WHERE job = ?", id)

    def _text(self, query: str, *values: str) -> str | None:
        rows = self._database.rows(query, *values)
        return rows[0][0] if rows else None
