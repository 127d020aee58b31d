"""The server's users, their credentials and projects, its model hosts and its audit log."""

import json
from collections.abc import Iterable
from dataclasses import asdict, astuple, dataclass
from pathlib import Path
from typing import Any, Literal

from folkmoot.store.shared import SharedDatabase

_MIGRATIONS = (
    """
    CREATE TABLE users (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL UNIQUE,
        admin INTEGER NOT NULL,
        quota TEXT NOT NULL
    );
    CREATE TABLE credentials (
        digest TEXT PRIMARY KEY,
        user INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
        kind TEXT NOT NULL,
        expires REAL,
        parent TEXT REFERENCES credentials ON DELETE CASCADE
    );
    CREATE TABLE projects (
        id TEXT PRIMARY KEY,
        owner INTEGER NOT NULL REFERENCES users,
        kind TEXT NOT NULL,
        title TEXT NOT NULL,
        created REAL NOT NULL,
        key TEXT,
        UNIQUE (owner, kind, key)
    );
    CREATE TABLE model_hosts (host TEXT PRIMARY KEY);
    CREATE TABLE audit (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        time REAL NOT NULL,
        user TEXT,
        action TEXT NOT NULL,
        target TEXT NOT NULL,
        status INTEGER,
        detail TEXT NOT NULL
    );
    """,
)
_USER = "SELECT users.id, name, admin, quota FROM users"
_PROJECT = "SELECT id, owner, kind, title, created FROM projects"

CredentialKind = Literal["token", "environment", "link", "session"]


@dataclass(frozen=True)
class Quota:
    projects: int = 100
    megabytes: int = 5000
    jobs: int = 3
    """Under way at once."""
    calls: int = 5000
    """To a chat model, by one job or one question."""


@dataclass(frozen=True)
class User:
    id: int
    name: str
    admin: bool
    quota: Quota


@dataclass(frozen=True)
class Credential:
    digest: str
    user: int
    kind: CredentialKind
    expires: float | None = None
    parent: str | None = None
    """The token that began this session, which ends with it."""


@dataclass(frozen=True)
class ProjectRow:
    id: str
    owner: int
    kind: str
    title: str
    created: float


@dataclass(frozen=True)
class AuditRow:
    time: float
    user: str | None
    action: str
    target: str
    status: int | None
    detail: str


class AccountStore(SharedDatabase):
    """Times are in seconds since 1970."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, _MIGRATIONS, "remove it to start with no users")
        self.rows("SELECT 1")  # A file that cannot be opened is refused at once.

    def users(self) -> list[User]:
        return [_user(row) for row in self.rows(f"{_USER} ORDER BY id")]

    def add_user(self, name: str, admin: bool, quota: Quota) -> User:
        query = "INSERT INTO users (name, admin, quota) VALUES (?, ?, ?) RETURNING *"
        return _user(self.rows(query, name, admin, json.dumps(asdict(quota)))[0])

    def update_user(self, user: User) -> None:
        quota = json.dumps(asdict(user.quota))
        self.rows("UPDATE users SET admin = ?, quota = ? WHERE id = ?", user.admin, quota, user.id)

    def remove_user(self, user: int) -> None:
        self.rows("DELETE FROM projects WHERE owner = ?", user)
        self.rows("DELETE FROM users WHERE id = ?", user)

    def add_credential(self, credential: Credential, now: float) -> None:
        self.rows("DELETE FROM credentials WHERE expires <= ?", now)
        self.rows("INSERT INTO credentials VALUES (?, ?, ?, ?, ?)", *astuple(credential))

    def holder(self, digest: str, kinds: Iterable[CredentialKind], now: float) -> User | None:
        rows = self.rows(
            f"{_USER} JOIN credentials ON user = users.id WHERE digest = ? "
            "AND kind IN (SELECT value FROM json_each(?)) AND (expires IS NULL OR expires > ?)",
            digest,
            json.dumps(list(kinds)),
            now,
        )
        return _user(rows[0]) if rows else None

    def credentials(self, user: int, now: float) -> list[Credential]:
        query = "SELECT * FROM credentials WHERE user = ? AND (expires IS NULL OR expires > ?)"
        return [Credential(*row) for row in self.rows(query, user, now)]

    def remove_credential(self, digest: str) -> None:
        self.rows("DELETE FROM credentials WHERE digest = ?", digest)

    def add_project(self, project: ProjectRow, key: str | None) -> None:
        self.rows("INSERT INTO projects VALUES (?, ?, ?, ?, ?, ?)", *astuple(project), key)

    def project(self, owner: int, id: str) -> ProjectRow | None:
        rows = self.rows(f"{_PROJECT} WHERE owner = ? AND id = ?", owner, id)
        return ProjectRow(*rows[0]) if rows else None

    def project_by_key(self, owner: int, kind: str, key: str) -> ProjectRow | None:
        rows = self.rows(f"{_PROJECT} WHERE owner = ? AND kind = ? AND key = ?", owner, kind, key)
        return ProjectRow(*rows[0]) if rows else None

    def projects(self, owner: int) -> list[ProjectRow]:
        """The latest first."""
        rows = self.rows(f"{_PROJECT} WHERE owner = ? ORDER BY rowid DESC", owner)
        return [ProjectRow(*row) for row in rows]

    def rename_project(self, id: str, title: str) -> None:
        self.rows("UPDATE projects SET title = ? WHERE id = ?", title, id)

    def remove_project(self, id: str) -> None:
        self.rows("DELETE FROM projects WHERE id = ?", id)

    def model_hosts(self) -> list[str]:
        return [host for (host,) in self.rows("SELECT host FROM model_hosts ORDER BY host")]

    def set_model_hosts(self, hosts: Iterable[str]) -> None:
        with self.transaction():
            self.rows("DELETE FROM model_hosts")
            for host in set(hosts):
                self.rows("INSERT INTO model_hosts VALUES (?)", host)

    def add_audit(self, row: AuditRow) -> None:
        self.rows("INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?)", *astuple(row))

    def audit(self, offset: int, limit: int) -> tuple[list[AuditRow], int]:
        """Some rows, the latest first, and the number of all."""
        rows = self.rows("SELECT * FROM audit ORDER BY id DESC LIMIT ? OFFSET ?", limit, offset)
        return [AuditRow(*row[1:]) for row in rows], self.rows("SELECT count(*) FROM audit")[0][0]


def _user(row: tuple[Any, ...]) -> User:
    id, name, admin, quota = row
    return User(id, name, bool(admin), Quota(**json.loads(quota)))
