"""Where units of work run: in this process, in workers beside it, or on a cluster."""

import gc
import os
import pickle
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import ExitStack, contextmanager
from functools import cache, lru_cache, partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol, TypeVar

from folkmoot.core.errors import FolkmootError
from folkmoot.core.interrupts import starting_workers
from folkmoot.core.progress import Progress, Silent
from folkmoot.study.cluster import Cluster

Task = TypeVar("Task")
Result = TypeVar("Result")

_WATCH_SECONDS = 0.2
_LARGE = 2**20
# The cores are already shared out, one to a worker.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


class Executor(Protocol):
    shares_disk: bool
    """Whether the work can read and write this machine's files."""

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Yield each result as soon as it is ready, in any order."""


class InProcess:
    shares_disk = True

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        return map(work, tasks)


class Processes:
    shares_disk = True

    def __init__(self, pool: Any, workers: int) -> None:
        self._pool = pool
        self._window = 2 * workers

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Large work, such as a scenario with its own graph, reaches each worker only once."""
        from loky.backend.reduction import dumps  # type: ignore[import-untyped, unused-ignore]

        if len(pickled := dumps(work)) < _LARGE:
            yield from self._map(work, tasks)
            return
        with TemporaryDirectory(prefix="folkmoot-") as private:
            file = Path(private, "work")
            file.write_bytes(pickled)
            yield from self._map(partial(_do_stored, file), tasks)

    def _map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        waiting = iter(tasks)
        running: set[Future[Result]] = set()
        try:
            while True:
                for task in islice(waiting, self._window - len(running)):
                    with starting_workers():
                        running.add(self._pool.submit(_do, work, task))
                if not running:
                    return
                done, running = wait(running, return_when=FIRST_COMPLETED)
                # Results before failures, so that no finished work is lost.
                for future in sorted(done, key=lambda future: future.exception() is not None):
                    yield future.result()
        except BrokenExecutor as error:
            raise FolkmootError(
                "A worker process was killed, most often for want of memory. Finished runs are "
                "kept: run the same command again, with fewer --workers if memory is short."
            ) from error


def _do(work: Callable[[Task], Result], task: Task) -> Result:
    result = work(task)
    _settle()
    return result


@cache
def _settle() -> None:
    """loky collects garbage every second. Spare it all that the first task imported and loaded."""
    gc.collect()
    gc.freeze()


def _do_stored(file: Path, task: Any) -> Any:
    return _stored_work(file)(task)


@lru_cache(maxsize=1)
def _stored_work(file: Path) -> Any:
    return pickle.loads(file.read_bytes())


def _follow_parent(parent: int) -> None:
    """End this worker when its parent ends, even by SIGKILL, which sends no word."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_WATCH_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def open_executor(
    workers: int, ray: str | None = None, progress: Progress | None = None
) -> Iterator[Executor]:
    """`ray` is the address of a cluster, which takes the place of the workers."""
    if ray is not None:
        with ExitStack() as leaving:
            yield Cluster(ray, progress or Silent(), leaving)
        return
    if workers <= 1:
        yield InProcess()
        return

    # loky starts fresh interpreters, so no thread of a model runtime is forked, and it does
    # not import the user's script again, so that script needs no `__main__` guard.
    from loky import ProcessPoolExecutor  # type: ignore[import-untyped, unused-ignore]

    # Without `pgrep` it cannot look for the workers' own children, and they have none.
    warnings.filterwarnings("ignore", "Failed to kill subprocesses", module="loky")
    pool = ProcessPoolExecutor(
        workers, initializer=_follow_parent, initargs=(os.getpid(),), env=_ONE_THREAD
    )
    try:
        yield Processes(pool, workers)
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
    pool.shutdown()
