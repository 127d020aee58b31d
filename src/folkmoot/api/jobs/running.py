"""The process of one job. It alone writes the job's record while it lives."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import BaseModel

from folkmoot.api.jobs.records import (
    ALIVE,
    LOG,
    Job,
    Step,
    add_entry,
    as_failure,
    as_record,
    open_store,
    read_job,
    save_end,
)
from folkmoot.core.errors import FolkmootError, PausedError
from folkmoot.core.progress import Began
from folkmoot.core.text import storable
from folkmoot.store.jobs import JobStore

AT_ONCE = 2
"""A study takes all the cores, and may hold the local models."""
_TICK_SECONDS = 0.2
_LOCK_SECONDS = 30
_MOST_NOTES = 50


class _Keeper:
    """The job's `Progress`. Its thread saves what has changed, and obeys a call to halt."""

    def __init__(self, store: JobStore, job: Job) -> None:
        self._store, self._job, self._saved = store, job, job
        self._logged: set[str] = set()
        self._lock = threading.RLock()
        threading.Thread(target=self._watch, daemon=True).start()

    def advance(self, task: str, done: int, total: int) -> None:
        with self._lock:
            self._change(step=Step(task=task, done=done, total=total))
            if task not in self._logged:
                self._logged.add(task)
                add_entry(self._store, self._job, "step", task)

    def note(self, message: str) -> None:
        message = storable(message)
        with self._lock:
            self._change(notes=(*self._job.notes, message)[-_MOST_NOTES:])
            add_entry(self._store, self._job, "note", message)

    def show(self, product: object) -> None:
        with self._lock:
            if isinstance(product, Began) and product.phase != self._job.stage:
                self._change(stage=product.phase, step=None)
                self._logged.clear()
                add_entry(self._store, self._job, "stage", product.phase)
            elif isinstance(product, BaseModel):
                self._store.show(self._job.id, type(product).__name__, product.model_dump_json())
                self._change(shown=self._job.shown + 1)

    def begin(self) -> None:
        with self._lock:
            self._change(state="running")
            add_entry(self._store, self._job, "state", "running")

    def end(self, **fields: Any) -> None:
        """Waits for no thread that a module left behind. Workers follow their parent."""
        with self._lock:
            try:
                save_end(self._store, self._job.model_copy(update=fields))
                sys.stdout.flush()
            finally:
                os._exit(0)

    def _change(self, **fields: Any) -> None:
        self._job = self._job.model_copy(update=fields)

    def _watch(self) -> None:
        try:
            while not (halt := self._store.halt(self._job.id)):
                with self._lock:
                    if self._job is not self._saved:
                        self._store.save(self._job.id, as_record(self._store, self._job))
                        self._saved = self._job
                time.sleep(_TICK_SECONDS)
        except FolkmootError as error:  # Work that nobody can follow or halt must not go on.
            self.end(state="failed", error=str(error), exit_status=error.exit_status)
        else:
            self.end(state=halt)


def seats(jobs: Path) -> list[FileLock]:
    """A job works only while it holds one."""
    return [FileLock(jobs / f"seat-{number}.lock") for number in range(AT_ONCE)]


@contextmanager
def _turn(jobs: Path) -> Iterator[None]:
    for seat in cycle(seats(jobs)):
        try:
            seat.acquire(timeout=_TICK_SECONDS)
        except Timeout:
            continue
        try:
            yield
        finally:
            seat.release()
        return


def main(folder: Path) -> None:
    with FileLock(folder / ALIVE, timeout=_LOCK_SECONDS):
        store = open_store(folder.parent)
        job = read_job(store, folder.name)
        os.dup2(2, 1)
        if job is None or not job.is_active:
            return
        keeper = _Keeper(store, job)
        try:
            with _turn(folder.parent):
                keeper.begin()
                answer = job.order.carry_out(keeper)
        except (Exception, SystemExit) as error:
            failure = as_failure(error, str(folder / LOG))
            state = "paused" if isinstance(failure, PausedError) else "failed"
            keeper.end(state=state, error=str(failure), exit_status=failure.exit_status)
        else:
            keeper.end(state="done", answer=answer, step=None, exit_status=0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
