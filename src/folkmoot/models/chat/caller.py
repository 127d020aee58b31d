"""One request: from the ledger if it was ever answered, else from the server into the ledger."""

import json
import threading
from contextlib import ExitStack
from dataclasses import asdict

from folkmoot.core.errors import FolkmootError, PausedError
from folkmoot.core.keys import content_key
from folkmoot.core.progress import Progress
from folkmoot.models.chat.dialect import Dialect
from folkmoot.models.chat.endpoint import Endpoint
from folkmoot.models.chat.exchange import Reply, Request
from folkmoot.models.chat.faults import PassingFaultError, RefusedRequestError, UnreachableError
from folkmoot.models.chat.throttle import Throttle
from folkmoot.models.chat.wires import Wire, open_wire
from folkmoot.store.ledger import Entry, Ledger

# Part of every key: raise it when the stored reply changes its shape.
_FORMAT = 1
_TRIES = 6
_TRIES_WHEN_CROWDED = 10
_FIRST_WAIT_SECONDS = 0.5
_LONGEST_BACKOFF_SECONDS = 30.0
_LONGEST_WAIT_SECONDS = 300.0
_NOTABLE_WAIT_SECONDS = 5.0


class Caller:
    """Threads may share one caller. It connects only when the ledger lacks a reply."""

    def __init__(self, endpoint: Endpoint, ledger: Ledger, progress: Progress) -> None:
        self.endpoint = endpoint
        self.throttle = Throttle()
        self.calls = 0
        self._ledger = ledger
        self._progress = progress
        self._lock = threading.Lock()
        self._dialect = Dialect()
        self._wire: Wire | None = None

    def ask(self, request: Request, room: int) -> Reply:
        """`room` caps the output tokens.

        Neither it nor the dialect is in the key. Both are learnt as the work goes, and a
        resumed run must find its calls before it has learnt them again.
        """
        key = content_key("chat", _FORMAT, self.endpoint.spec, asdict(request))
        if (stored := self._ledger.recall(key)) is not None:
            return Reply(**json.loads(stored))
        faults = 0
        while True:
            with self.throttle.slot():
                dialect = self._dialect
                try:
                    try:
                        return self._buy(key, request, dialect, room)
                    except RefusedRequestError as refusal:
                        self._step_down(dialect, refusal)
                    except PassingFaultError as fault:
                        faults += 1
                        self._back_off(fault, faults)
                except FolkmootError:
                    # Before the slot is free, or the next worker would meet the same error.
                    self.throttle.halt()
                    raise

    def close(self) -> None:
        if self._wire is not None:
            self._wire.close()

    def _buy(self, key: str, request: Request, dialect: Dialect, room: int) -> Reply:
        with ExitStack() as reservation:
            with self._lock:
                reservation.enter_context(self._ledger.reserve(1))
                wire = self._wire = self._wire or self._connect()
            reply = wire.send(request, dialect, room)
            stored = json.dumps(asdict(reply)).encode()
            entry = Entry(key, request.task, stored, reply.input_tokens, reply.output_tokens)
            # In one step, so that the budget never sees a call as both made and in flight.
            with self._lock:
                self._ledger.record([entry])
                reservation.close()
                self.calls += 1
        self.throttle.succeed()
        return reply

    def _connect(self) -> Wire:
        endpoint = self.endpoint
        endpoint.check_key()
        where = f"{endpoint.host} (this machine)" if endpoint.is_loopback else endpoint.host
        self._progress.note(
            f"Sending the question and passages of the documents to {where}, "
            f"for the model {endpoint.model}."
        )
        return open_wire(endpoint)

    def _step_down(self, refused: Dialect, refusal: RefusedRequestError) -> None:
        with self._lock:
            if refused != self._dialect:
                return  # Another worker has stepped down already.
            plainer = refused.step_down(refusal.complaint)
            if plainer is None:
                raise refusal
            self._dialect = plainer

    def _back_off(self, fault: PassingFaultError, count: int) -> None:
        if isinstance(fault, UnreachableError) and not self.throttle.has_answered:
            raise fault
        wait = min(_FIRST_WAIT_SECONDS * 2 ** (count - 1), _LONGEST_BACKOFF_SECONDS)
        if fault.wait is not None:
            wait = fault.wait
        tries = _TRIES_WHEN_CROWDED if fault.crowded else _TRIES
        if count >= tries or wait > _LONGEST_WAIT_SECONDS:
            raise PausedError(str(fault)) if fault.crowded else fault
        if wait >= _NOTABLE_WAIT_SECONDS:
            self._progress.note(f"{self.endpoint.host} is busy; trying again in {wait:.0f} s.")
        self.throttle.back_off(wait, narrow=fault.crowded)
