"""The judge's tasks, done by local encoders, with every answer kept in the ledger."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import astuple, dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.errors import PausedError
from folkmoot.core.keys import content_key
from folkmoot.core.language import detect_language, to_simplified
from folkmoot.core.progress import Progress
from folkmoot.core.tasks import Mention, Verdict
from folkmoot.models.local.checkpoints import (
    CHECKPOINTS,
    CONVERSION_VERSION,
    ENGLISH_NAMES,
    INFERENCE,
    MEANING,
    Checkpoint,
    locate,
)
from folkmoot.store.ledger import Entry, Ledger

if TYPE_CHECKING:
    from folkmoot.models.local.encoder import Encoder

Task = Literal["find_mentions", "embed", "entail", "judge_stance"]
TASKS: tuple[Task, ...] = ("find_mentions", "embed", "entail", "judge_stance")

_Item = tuple[str, ...]
_BATCH = 32
_MOST_THREADS = 8
_VECTOR_WIDTH = 384
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class _Method:
    """One way to answer a task."""

    task: Task
    label: str
    checkpoints: tuple[Checkpoint, ...]
    version: int
    """Raise it when the same input would get another answer, as after a refit."""
    build: Callable[..., Callable[..., bytes]]
    """From an encoder for each checkpoint, to a function from an item to its stored reply."""

    def key(self, item: _Item) -> str:
        revisions = [checkpoint.revision for checkpoint in self.checkpoints]
        return content_key("local", revisions, CONVERSION_VERSION, self.task, self.version, item)


def _embedding(encoder: Encoder) -> Callable[[str], bytes]:
    from folkmoot.models.local.meaning import embed_text

    return lambda text: embed_text(encoder, text).astype("<f4").tobytes()


def _entailing(encoder: Encoder) -> Callable[[str, str], bytes]:
    from folkmoot.models.local.inference import Inference

    entail = Inference(encoder).entail
    return lambda text, statement: _as_json(astuple(entail(text, statement)))


def _english_naming(encoder: Encoder) -> Callable[[str], bytes]:
    from folkmoot.models.local.english_names import EnglishNames

    find = EnglishNames(encoder).find
    return lambda text: _as_json([astuple(mention) for mention in find(text)])


def _chinese_naming(encoder: Encoder) -> Callable[[str], bytes]:
    from folkmoot.models.local.chinese_names import ChineseNames

    find = ChineseNames(encoder).find
    return lambda text: _as_json([astuple(mention) for mention in find(text)])


_EMBED = _Method("embed", "Indexing meaning", (MEANING,), 1, _embedding)
_ENTAIL = _Method("entail", "Weighing statements", (INFERENCE,), 1, _entailing)
_STANCE = _Method("judge_stance", "Judging stances", (INFERENCE,), 0, _entailing)
_ENGLISH = _Method("find_mentions", "Finding names", (ENGLISH_NAMES,), 0, _english_naming)
_CHINESE = _Method("find_mentions", "Finding Chinese names", (INFERENCE,), 0, _chinese_naming)
_METHODS = (_EMBED, _ENTAIL, _STANCE, _ENGLISH, _CHINESE)


class LocalJudge:
    """A model is loaded only when the ledger lacks an answer. One item is one call.

    With `folder`, the models come from there and nothing is ever downloaded.
    """

    def __init__(self, ledger: Ledger, progress: Progress, folder: Path | None = None) -> None:
        self._ledger = ledger
        self._progress = progress
        self._folder = folder
        self._encoders: dict[Checkpoint, Encoder] = {}
        self._answerers: dict[_Method, Callable[..., bytes]] = {}

    def prepare(self, tasks: Iterable[Task] = TASKS) -> None:
        """Announce and download, together, whatever the tasks need and this machine lacks."""
        wanted = set(tasks)
        needed = {c for method in _METHODS if method.task in wanted for c in method.checkpoints}
        locate([c for c in CHECKPOINTS if c in needed], self._progress, self._folder)

    def close(self) -> None:
        """Free the models. A later miss loads them again."""
        self._answerers.clear()
        self._encoders.clear()

    def find_mentions(self, texts: Sequence[str]) -> list[list[Mention] | None]:
        methods = [_CHINESE if detect_language(text) == "zh" else _ENGLISH for text in texts]
        mentions: list[list[Mention] | None] = [None] * len(texts)
        for method in (_ENGLISH, _CHINESE):
            places = [place for place, chosen in enumerate(methods) if chosen is method]
            replies = self._ask(method, [(texts[place],) for place in places])
            for place, reply in zip(places, replies, strict=True):
                mentions[place] = [Mention(*fields) for fields in json.loads(reply)]
        return mentions

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        replies = self._ask(_EMBED, [(text,) for text in texts])
        return np.frombuffer(b"".join(replies), "<f4").reshape(-1, _VECTOR_WIDTH).astype(np.float32)

    def entail(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict | None]:
        return [Verdict(*json.loads(reply)) for reply in self._ask(_ENTAIL, pairs)]

    def judge_stance(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict | None]:
        return [Verdict(*json.loads(reply)) for reply in self._ask(_STANCE, pairs)]

    def _ask(self, method: _Method, items: Sequence[_Item]) -> list[bytes]:
        readable = [tuple(map(_readable, item)) for item in items]
        keys = [method.key(item) for item in readable]
        replies: dict[str, bytes] = {}
        misses: dict[str, _Item] = {}
        for key, item in dict(zip(keys, readable, strict=True)).items():
            if (reply := self._ledger.recall(key)) is None:
                misses[key] = item
            else:
                replies[key] = reply
        if misses:
            replies |= self._answer(method, misses)
        return [replies[key] for key in keys]

    def _answer(self, method: _Method, misses: dict[str, _Item]) -> dict[str, bytes]:
        # Items of like length keep the threads of a batch equally busy.
        keys = sorted(misses, key=lambda key: sum(map(len, misses[key])))
        replies: dict[str, bytes] = {}
        with ThreadPoolExecutor(_thread_count()) as threads:
            while len(replies) < len(keys):
                with ExitStack() as reservations:
                    batch = self._reserve(keys[len(replies) :][:_BATCH], reservations)
                    answer = self._answerer(method)
                    self._progress.advance(method.label, len(replies), len(keys))
                    work = [partial(answer, *misses[key]) for key in batch]
                    fresh = dict(zip(batch, threads.map(lambda job: job(), work), strict=True))
                    self._ledger.record([Entry(key, method.task, fresh[key]) for key in batch])
                replies |= fresh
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

    def _answerer(self, method: _Method) -> Callable[..., bytes]:
        if method not in self._answerers:
            self._answerers[method] = method.build(*map(self._encoder, method.checkpoints))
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


def _as_json(reply: object) -> bytes:
    return json.dumps(reply).encode()


def _thread_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_THREADS)
