"""Ctrl-C reaches every process of a terminal's job, and only the first should answer it."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def starting_workers() -> Iterator[None]:
    """A process started within never hears Ctrl-C, even before it can ask not to."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    from loky.backend.resource_tracker import (  # type: ignore[import-untyped, unused-ignore]
        ensure_running,
    )

    # The first worker would start these two, and each lifts the block as it starts.
    resource_tracker.ensure_running()
    ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
