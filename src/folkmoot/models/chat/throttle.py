"""How many requests may be in flight, and when all must wait."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

FIRST_IN_FLIGHT = 4
MOST_IN_FLIGHT = 16
_SUCCESSES_TO_WIDEN = 16


class HaltedError(Exception):
    """Another worker has met the error that ends the task."""


class Throttle:
    """One request goes alone until the server has answered, so a bad setting costs one call."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._limit = 1
        self._in_flight = 0
        self._successes = 0
        self._resume_at = 0.0
        self._halted = False
        self.has_answered = False

    @contextmanager
    def slot(self) -> Iterator[None]:
        with self._changed:
            while not self._halted:
                wait = self._resume_at - time.monotonic()
                if wait <= 0 and self._in_flight < self._limit:
                    break
                self._changed.wait(wait if wait > 0 else None)
            else:
                raise HaltedError
            self._in_flight += 1
        try:
            yield
        finally:
            with self._changed:
                self._in_flight -= 1
                self._changed.notify_all()

    def succeed(self) -> None:
        with self._changed:
            self._successes += 1
            if not self.has_answered:
                self._limit = FIRST_IN_FLIGHT
            elif self._successes % _SUCCESSES_TO_WIDEN == 0:
                self._limit = min(self._limit + 1, MOST_IN_FLIGHT)
            self.has_answered = True

    def back_off(self, seconds: float, *, narrow: bool) -> None:
        """Hold every worker back. With `narrow`, also allow one fewer than is in flight now."""
        with self._changed:
            self._resume_at = max(self._resume_at, time.monotonic() + seconds)
            if narrow:
                self._limit = max(min(self._limit, self._in_flight - 1), 1)
                self._successes = 0

    def halt(self) -> None:
        """Let no more requests start. Those in flight finish."""
        with self._changed:
            self._halted = True
            self._changed.notify_all()

    def resume(self) -> None:
        with self._changed:
            self._halted = False
