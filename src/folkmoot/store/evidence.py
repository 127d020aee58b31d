"""The documents, their graph and a search index, in one SQLite file."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from folkmoot.core.errors import InputError
from folkmoot.core.graph import Entity, EntityType, Graph, Occurrence, Position, Relation
from folkmoot.core.statement import Document, Origin, Passage, Statement
from folkmoot.core.text import storable
from folkmoot.store.database import open_database
from folkmoot.store.terms import index_terms, match_expression

if TYPE_CHECKING:
    import apsw
    import numpy as np
    from numpy.typing import NDArray

# Rows keep the order in which they were saved. Lists are JSON; vectors are little-endian float32.
_MIGRATIONS = (
    """
    CREATE TABLE documents (
        number INTEGER PRIMARY KEY, name TEXT NOT NULL, text TEXT NOT NULL,
        language TEXT NOT NULL, unread_pages TEXT NOT NULL
    );
    CREATE TABLE statements (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL,
        text TEXT NOT NULL, cites TEXT NOT NULL, vector BLOB
    );
    CREATE TABLE passages (
        id TEXT PRIMARY KEY, document INTEGER NOT NULL, page INTEGER, start INTEGER NOT NULL,
        end INTEGER NOT NULL, paragraph INTEGER NOT NULL, kind TEXT NOT NULL
    );
    CREATE TABLE types (name TEXT NOT NULL, kind TEXT NOT NULL, description TEXT NOT NULL);
    CREATE TABLE entities (
        id TEXT NOT NULL, name TEXT NOT NULL, kind TEXT NOT NULL, type TEXT NOT NULL,
        aliases TEXT NOT NULL, occurrences TEXT NOT NULL, title TEXT NOT NULL
    );
    CREATE TABLE relations (
        source TEXT NOT NULL, target TEXT NOT NULL, type TEXT NOT NULL, cites TEXT NOT NULL
    );
    CREATE TABLE positions (
        entity TEXT NOT NULL, proposal TEXT NOT NULL, stance REAL NOT NULL, cites TEXT NOT NULL
    );
    CREATE VIRTUAL TABLE words USING fts5(
        terms, content='', tokenize='porter unicode61 remove_diacritics 2'
    );
    """,
    "ALTER TABLE documents ADD COLUMN ocr_pages TEXT NOT NULL DEFAULT '[]';",
)
_PASSAGES = """
    SELECT p.id, d.name, p.page, p.start, p.end, p.paragraph, p.kind, s.text
    FROM passages p JOIN documents d ON d.number = p.document JOIN statements s ON s.id = p.id
