"""The judge's tasks, done by local encoders, with every answer kept in the ledger."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.errors import PausedError
from folkmoot.core.language import detect_language, has_han, to_simplified
from folkmoot.core.progress import Progress, show
from folkmoot.core.tasks import Mention, NamesFound, Verdict
from folkmoot.models.local import methods
from folkmoot.models.local.checkpoints import CHECKPOINTS, Checkpoint, locate
from folkmoot.models.local.methods import Answerer, Item, Method, Task
from folkmoot.store.ledger import Entry, Ledger

if TYPE_CHECKING:
    from folkmoot.models.local.encoder import Encoder

TASKS: tuple[Task, ...] = get_args(Task)

_BATCH = 32
_MOST_THREADS = 8
VECTOR_WIDTH = 384
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")

_Listener = Callable[[Item, bytes], None]


class LocalJudge:
    """A model is loaded only when the ledger lacks an answer. One item is one call.

    With `folder`, the models come from there and nothing is ever downloaded.
    """

    def __init__(self, ledger: Ledger, progress: Progress, folder: Path | None = None) -> None:
        self._ledger = ledger
        self._progress = progress
        self._folder = folder
        self._encoders: dict[Checkpoint, Encoder] = {}
        self._answerers: dict[Method, Answerer] = {}

    def prepare(self, tasks: Iterable[Task] = TASKS) -> None:
        """Announce and download, together, whatever the tasks need and this machine lacks."""
        wanted = set(tasks)
        needed = {method.checkpoint for method in methods.METHODS if method.task in wanted}
        locate([c for c in CHECKPOINTS if c in needed], self._progress, self._folder)

    def close(self) -> None:
        """Free the models. A later miss loads them again."""
        if self._encoders:
            self._answerers.clear()
            self._encoders.clear()
            _return_freed_memory()

    def find_mentions(self, texts: Sequence[str]) -> list[list[Mention] | None]:
        english = self._names(methods.ENGLISH, [t for t in texts if detect_language(t) == "en"])
        chinese = self._names(methods.CHINESE, [t for t in texts if has_han(t)])
        return [
            _merge_names(text, english[text], chinese.get(text, []))
            if text in english
            else list(chinese[text])
            for text in texts
        ]

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        replies = self._ask(methods.EMBED, [(text,) for text in texts])
        return np.frombuffer(b"".join(replies), "<f4").reshape(-1, VECTOR_WIDTH).astype(np.float32)

    def entail(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict | None]:
        return [Verdict(*json.loads(reply)) for reply in self._ask(methods.ENTAIL, pairs)]

    def judge_stance(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict | None]:
        return [Verdict(*json.loads(reply)) for reply in self._ask(methods.STANCE, pairs)]

    def read_acts(self, texts: Sequence[str]) -> list[list[float]]:
        return [json.loads(reply) for reply in self._ask(methods.ACTS, [(t,) for t in texts])]

    def read_states(self, method: Method, texts: Sequence[str]) -> NDArray[np.float32]:
        replies = self._ask(method, [(text,) for text in texts])
        return np.array([np.frombuffer(reply, "<f2") for reply in replies], np.float32)

    def score_pairs(self, method: Method, pairs: Sequence[tuple[str, str]]) -> list[float]:
        return [json.loads(reply) for reply in self._ask(method, pairs)]

    def _names(self, method: Method, texts: Sequence[str]) -> dict[str, list[Mention]]:
        def mentions(reply: bytes) -> list[Mention]:
            return [Mention(*fields) for fields in json.loads(reply)]

        def heard(item: Item, reply: bytes) -> None:
            show(self._progress, NamesFound(written[item[0]], mentions(reply)))

        written = {_readable(text): text for text in texts}
        replies = self._ask(method, [(text,) for text in texts], heard)
        return dict(zip(texts, map(mentions, replies), strict=True))

    def _ask(
        self, method: Method, items: Sequence[Item], heard: _Listener = lambda item, reply: None
    ) -> list[bytes]:
        readable = [tuple(map(_readable, item)) for item in items]
        keys = [method.key(item) for item in readable]
        replies: dict[str, bytes] = {}
        misses: dict[str, Item] = {}
        for key, item in dict(zip(keys, readable, strict=True)).items():
            if (reply := self._ledger.recall(key)) is None:
                misses[key] = item
            else:
                replies[key] = reply
                heard(item, reply)
        if misses:
            replies |= self._answer(method, misses, heard)
        return [replies[key] for key in keys]

    def _answer(
        self, method: Method, misses: dict[str, Item], heard: _Listener
    ) -> dict[str, bytes]:
        # Items of like length keep the threads of a batch equally busy.
        keys = sorted(misses, key=lambda key: sum(map(len, misses[key])))
        replies: dict[str, bytes] = {}
        with ThreadPoolExecutor(_thread_count()) as threads:
            while (done := len(replies)) < len(keys):
                with ExitStack() as held:
                    batch = self._reserve(keys[done : done + _BATCH], held)
                    answer = self._answerer(method)
                    self._progress.advance(method.label, done, len(keys))
                    jobs = {key: threads.submit(answer, *misses[key]) for key in batch}
                    for job in jobs.values():
                        held.callback(job.cancel)  # So that Ctrl-C need not wait.
                    fresh = {key: job.result() for key, job in jobs.items()}
                    self._ledger.record([Entry(key, method.task, fresh[key]) for key in batch])
                replies |= fresh
                for key, reply in fresh.items():
                    heard(misses[key], reply)
        self._progress.advance(method.label, len(keys), len(keys))
        return replies

    def _reserve(self, keys: Sequence[str], reservations: ExitStack) -> Sequence[str]:
        """As many of `keys` as the budget has room for. Pauses only if that is none."""
        for count in range(len(keys)):
            try:
                reservations.enter_context(self._ledger.reserve(1))
            except PausedError:
                if count == 0:
                    raise
                return keys[:count]
        return keys

    def _answerer(self, method: Method) -> Answerer:
        if method not in self._answerers:
            self._answerers[method] = method.load(self._encoder(method.checkpoint))
        return self._answerers[method]

    def _encoder(self, checkpoint: Checkpoint) -> Encoder:
        from folkmoot.models.local.encoder import Encoder

        if checkpoint not in self._encoders:
            (source,) = locate([checkpoint], self._progress, self._folder)
            self._encoders[checkpoint] = Encoder(checkpoint, source, self._progress)
        return self._encoders[checkpoint]


def _readable(text: str) -> str:
    """What the models read, character for character, so that offsets hold."""
    return to_simplified(_LONE_SURROGATE.sub("\ufffd", text))


def _merge_names(text: str, english: list[Mention], chinese: list[Mention]) -> list[Mention]:
    """The names of an English text, with those that it writes in Chinese characters."""
    names = [name for name in english if not has_han(text[name.start : name.end])]
    names += [
        name
        for name in chinese
        if has_han(text[name.start : name.end])
        and not any(other.start < name.end and name.start < other.end for other in names)
    ]
    return sorted(names, key=lambda name: name.start)


def _return_freed_memory() -> None:
    """glibc would keep nearly all that the models held. Other allocators have no such call."""
    import ctypes

    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _thread_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_THREADS)
