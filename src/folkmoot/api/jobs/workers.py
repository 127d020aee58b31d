"""Processes for calls that take seconds, so that a server neither stalls nor dies with one.

A worker stays warm for the next call, and ends when it is idle for long or its server ends.
"""

import os
import signal
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, TypeVar

from loky.backend import get_context  # type: ignore[import-untyped, unused-ignore]

from folkmoot.api.jobs.records import as_failure
from folkmoot.core.errors import FolkmootError
from folkmoot.core.interrupts import starting_workers
from folkmoot.core.progress import Progress

Result = TypeVar("Result")

_IDLE_SECONDS = 600
_POLL_SECONDS = 0.1


def with_progress(function: Callable[..., Result], progress: Progress) -> Result:
    """Makes work of a public function, which takes `progress` by keyword."""
    return function(progress=progress)


class _Worker:
    def __init__(self) -> None:
        # loky starts a fresh interpreter, and does not import the user's script again.
        context = get_context("loky")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), env={"PYTHONSAFEPATH": "1"})
        with starting_workers():
            self.process.start()
        theirs.close()
        self.expiry: threading.Timer | None = None

    def end(self) -> None:
        self.pipe.close()
        self.process.terminate()
        self.process.join()


class Workers:
    """One process for each call under way. Threads may share it."""

    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        self._lock = threading.Lock()
        self._closed = False

    def call(
        self, work: Callable[[Progress], Result], progress: Progress, abandoned: threading.Event
    ) -> Result:
        """`work` and its result are pickled. Once `abandoned` is set, its process is ended."""
        worker = self._take()
        try:
            worker.pipe.send(work)
            kind, value = self._outcome(worker, progress, abandoned)
        except BaseException as error:
            worker.end()
            if not isinstance(error, EOFError | ConnectionError):
                raise
            raise FolkmootError(
                "The process that did this work ended early, most often for want of memory. "
                "Try again."
            ) from None
        self._keep(worker)
        if kind == "error":
            raise value
        result: Result = value
        return result

    def close(self) -> None:
        with self._lock:
            self._closed = True
            idle, self._idle = self._idle, []
        for worker in idle:
            worker.end()

    def _outcome(
        self, worker: _Worker, progress: Progress, abandoned: threading.Event
    ) -> tuple[str, Any]:
        while not (abandoned.is_set() or self._closed):
            if worker.pipe.poll(_POLL_SECONDS):
                kind, value = worker.pipe.recv()
                if kind in ("result", "error"):
                    return kind, value
                getattr(progress, kind)(*value)
        raise FolkmootError("The call was cancelled.")

    def _take(self) -> _Worker:
        with self._lock:
            while self._idle:
                worker = self._idle.pop()
                if worker.expiry:
                    worker.expiry.cancel()
                if worker.process.is_alive():
                    return worker
            return _Worker()

    def _keep(self, worker: _Worker) -> None:
        with self._lock:
            if self._closed:
                worker.end()
                return
            self._idle.append(worker)
            worker.expiry = threading.Timer(_IDLE_SECONDS, self._retire, [worker])
            worker.expiry.daemon = True
            worker.expiry.start()

    def _retire(self, worker: _Worker) -> None:
        with self._lock:
            if worker in self._idle:
                self._idle.remove(worker)
                worker.end()


class _Relay:
    def __init__(self, pipe: Connection) -> None:
        self._pipe, self._lock = pipe, threading.Lock()

    def advance(self, task: str, done: int, total: int) -> None:
        self.send("advance", (task, done, total))

    def note(self, message: str) -> None:
        self.send("note", (message,))

    def send(self, kind: str, value: object) -> None:
        with self._lock:
            self._pipe.send((kind, value))


def _serve(pipe: Connection) -> None:
    calls: SimpleQueue[Callable[[Progress], object]] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                calls.put(pipe.recv())
        finally:
            os._exit(0)  # The server has gone, even if by SIGKILL.

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    threading.Thread(target=listen, daemon=True).start()
    relay = _Relay(pipe)
    while True:
        work = calls.get()
        try:
            relay.send("result", work(relay))
        except (Exception, SystemExit) as error:
            failure = as_failure(error)
            # A subclass may take other arguments, and then cannot be unpickled.
            plain = next(
                c for c in type(failure).__mro__ if c.__module__ == FolkmootError.__module__
            )
            relay.send("error", plain(str(failure)))