"""


class EvidenceStore:
    """`None` keeps the evidence in memory. Only `save` makes or changes the file."""

    def __init__(self, path: Path | None) -> None:
        self._path = path

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if connection := self.__dict__.pop("_connection", None):
            connection.close()

    def save(
        self,
        documents: Sequence[Document],
        graph: Graph,
        statements: Sequence[Statement],
        vectors: Mapping[str, NDArray[np.float32]],
    ) -> None:
        """Replace everything, in one transaction. `vectors` go by passage or statement id."""
        sources = [Statement(p.id, "source", p.text) for d in documents for p in d.passages]
        everything = list(enumerate([*sources, *statements]))
        blobs = {key: vector.astype("<f4").tobytes() for key, vector in vectors.items()}
        tables: dict[str, Iterable[tuple[Any, ...]]] = {
            "documents": (
                (number, d.name, d.text, d.language, _json(d.unread_pages), _json(d.ocr_pages))
                for number, d in enumerate(documents)
            ),
            "statements": (
                (number, s.id, s.origin, s.text, _json(s.cites), blobs.get(s.id))
                for number, s in everything
            ),
            "passages": (
                (p.id, number, p.page, p.start, p.end, p.paragraph, p.kind)
                for number, d in enumerate(documents)
                for p in d.passages
            ),
            "types": ((t.name, t.kind, t.description) for t in graph.types),
            "entities": (_entity_row(entity) for entity in graph.entities),
            "relations": ((r.source, r.target, r.type, _json(r.cites)) for r in graph.relations),
            "positions": (
                (p.entity, p.proposal, p.stance, _json(p.cites)) for p in graph.positions
            ),
        }
        with self._connection as connection:
            for table, rows in tables.items():
                connection.execute(f"DELETE FROM {table}")
                for row in rows:
                    marks = ", ".join("?" * len(row))
                    connection.execute(f"INSERT INTO {table} VALUES ({marks})", row)
            connection.execute("INSERT INTO words (words) VALUES ('delete-all')")
            for number, statement in everything:
                connection.execute(
                    "INSERT INTO words (rowid, terms) VALUES (?, ?)",
                    (number, index_terms(statement.text)),
                )

    def documents(self) -> list[Document]:
        documents = []
        for number, name, text, language, unread, scanned in self._table("documents"):
            rows = self._select(f"{_PASSAGES} WHERE p.document = ? ORDER BY s.number", number)
            passages = tuple(Passage(*row) for row in rows)
            pages = _tuple(unread), _tuple(scanned)
            documents.append(Document(name, text, language, passages, *pages))
        return documents

    def graph(self) -> Graph:
        return Graph(
            tuple(EntityType(*row) for row in self._table("types")),
            tuple(_entity(row) for row in self._table("entities")),
            tuple(Relation(a, b, t, _tuple(cites)) for a, b, t, cites in self._table("relations")),
            tuple(Position(e, p, s, _tuple(cites)) for e, p, s, cites in self._table("positions")),
        )

    def passage(self, id: str) -> Passage | None:
        rows = self._select(f"{_PASSAGES} WHERE p.id = ?", storable(id))
        return Passage(*rows[0]) if rows else None

    def surroundings(self, passage: str, reach: int) -> tuple[str, str]:
        """Up to `reach` characters of the document before the passage, and after it."""
        ((before, after),) = self._select(
            "SELECT substr(d.text, max(p.start - ?2, 0) + 1, min(p.start, ?2)),"
            " substr(d.text, p.end + 1, ?2)"
            " FROM passages p JOIN documents d ON d.number = p.document WHERE p.id = ?1",
            passage,
            reach,
        )
        return before, after

    def statement(self, id: str) -> Statement | None:
        """A passage is a `source` statement."""
        found = self._statements("WHERE id = ?", storable(id))
        return found[0] if found else None

    def search_words(
        self, query: str, origin: Origin | None = None, limit: int = 10
    ) -> list[Statement]:
        """Statements with any of the query's words, best first by BM25."""
        if not (expression := match_expression(query)):
            return []
        return self._statements(
            "JOIN words ON words.rowid = number WHERE words MATCH ? "
            "AND origin = coalesce(?, origin) ORDER BY bm25(words), number LIMIT ?",
            expression,
            origin,
            max(limit, 0),
        )

    def search_meaning(
        self, vector: NDArray[np.float32], origin: Origin | None = None, limit: int = 10
    ) -> list[Statement]:
        """Statements whose stored vectors are nearest to the unit `vector`, nearest first."""
        import numpy as np

        rows = self._select(
            "SELECT number, vector FROM statements WHERE vector IS NOT NULL "
            "AND origin = coalesce(?, origin) ORDER BY number",
            origin,
        )
        if not rows:
            return []
        stored = np.stack([np.frombuffer(blob, "<f4") for _, blob in rows])
        if stored.shape[1] != len(vector):
            raise InputError(
                "The evidence was indexed by another model. Give the --model that made the study."
            )
        nearest = np.argsort(-(stored @ vector), kind="stable")[: max(limit, 0)]
        return [self._statements("WHERE number = ?", rows[row][0])[0] for row in nearest]

    @cached_property
    def _connection(self) -> apsw.Connection:
        return open_database(self._path, _MIGRATIONS)

    def _select(self, sql: str, *values: str | int | None) -> list[Any]:
        if self._path is not None and not self._path.exists():
            raise InputError(f"{self._path} is missing. Run the study again to rebuild it.")
        return self._connection.execute(sql, values).fetchall()

    def _table(self, name: str) -> list[Any]:
        return self._select(f"SELECT * FROM {name} ORDER BY rowid")

    def _statements(self, clauses: str, *values: str | int | None) -> list[Statement]:
        rows = self._select(f"SELECT id, origin, text, cites FROM statements {clauses}", *values)
        return [Statement(id, origin, text, _tuple(cites)) for id, origin, text, cites in rows]


def _entity_row(entity: Entity) -> tuple[str, ...]:
    spans = [(found.passage, found.start, found.end) for found in entity.occurrences]
    lists = _json(entity.aliases), _json(spans)
    return entity.id, entity.name, entity.kind, entity.type, *lists, entity.title


def _entity(row: Sequence[Any]) -> Entity:
    id, name, kind, type, aliases, spans, title = row
    occurrences = tuple(Occurrence(*span) for span in json.loads(spans))
    return Entity(id, name, kind, type, _tuple(aliases), occurrences, title)


def _json(values: Sequence[object]) -> str:
    return json.dumps(values, ensure_ascii=False)


def _tuple(stored: str) -> tuple[Any, ...]:
    return tuple(json.loads(stored))


def stored_graph(path: Path) -> Graph:
    """Empty where there is no such file."""
    if not path.is_file():
        return Graph((), (), ())
    with EvidenceStore(path) as evidence:
        return evidence.graph()
