"""A scripted judge for trying the product: instant, repeatable, and no good at judging."""

import json
import re
import zlib
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.errors import PausedError
from folkmoot.core.graph import Kind
from folkmoot.core.keys import content_key
from folkmoot.core.language import HAN, has_han, to_simplified
from folkmoot.core.tasks import Mention, Verdict
from folkmoot.store.ledger import Entry, Ledger

# Part of every key: raise it when a script changes.
_VERSION = 1
_DIMENSIONS = 128
_BATCH = 32


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_CAPITALISED_RUN = re.compile(r"\b[A-Z][\w-]+(?: (?:of |for )?[A-Z][\w-]+)*")
_FUNCTION_WORDS = _words(
    "a an and are as at be but by for from had has have he her his i if in is it its of on or "
    "our she so that the their there these they this to was we were when which who will with"
)
_CALENDAR = _words(
    "monday tuesday wednesday thursday friday saturday sunday january february march april "
    "may june july august september october november december"
)
_ORGANIZATION_WORDS = _words(
    "agency alliance association authority bank board chamber church club coalition college "
    "commission committee company conference council court department federation group inc "
    "institute league ltd ministry office party school society trust union university"
)
_PLACE_BEFORE = re.compile(r"\b(?:in|at|near|across) $")
_CHINESE_KINDS: dict[str, Kind] = {"nr": "person", "nt": "organization", "ns": "place"}
_CHINESE_ORGANIZATION = re.compile("(?:局|部|公司|协会|委员会|工会|商会|大学|政府|法院|联盟)$")
_AGAINST = re.compile(
    r"\b(?:not|no|never|against|oppos|reject|critici|condemn|harm|hurt|unfair|warn|fear|los[es])"
    r"(?:e|es|ed|s|sed|zed|ing)?\b|n['’]t\b|不|没|反对|批评|抗议|担心|担忧|损害",
    re.IGNORECASE,
)
_FOR = re.compile(
    r"\b(?:support|welcom|back|favou?r|prais|approv|benefit)\w*|支持|欢迎|赞成|赞同|有利",
    re.IGNORECASE,
)


class MockJudge:
    """Each item counts as one call, so budgets and resuming behave as with a real model."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def find_mentions(self, texts: Sequence[str]) -> list[list[Mention] | None]:
        found = self._answer("find_mentions", texts, _names)
        return [[Mention(*name) for name in names] for names in found]

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        counts = self._answer("embed", texts, _hashed_terms)
        vectors = np.array(counts, dtype=np.float32).reshape(len(texts), _DIMENSIONS)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def entail(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict | None]:
        return [Verdict(*answer) for answer in self._answer("entail", pairs, _entailment)]

    def judge_stance(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict | None]:
        return [Verdict(*answer) for answer in self._answer("judge_stance", pairs, _stance)]

    def _answer(self, task: str, items: Sequence[Any], script: Callable[[Any], Any]) -> list[Any]:
        keys = [content_key("mock", _VERSION, task, item) for item in items]
        replies = {key: self._ledger.recall(key) for key in keys}
        missing = {key: item for key, item in zip(keys, items, strict=True) if not replies[key]}
        entries = [Entry(key, task, json.dumps(script(x)).encode()) for key, x in missing.items()]
        for start in range(0, len(entries), _BATCH):
            self._record(entries[start : start + _BATCH])
        replies.update((entry.key, entry.reply) for entry in entries)
        return [json.loads(replies[key] or b"") for key in keys]

    def _record(self, entries: Sequence[Entry]) -> None:
        try:
            with self._ledger.reserve(len(entries)):
                self._ledger.record(entries)
        except PausedError:
            # Spend what is left of the budget, so that even a small one makes headway.
            for entry in entries:
                with self._ledger.reserve(1):
                    self._ledger.record([entry])


def _names(text: str) -> list[tuple[int, int, Kind]]:
    return _chinese_names(text) if has_han(text) else _english_names(text)


def _english_names(text: str) -> list[tuple[int, int, Kind]]:
    names: list[tuple[int, int, Kind]] = []
    for run in _CAPITALISED_RUN.finditer(text):
        words = run[0].split()
        while words and words[0].lower() in _FUNCTION_WORDS | _CALENDAR:
            words.pop(0)
        name = " ".join(words)
        start = run.end() - len(name)
        opens_sentence = text[:start].rstrip(" \"“'‘")[-1:] in ".!?\n"
        if not words or (len(words) == 1 and opens_sentence and not name.isupper()):
            continue
        kind: Kind = "person"
        if name.isupper() or not _ORGANIZATION_WORDS.isdisjoint(name.lower().split()):
            kind = "organization"
        elif _PLACE_BEFORE.search(text[:start]):
            kind = "place"
        names.append((start, run.end(), kind))
    return names


def _chinese_names(text: str) -> list[tuple[int, int, Kind]]:
    import rjieba

    names: list[tuple[int, int, Kind]] = []
    start = 0
    for word, tag in rjieba.tag(to_simplified(text)):
        kind = "organization" if _CHINESE_ORGANIZATION.search(word) else _CHINESE_KINDS.get(tag)
        if kind and len(word) > 1:
            names.append((start, start + len(word), kind))
        start += len(word)
    return names


def _terms(text: str) -> list[str]:
    """The first letters of each English content word, and each pair of Chinese characters."""
    plain = to_simplified(text).lower()
    terms = [word[:5] for word in re.findall("[a-z0-9]+", plain) if word not in _FUNCTION_WORDS]
    for run in re.findall(f"[{HAN}]+", plain):
        terms += [first + second for first, second in pairwise(run)]
    return terms


def _hashed_terms(text: str) -> list[int]:
    counts = [0] * _DIMENSIONS
    for term in _terms(text) or [text]:
        counts[zlib.crc32(term.encode(errors="replace")) % _DIMENSIONS] += 1
    return counts


def _overlap(text: str, statement: str) -> float:
    """The share of the statement's terms that the text holds."""
    wanted = set(_terms(statement))
    return len(wanted.intersection(_terms(text))) / max(len(wanted), 1)


def _is_negative(text: str) -> bool:
    return _AGAINST.search(to_simplified(text)) is not None


def _verdict(strength: float, *, agrees: bool) -> tuple[float, float]:
    likelihood = round(0.02 + 0.93 * strength, 3)
    return (likelihood, 0.02) if agrees else (0.02, likelihood)


def _entailment(pair: tuple[str, str]) -> tuple[float, float]:
    text, statement = pair
    return _verdict(_overlap(*pair) ** 0.5, agrees=_is_negative(text) == _is_negative(statement))


def _stance(pair: tuple[str, str]) -> tuple[float, float]:
    text, claim = pair
    takes_a_side = _is_negative(text) or _FOR.search(to_simplified(text)) is not None
    strength = 0.7 * takes_a_side + 0.3 * _overlap(text, claim)
    return _verdict(strength, agrees=not _is_negative(text))
