"""The people that an assistant talks with: what each has said, and what each may be told."""

import logging
import os
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from folkmoot.core.errors import FolkmootError, InputError
from folkmoot.core.tasks import Backend
from folkmoot.social.configurations import Mode, configure
from folkmoot.social.context import write_context
from folkmoot.social.happenings import Conclusion
from folkmoot.social.messages import ASSISTANT, Draft, Message
from folkmoot.social.records import Relation
from folkmoot.social.rulings import Ruling
from folkmoot.social.state.erasure import without
from folkmoot.social.state.journal import (
    NOT_PEOPLE,
    key_of,
    listed,
    received,
    require_message,
    zoned,
)
from folkmoot.social.state.memory import Memory
from folkmoot.social.state.notes import Notes
from folkmoot.social.state.snapshot import Hit, Snapshot, search, snapshot
from folkmoot.social.state.testimony import Hearing
from folkmoot.social.state.view import View
from folkmoot.social.watch import Opener, Watch
from folkmoot.store.social import FileStore, MemoryStore

if TYPE_CHECKING:
    from folkmoot.social.guard.guard import Guard

_log = logging.getLogger("folkmoot.social")


class Circle:
    """Observe every message, put `context` in the prompt, and `check` the draft.

    Whatever takes an audience shows only what follows from the messages that every member said or
    heard. Threads may share a circle, and processes a path.

    Args:
        preset: A preset or a configuration.
        mode: What a finding leads to. Usually the configuration's.
        context_tokens: The most that a context may take. Usually the configuration's.
        path: A SQLite file. Without one, the state is held in memory.
        backend: The model for `check`. `folkmoot.open_circle` supplies one.
        clock: Dates a message that has no time, and tells when a promise is overdue.
    """

    def __init__(
        self,
        *,
        preset: str = "default",
        mode: Mode | None = None,
        context_tokens: int | None = None,
        path: str | os.PathLike[str] | None = None,
        backend: Backend | Opener | None = None,
        clock: Callable[[], datetime] | None = None,
    ) -> None:
        self.configuration = configure(preset, mode, context_tokens)
        file = None if path is None else Path(path).expanduser()
        self._watch = Watch(backend, file)
        self._memory = Memory(FileStore(file) if file else MemoryStore())
        self._watched_epoch: int | None = None
        self._clock = clock or datetime.now
        self._queue: deque[Message] = deque()
        self._lock = threading.RLock()
        self._closed = False

    def observe(self, *messages: Message) -> None:
        """Queue them all, or none. Every other method first takes in the queue, in order."""
        self._require_open()
        for message in messages:
            require_message(message)
        said = (Message(each.speaker, each.audience, each.text, each.time) for each in messages)
        self._queue.extend([received(each, self._now()) for each in said])

    def drain(self) -> None:
        """Store what is queued, and take in what other processes have stored."""
        with self._lock:
            self._require_open()
            if waiting := [self._queue[place] for place in range(len(self._queue))]:
                self._memory.add(waiting)
                for _ in waiting:
                    self._queue.popleft()
            else:
                self._memory.catch_up()
            if self._watched_epoch not in (None, self._memory.epoch):
                self._forget_watch()

    def context(self, audience: Iterable[str], about: str = "") -> str:
        """Notes for a prompt, or "". Facts on `about`, or on the last message, come first."""
        members, settings = _members(audience), self.configuration
        with self._lock:
            view = self._view(members)
            return write_context(
                view, members, about, settings.preset, settings.context_tokens, self._now()
            )

    def check(self, draft: Draft) -> Ruling:
        """In `block` mode, a draft that cannot be judged is blocked. Other modes raise."""
        mode = self.configuration.mode
        try:
            require_message(draft)
            addressed = _as_draft(received(draft, self._now()))
            with self._lock:
                findings = tuple(self._guard().check(addressed))
        except Exception as error:
            if mode != "block":
                raise
            # Only our own messages are known to quote nothing that was said.
            cause = str(error) if isinstance(error, FolkmootError) else type(error).__name__
            _log.error("A draft is blocked, since it could not be checked: %s", cause)
            return Ruling("block", error=cause)
        if findings and mode != "allow":
            _log.info("%s: %s", mode, ", ".join(finding.kind for finding in findings))
        return Ruling(mode if findings else "allow", findings)

    def prepare(self) -> None:
        """Load the model and index the messages, which the first check would otherwise wait for."""
        with self._lock:
            self._guard().prepare()

    def search(self, query: str, audience: Iterable[str], limit: int = 10) -> list[Hit]:
        """The records that share words with the query, the best first."""
        if limit < 1:
            raise InputError(f"The limit is {limit}. Give 1 or more.")
        with self._lock:
            return search(self._view(_members(audience)), query, limit, self._now())

    def believes(
        self, topic: str, chain: Iterable[str] = (), audience: Iterable[str] | None = None
    ) -> Conclusion:
        """By the preset's layers. A chain of Ann and Bo asks what Ann thinks that Bo thinks."""
        with self._lock:
            view = self._view(audience)
            found = view.testimony.find(topic)
            if found is None:
                return Conclusion(None, 1.0, (Notes(view, self._now()).say("words.unheard"),))
            relations = view.held.of_kind(Relation)
            hearing = Hearing(self.configuration.preset, view.testimony, relations, [found])
            return hearing.conclude(found, tuple(map(key_of, listed(chain))))

    @property
    def people(self) -> frozenset[str]:
        """The `person_key` of everyone who has spoken or listened."""
        with self._lock:
            return frozenset(self._view(None).names) - NOT_PEOPLE

    def export(self, audience: Iterable[str] | None = None) -> Snapshot:
        """With no audience this is everything, secrets too: it is for the operator alone."""
        with self._lock:
            return snapshot(self._view(audience), self._now())

    def status(self, audience: Iterable[str] | None = None) -> dict[str, Any]:
        """The settings, and a count of each kind of record."""
        with self._lock:
            view = self._view(audience)
            state, settings = snapshot(view, self._now()), self.configuration
            return {
                "preset": settings.name,
                "mode": settings.mode,
                "context_tokens": settings.context_tokens,
                "people": len(view.names.keys() - NOT_PEOPLE),
                "messages": len(view.entries),
                **{kind: len(records) for kind, records in vars(state).items()},
                "overdue": Counter(promise.status for promise in state.commitments)["overdue"],
            }

    def erase(self, person: str) -> int:
        """Forget a person for good. Returns how many messages were removed or altered."""
        (key,) = map(key_of, listed([person]))
        if not key or key in NOT_PEOPLE:
            raise InputError(f"{person!r} is not a person. Give a name, or reset everything.")
        with self._lock:
            self.drain()
            before = Counter(entry.message for entry in self._memory.whole.entries)
            try:
                self._memory.rewrite(lambda entries: without(key, entries))
            finally:
                self._forget_watch()
            return (before - Counter(e.message for e in self._memory.whole.entries)).total()

    def reset(self) -> None:
        """Forget everything, the queue too."""
        with self._lock:
            self._require_open()
            self._queue.clear()
            try:
                self._memory.clear()
            finally:
                self._forget_watch()

    def close(self) -> None:
        """Store what is queued, and let go of the file and the model."""
        with self._lock:
            if self._closed:
                return
            try:
                if self._queue or self._watched_epoch is not None:
                    self.drain()
            finally:
                self._closed = True
                self._watch.close()
                self._memory.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _now(self) -> datetime:
        return zoned(self._clock())

    def _require_open(self) -> None:
        if self._closed:
            raise InputError("This circle is closed. Open another.")

    def _view(self, audience: Iterable[str] | None) -> View:
        self.drain()
        if audience is None:
            return self._memory.whole
        members = _members(audience)
        return self._memory.view(members) if members else View()

    def _guard(self) -> "Guard":
        self.drain()
        self._watched_epoch = self._memory.epoch
        return self._watch.guard(self._memory.whole.entries)

    def _forget_watch(self) -> None:
        self._watch.forget()
        self._watched_epoch = None


def _members(audience: Iterable[str]) -> frozenset[str]:
    """Nobody gains by taking the name of the assistant or the system."""
    return frozenset(map(key_of, listed(audience))) - NOT_PEOPLE


def _as_draft(message: Message) -> Draft:
    """The assistant does not write to itself: a sole reader of that name is a stranger."""
    draft = message if isinstance(message, Draft) else Draft(**vars(message))
    if key_of(draft.speaker) == ASSISTANT and not _members(draft.audience):
        return replace(draft, audience=())
    return draft
