"""A job's record, and the names in its folder."""

import traceback
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, TypeVar, cast

from pydantic import BaseModel

from folkmoot.api.jobs.orders import Order
from folkmoot.core.errors import FolkmootError, InputError
from folkmoot.core.progress import Phase
from folkmoot.store.faults import explained
from folkmoot.store.jobs import JobStore

LOG = "log.txt"
ALIVE = "alive.lock"
"""Held by the job's process, and so freed however that ends."""
STARTING = "starting.lock"
"""Held by whoever starts that process, until it holds its own."""

State = Literal["queued", "running", "done", "failed", "paused", "cancelled", "interrupted"]
ACTIVE: tuple[State, ...] = ("queued", "running")
EntryKind = Literal["state", "stage", "step", "note", "error"]

_Value = TypeVar("_Value")


class Entry(BaseModel, frozen=True):
    """One line of a job's log, which goes on from one sitting to the next."""

    number: int
    time: datetime
    stage: Phase | None
    kind: EntryKind
    text: str


class Step(BaseModel, frozen=True):
    task: str
    done: int
    total: int


class Job(BaseModel, frozen=True):
    format: Literal[1] = 1
    id: str
    order: Order
    state: State = "queued"
    started: datetime
    ended: datetime | None = None
    stage: Phase | None = None
    step: Step | None = None
    shown: int = 0
    """How often this sitting has had something new to show."""
    notes: tuple[str, ...] = ()
    answer: str | None = None
    error: str | None = None
    exit_status: int | None = None
    """As the command would give it."""

    @property
    def is_active(self) -> bool:
        return self.state in ACTIVE


def now() -> datetime:
    return datetime.now(UTC)


def open_store(jobs: Path) -> JobStore:
    return JobStore(jobs / "jobs.db")


def read_job(store: JobStore, id: str) -> Job | None:
    if (record := store.record(id)) is None:
        return None
    try:
        job = Job.model_validate_json(record)
    except ValueError as error:
        raise InputError(
            f"The record of job {id} is damaged, or from a newer Folkmoot. Upgrade, or start the "
            "work anew: the study is safe."
        ) from error
    return _with_paths(job, _home(store).joinpath)


def as_record(store: JobStore, job: Job) -> str:
    """Paths within the home are stored relative to it, so that it can be moved or restored."""
    home = _home(store)

    def relative(path: Path) -> Path:
        return path.relative_to(home) if path.is_relative_to(home) else path

    return _with_paths(job, relative).model_dump_json()


def _home(store: JobStore) -> Path:
    return store.path.absolute().parents[1]


def _with_paths(value: _Value, change: Callable[[Path], Path]) -> _Value:
    changed: Any = value
    if isinstance(value, Path):
        changed = change(value)
    elif isinstance(value, BaseModel):
        changed = value.model_copy(update=_with_paths(dict(value), change))
    elif isinstance(value, dict):
        changed = {key: _with_paths(each, change) for key, each in value.items()}
    elif isinstance(value, tuple):
        changed = tuple(_with_paths(each, change) for each in value)
    return cast(_Value, changed)


def add_entry(store: JobStore, job: Job, kind: EntryKind, text: str) -> None:
    store.add_entry(job.id, now().isoformat(), job.stage, kind, text)


def save_end(store: JobStore, job: Job) -> None:
    """The log comes first, so whoever sees that the job has ended finds all of it."""
    if job.error:
        add_entry(store, job, "error", job.error)
    add_entry(store, job, "state", job.state)
    store.save(job.id, as_record(store, job.model_copy(update={"ended": now()})))


def as_failure(error: BaseException, log: str = "the server's log") -> FolkmootError:
    """Any error, in words for a user. One that is not expected leaves its traceback on stderr."""
    if isinstance(error, FolkmootError):
        return error
    if failure := explained(error):
        return failure
    if isinstance(error, OSError):
        return FolkmootError(f"{error}. Mend that, then try again.")
    traceback.print_exception(error)
    return FolkmootError(f"The work ended on an unexpected {type(error).__name__}. See {log}.")
