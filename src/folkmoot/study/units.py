"""A run as a unit of work: made if the store lacks it, and committed whole."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from folkmoot.core.progress import Progress
from folkmoot.store.study import StoredRun, StudyStore
from folkmoot.study.executor import Executor

Unit = tuple[str, int]
"""A series, and a repeat."""
Made = TypeVar("Made")


def missing_units(store: StudyStore, series: Iterable[str], repeats: int) -> list[Unit]:
    """Repeat by repeat, so that the arms stay level wherever the work stops."""
    finished = {key: store.finished(key) for key in series}
    return [(key, n) for n in range(repeats) for key, done in finished.items() if n not in done]


def make_units(
    store: StudyStore,
    executor: Executor,
    work: Callable[[str, int], Made],
    missing: Sequence[Unit],
    total: int,
    progress: Progress,
    *,
    outcome_of: Callable[[Made], bytes],
    stored: Callable[[str, int], None] = lambda series, repeat: None,
) -> None:
    """`work` makes the run of a series and a repeat, perhaps on another machine. In this process,
    `outcome_of` gives its outcome as it is stored, and `stored` is told once that is committed.
    """
    if not missing:
        return
    progress.advance("Simulating", total - len(missing), total)
    sitting, runs = store.next_sitting(), executor.map(partial(_unit, work), missing)
    for done, (unit, worker, made) in enumerate(runs, total - len(missing) + 1):
        store.add_run(StoredRun(*unit, sitting, worker, outcome_of(made)))
        stored(*unit)
        progress.advance("Simulating", done, total)


def _unit(work: Callable[[str, int], Made], unit: Unit) -> tuple[Unit, str, Made]:
    node = os.environ.get("FOLKMOOT_NODE")  # On a cluster, where two processes can share an id.
    return unit, f"{node}/{os.getpid()}" if node else str(os.getpid()), work(*unit)
