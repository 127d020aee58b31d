"""A study's frozen scenarios, finished runs and published report."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

import apsw

from folkmoot.core.errors import FolkmootError
from folkmoot.store.database import open_database
from folkmoot.store.faults import explaining

_MIGRATIONS = (
    """
    CREATE TABLE arms (
        name TEXT PRIMARY KEY,
        series TEXT NOT NULL,
        engine TEXT NOT NULL,
        scenario TEXT NOT NULL
    );
    CREATE TABLE runs (
        series TEXT NOT NULL,
        repeat INTEGER NOT NULL,
        sitting INTEGER NOT NULL,
        worker TEXT NOT NULL,
        outcome BLOB NOT NULL,
        PRIMARY KEY (series, repeat)
    );
    CREATE TABLE logs (file TEXT PRIMARY KEY, series TEXT NOT NULL, digest TEXT NOT NULL);
    CREATE TABLE edition (key TEXT NOT NULL, record TEXT NOT NULL);
    CREATE TABLE renditions (file TEXT PRIMARY KEY, text TEXT NOT NULL);
    """,
    """
    CREATE TABLE plan (scenario TEXT NOT NULL);
    INSERT INTO plan SELECT scenario FROM arms WHERE name = 'baseline';
    """,
    "ALTER TABLE runs ADD COLUMN script BLOB",
)


@dataclass(frozen=True)
class StoredArm:
    name: str
    series: str
    """The key of all that decides a run, but for its repeat."""
    engine: str
    scenario: str


@dataclass(frozen=True)
class StoredRun:
    series: str
    repeat: int
    sitting: int
    """Runs that share this number were made by one invocation."""
    worker: str
    outcome: bytes
    script: bytes | None = None
    """What the principals of a live run did."""


@dataclass(frozen=True)
class StoredLog:
    file: str
    series: str
    digest: str


@dataclass(frozen=True)
class Edition:
    """A report as it was published."""

    key: str
    record: str
    """Its claims and notes, with their typed parts."""
    renditions: Mapping[str, str]
    """The text of each file, by its path in the folder."""


class StudyStore:
    """Each method that writes is one transaction."""

    def __init__(self, connection: apsw.Connection) -> None:
        self._connection = connection

    def _rows(self, query: str, *values: Any) -> list[Any]:
        return list(self._connection.execute(query, values))

    @contextmanager
    def unchanging(self) -> Iterator[None]:
        """All that is read within is of one moment."""
        with self._connection:
            yield

    def freeze(self, plan: str, arms: Sequence[StoredArm]) -> None:
        """Make these the study's scenario and arms. Runs of earlier ones are kept."""
        if self.plan() == plan and all(self.arm(arm.name) == arm for arm in arms):
            return
        with self._connection:
            self._connection.execute("DELETE FROM plan; DELETE FROM arms")
            self._rows("INSERT INTO plan VALUES (?)", plan)
            self._connection.executemany("INSERT INTO arms VALUES (?, ?, ?, ?)", map(astuple, arms))

    def plan(self) -> str | None:
        rows = self._rows("SELECT scenario FROM plan")
        return str(rows[0][0]) if rows else None

    def arm(self, name: str) -> StoredArm | None:
        rows = self._rows("SELECT name, series, engine, scenario FROM arms WHERE name = ?", name)
        return StoredArm(*rows[0]) if rows else None

    def finished(self, series: str) -> set[int]:
        return {row[0] for row in self._rows("SELECT repeat FROM runs WHERE series = ?", series)}

    def next_sitting(self) -> int:
        return int(self._rows("SELECT coalesce(max(sitting), 0) + 1 FROM runs")[0][0])

    def add_run(self, run: StoredRun) -> None:
        self._rows("INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?)", *astuple(run))

    def add_runs(self, runs: Sequence[StoredRun]) -> None:
        with self._connection:
            for run in runs:
                self.add_run(run)

    def runs(self, series: str, repeats: int) -> list[StoredRun]:
        rows = self._rows(
            "SELECT series, repeat, sitting, worker, outcome, script FROM runs"
            " WHERE series = ? AND repeat < ? ORDER BY repeat",
            series,
            repeats,
        )
        return [StoredRun(*row) for row in rows]

    def logs(self) -> list[StoredLog]:
        rows = self._rows("SELECT file, series, digest FROM logs ORDER BY file")
        return [StoredLog(*row) for row in rows]

    def add_log(self, log: StoredLog) -> None:
        self._rows("INSERT OR REPLACE INTO logs VALUES (?, ?, ?)", *astuple(log))

    def drop_log(self, file: str) -> None:
        self._rows("DELETE FROM logs WHERE file = ?", file)

    def edition(self) -> Edition | None:
        with self._connection:
            rows = self._rows("SELECT key, record FROM edition")
            renditions = dict(self._rows("SELECT file, text FROM renditions ORDER BY file"))
        return Edition(rows[0][0], rows[0][1], renditions) if rows else None

    def publish(self, edition: Edition) -> None:
        with self._connection:
            self._connection.execute("DELETE FROM edition; DELETE FROM renditions")
            self._rows("INSERT INTO edition VALUES (?, ?)", edition.key, edition.record)
            self._connection.executemany(
                "INSERT INTO renditions VALUES (?, ?)", edition.renditions.items()
            )


@contextmanager
def open_study(path: Path) -> Iterator[StudyStore]:
    connection = open_database(path, _MIGRATIONS)
    try:
        with explaining(path):
            yield StudyStore(connection)
    except apsw.SQLError as error:
        raise FolkmootError(f"{path} is damaged ({error}). Restore it from a copy.") from error
    finally:
        connection.close()
