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
    groups, each = [[unit] for unit in missing], partial(_each, work)
    make_groups(
        store, executor, each, groups, total, progress, outcome_of=outcome_of, stored=stored
    )


def make_groups(
    store: StudyStore,
    executor: Executor,
    work: Callable[[Sequence[Unit]], Sequence[Made]],
    groups: Sequence[Sequence[Unit]],
    total: int,
    progress: Progress,
    *,
    outcome_of: Callable[[Made], bytes],
    stored: Callable[[str, int], None] = lambda series, repeat: None,
) -> None:
    """As `make_units`, where one worker makes the runs of a group together."""
    if not groups:
        return
    done = total - sum(map(len, groups))
    progress.advance("Simulating", done, total)
    sitting = store.next_sitting()
    for group, worker, runs in executor.map(partial(_signed, work), groups):
        for unit, made in zip(group, runs, strict=True):
            store.add_run(StoredRun(*unit, sitting, worker, outcome_of(made)))
            stored(*unit)
            progress.advance("Simulating", done := done + 1, total)


def _each(work: Callable[[str, int], Made], group: Sequence[Unit]) -> list[Made]:
    return [work(*unit) for unit in group]


def _signed(
    work: Callable[[Sequence[Unit]], Sequence[Made]], group: Sequence[Unit]
) -> tuple[Sequence[Unit], str, Sequence[Made]]:
    node = os.environ.get("FOLKMOOT_NODE")  # On a cluster, where two processes can share an id.
    return group, f"{node}/{os.getpid()}" if node else str(os.getpid()), work(group)
