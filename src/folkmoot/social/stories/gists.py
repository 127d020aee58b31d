"""What a clause says of a person, judged by meaning: the verbs of leaving and seeing are endless.

A ridge regression on the judge's vectors is fitted to the examples in `words/gists.toml`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.language import has_han
from folkmoot.core.tables import load_table
from folkmoot.core.tasks import Judge
from folkmoot.social.stories.prose.cues import has
from folkmoot.social.stories.prose.lines import Line

_BREAK = re.compile(
    r"[,;:.!?—，；：。！？\0]|\b(?:and|but|[Ww]hile|[Ww]hen|then|who|so|[Aa]fter|[Bb]efore|because"
    r"|[Ss]ince|[Oo]nce)\b|并且?|但是?|然后|[前后时](?=[把将就便又才])"
)
_HAS_OWN_SUBJECT = re.compile(r"(?i)\s*(?:the|an?|it|there|this|that|his|her|no\w*|some\w*)\b")
_RIDGE = 0.3
_SURE = 0.17
"""The lead over the next kind below which a clause counts as idle."""
_EXPECTED = 0.27
_fitted: dict[bytes, NDArray[np.float64]] = {}
"""By the vector of one example, which tells encoders apart: a fit takes two seconds."""


@dataclass(frozen=True)
class Predicate:
    """What is said of some people, without their names."""

    people: tuple[str, ...]
    text: str
    offset: int


def predicates(line: Line) -> Iterator[Predicate]:
    start = 0
    for pause in _BREAK.finditer(line.text + "."):
        begin, end, start = start, pause.start(), pause.end()
        own = [r for r in line.references if r.is_subject and begin <= r.start < end]
        if own:
            people, begin = own[0].people, own[0].end
        else:
            people = () if _HAS_OWN_SUBJECT.match(line.text, begin) else line.doers(begin)
        text = line.text[begin:end].strip()
        if people and len(text) > (1 if has_han(text) else 3):
            yield Predicate(people, text, begin)


@cache
def _examples() -> tuple[list[str], list[str]]:
    tables = load_table(__package__, "words/gists")
    pairs = [
        (example, kind)
        for table in tables.values()
        for kind, examples in table.items()
        for example in re.split("[|\n]", examples)
    ]
    return [example for example, _ in pairs], [kind for _, kind in pairs]


def _with_constant(vectors: NDArray[np.float32]) -> NDArray[np.float64]:
    return np.column_stack([vectors, np.ones(len(vectors))])


def gists(texts: Sequence[str], judge: Judge, expected: Sequence[str] = ()) -> list[str]:
    """For each, a kind of `words/gists.toml`. The kind that is expected has a head start."""
    if not texts:
        return []
    examples, labels = _examples()
    kinds = sorted(set(labels))
    encoder = judge.embed(examples[:1]).tobytes()
    if encoder not in _fitted:
        known = _with_constant(judge.embed(examples))
        targets = np.equal.outer(labels, kinds).astype(float)
        likeness = known @ known.T + _RIDGE * np.eye(len(known))
        _fitted[encoder] = known.T @ np.linalg.solve(likeness, targets)
    scores = _with_constant(judge.embed(texts)) @ _fitted[encoder]
    if expected:
        scores += _EXPECTED * np.equal.outer(expected, kinds)
    leads = np.diff(np.sort(scores)[:, -2:])[:, 0]
    return [
        _as_told(kinds[row.argmax()], text) if lead >= _SURE else "idle"
        for text, row, lead in zip(texts, scores, leads, strict=True)
    ]


def _as_told(gist: str, text: str) -> str:
    """Vectors are poor at telling what is done from what is denied or only meant."""
    if gist not in ("misses", "stays") and has("not", text):
        return "misses" if gist in ("sees", "learns") and not has("unreal", text) else "idle"
    is_silence = gist == "misses" and (has("silent", text) or has("speaks", text))
    return "idle" if has("unreal", text) or is_silence else gist
