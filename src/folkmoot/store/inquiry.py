"""Conversations with the cast, and the answers that can be cited."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from folkmoot.core.statement import Statement
from folkmoot.store.database import open_database
from folkmoot.store.faults import explaining

_MIGRATIONS = (
    """
    CREATE TABLE turns (
        sitting TEXT NOT NULL,
        place INTEGER NOT NULL,
        turn TEXT NOT NULL,
        PRIMARY KEY (sitting, place)
    );
    CREATE TABLE answers (id TEXT PRIMARY KEY, text TEXT NOT NULL, cites TEXT NOT NULL);
    """,
    """
    CREATE TABLE grounds (
        series TEXT NOT NULL,
        id TEXT NOT NULL,
        text TEXT NOT NULL,
        cites TEXT NOT NULL,
        PRIMARY KEY (series, id)
    );
    """,
)


@dataclass(frozen=True)
class Turn:
    question: str
    answer: str
    cites: tuple[str, ...]
    intent: str = ""
    """What the rules took the conversation to be about. A chat model leaves it empty."""
    points: tuple[int, ...] = ()
    """The narratives that the answer spoke of, by their place in the run's scenario."""
    model: str = ""

    def by(self, model: str) -> "Turn":
        return replace(self, model=model)


class InquiryStore:
    """A sitting is one person at one moment of one run. Answers are kept for good."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._connection = open_database(path, _MIGRATIONS)

    def conversation(self, sitting: str) -> list[Turn]:
        rows = self._run("SELECT turn FROM turns WHERE sitting = ? ORDER BY place", sitting)
        return [
            Turn(question, answer, tuple(cites), intent, tuple(points), model)
            for question, answer, cites, intent, points, model in (json.loads(r[0]) for r in rows)
        ]

    def add_turn(self, sitting: str, place: int, turn: Turn) -> None:
        """It becomes the last turn, so place 0 starts the conversation over."""
        with self._connection:
            self._run("DELETE FROM turns WHERE sitting = ? AND place >= ?", sitting, place)
            self._run(
                "INSERT INTO turns VALUES (?, ?, ?)", sitting, place, json.dumps(astuple(turn))
            )

    def add_answer(self, id: str, text: str, cites: Sequence[str]) -> None:
        self._run("INSERT OR IGNORE INTO answers VALUES (?, ?, ?)", id, text, json.dumps(cites))

    def answer(self, id: str) -> Statement | None:
        for text, cites in self._run("SELECT text, cites FROM answers WHERE id = ?", id):
            return Statement(id, "simulated", text, tuple(json.loads(cites)))
        return None

    def add_grounds(self, series: str, grounds: Sequence[Statement]) -> None:
        """What an answer cites in these runs, for a version that cannot play them again."""
        with explaining(self._path), self._connection:
            for each in grounds:
                row = series, each.id, each.text, json.dumps(each.cites)
                self._run("INSERT OR IGNORE INTO grounds VALUES (?, ?, ?, ?)", *row)

    def ground(self, series: str, id: str) -> Statement | None:
        query = "SELECT text, cites FROM grounds WHERE series = ? AND id = ?"
        for text, cites in self._run(query, series, id):
            return Statement(id, "simulated", text, tuple(json.loads(cites)))
        return None

    def close(self) -> None:
        self._connection.close()

    def _run(self, query: str, *values: str | int) -> list[tuple[str, ...]]:
        with explaining(self._path):
            return [tuple(map(str, row)) for row in self._connection.execute(query, values)]
