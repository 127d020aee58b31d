"""Start, follow and halt jobs. All is in a database, so servers may come and go, and share it."""

import os
import re
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from pydantic import BaseModel

from folkmoot.api.jobs.orders import Order
from folkmoot.api.jobs.records import (
    ACTIVE,
    ALIVE,
    LOG,
    STARTING,
    Entry,
    Job,
    State,
    add_entry,
    as_record,
    now,
    open_store,
    read_job,
    save_end,
)
from folkmoot.core.errors import FolkmootError, InputError
from folkmoot.core.keys import content_key
from folkmoot.core.progress import Phase

Product = TypeVar("Product", bound=BaseModel)

MOST_ACTIVE = 12
"""Each job that waits is a small process."""
_ID = re.compile(r"j[0-9a-f]{12}")
_POLL_SECONDS = 0.2
_HALT_SECONDS = 15


class BusyError(FolkmootError):
    """Too much is under way. The same call works later."""


def job_id(*parts: object) -> str:
    return "j" + content_key(*parts)[:12]  # Never read as a number.


class Jobs:
    """The jobs under one folder. Threads and processes may share it."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._store = folder, open_store(folder)
        self._threads = threading.Lock()

    def __reduce__(self) -> tuple[type["Jobs"], tuple[Path]]:
        """Another process opens the database for itself."""
        return Jobs, (self._folder,)

    def start(self, order: Order, id: str | None = None) -> Job:
        """A job is left alone if it is active, and otherwise takes up this order.

        With no `id`, the same order is the same job. Orders under one `id` share a log.
        """
        id = id or job_id(order.model_dump(mode="json"))
        folder = self._folder / id
        with ExitStack() as starting:
            with self._gate():
                active = {job.id: job for job in self._unended() if job.is_active}
                if id in active:
                    return active[id]
                _check_room(order, list(active.values()))
                folder.mkdir(exist_ok=True)
                starting.enter_context(FileLock(folder / STARTING))
                job = Job(id=id, order=order, started=now())
                self._store.begin(id, as_record(self._store, job))
                add_entry(self._store, job, "state", job.state)
            _launch(folder)
        return self.get(id)

    def resume(self, id: str) -> Job:
        return self.start(self.get(id).order, id)

    def revive(self) -> list[Job]:
        """Go on with every job whose process died, the oldest first, as far as there is room."""
        revived = []
        for job in reversed(self.all()):
            if job.state == "interrupted":
                with suppress(BusyError, InputError):
                    revived.append(self.resume(job.id))
        return revived

    def find(self, id: str) -> Job | None:
        job = read_job(self._store, id) if _ID.fullmatch(id) else None
        if job is None or not job.is_active:
            return job
        with self._gate():
            return self._examined(id)

    def get(self, id: str) -> Job:
        if (job := self.find(id)) is None:
            raise InputError(f"There is no job {id!r}. Give the id that its start returned.")
        return job

    def all(self) -> list[Job]:
        """The latest first. One whose record is damaged is left out."""
        jobs = _readable(self.find, self._store.ids())
        return sorted(jobs, key=lambda job: job.started, reverse=True)

    def log(
        self, id: str, after: int = 0, limit: int = 200, stage: Phase | None = None
    ) -> list[Entry]:
        rows = self._store.entries(id, after, limit, stage)
        return [Entry.model_validate(dict(zip(Entry.model_fields, r, strict=True))) for r in rows]

    def shown(self, id: str, kind: type[Product]) -> Product | None:
        """The last thing of that kind which the job had to show."""
        value = self._store.shown(id, kind.__name__)
        return None if value is None else kind.model_validate_json(value)

    def follow(self, id: str, seconds: float, watch: Callable[[Job], None] | None = None) -> Job:
        """The job as soon as it has ended, or as it is after this long."""
        deadline = time.monotonic() + seconds
        while (job := self.get(id)).is_active and time.monotonic() < deadline:
            if watch:
                watch(job)
            time.sleep(_POLL_SECONDS)
        return job

    def pause(self, id: str) -> Job:
        return self._halt(id, "paused", ())

    def cancel(self, id: str) -> Job:
        return self._halt(id, "cancelled", ("paused", "interrupted"))

    def forget(self, id: str) -> None:
        """Cancel it, and drop its record and its log."""
        if self.find(id) and self.cancel(id).is_active:
            raise BusyError("The work has not stopped yet. Try again in a moment.")
        with self._gate():
            self._store.forget(id)
            shutil.rmtree(self._folder / id, ignore_errors=True)

    def _halt(self, id: str, state: State, also: tuple[State, ...]) -> Job:
        """Finished work is kept. The job ends itself, so no other process can be hit."""
        self.get(id)
        with self._gate():
            job = self._examined(id)
            if job and job.is_active:
                self._store.ask_to_halt(id, state)
            elif job and job.state in also:
                save_end(self._store, job.model_copy(update={"state": state, "error": None}))
        return self.follow(id, _HALT_SECONDS)

    @contextmanager
    def _gate(self) -> Iterator[None]:
        """One at a time may start a job, or try its locks to see whether it lives."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._threads, FileLock(self._folder / "gate.lock"):
            yield

    def _unended(self) -> Iterator[Job]:
        return _readable(self._examined, self._store.ids(*ACTIVE))

    def _examined(self, id: str) -> Job | None:
        """The job, put on record as ended if its process has died. The caller holds the gate."""
        folder = self._folder / id
        # In the order of a job's life: one that ends in between has by then written how.
        lives = folder.is_dir() and (_is_held(folder / STARTING) or _is_held(folder / ALIVE))
        job = read_job(self._store, id)
        if lives or job is None or not job.is_active:
            return job
        error = (
            "Its process ended early: the machine stopped, or memory ran out. Finished work "
            f"is kept. The log is {folder / LOG}."
        )
        halt = self._store.halt(id)
        end = {"state": halt} if halt else {"state": "interrupted", "error": error}
        save_end(self._store, job.model_copy(update=end))
        return read_job(self._store, id)


def _readable(find: Callable[[str], Job | None], ids: list[str]) -> Iterator[Job]:
    for id in ids:
        with suppress(InputError):
            if job := find(id):
                yield job


def _check_room(order: Order, active: list[Job]) -> None:
    for other in active:
        if other.order.out == order.out:
            raise InputError(
                f"Job {other.id} is working in {order.out}. Wait for it, cancel it, or "
                "choose another folder."
            )
    if len(active) >= MOST_ACTIVE:
        raise BusyError(f"{len(active)} jobs are under way. Wait for one, or cancel it.")


def _is_held(lock: Path) -> bool:
    try:
        with FileLock(lock, blocking=False):
            return False
    except Timeout:
        return True


def _launch(folder: Path) -> None:
    """Returns once the process holds its lock, which it says by closing its stdout."""
    with (folder / LOG).open("ab") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "folkmoot.api.jobs.running", str(folder)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=log,
            # No Python file that lies in the working folder may be imported.
            env=os.environ | {"PYTHONSAFEPATH": "1"},
            start_new_session=True,
        )
    assert process.stdout
    with process.stdout as handshake:
        handshake.read()
    threading.Thread(target=process.wait, daemon=True).start()
