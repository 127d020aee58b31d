"""Long arrays a stretch at a time: temporaries stay small, and threads can share the work."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

_STRETCH = 2**15


def in_stretches(count: int, work: Callable[[slice], None], threads: int = 1) -> None:
    """Calls `work` on slices that cover 0 to `count`. They must not depend on each other."""
    stretches = [slice(first, min(first + _STRETCH, count)) for first in range(0, count, _STRETCH)]
    if min(threads, len(stretches)) <= 1:
        for stretch in stretches:
            work(stretch)
        return
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(work, stretches))
