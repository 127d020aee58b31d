"""The words by which a question shows what it asks, and what it is about."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from folkmoot.casting.catalogue import concerns
from folkmoot.core.language import HAN, has_han
from folkmoot.core.tables import load_table
from folkmoot.core.tasks import Judge
from folkmoot.core.text import fold
from folkmoot.inquiry.overlap import terms
from folkmoot.worlds.platforms.scenario import Concern

RELATED = 0.42
"""The least closeness of a topic to a text that is about it (assumed)."""
# On the same scale, all assumed: a text that holds all the words of a topic, one that has words of
# the same concern, and the usual text.
_ALL_WORDS = 0.9
_SAME_FIELD = 0.45
_USUAL = 0.15
_TRANSLATED = 0.07
"""What a text is taken to lose by being in the other language (assumed)."""
_TIE_BREAK = 0.02
_FEWEST_FOR_CONTRAST = 4


def table(name: str) -> dict[str, Any]:
    return load_table(__package__, f"lexicon/{name}")


@cache
def cue(name: str) -> re.Pattern[str]:
    """`FILE.KEY`: alternatives that match whole words of plain text."""
    file, key = name.split(".")
    return re.compile(f"(?<![a-z])(?:{'|'.join(table(file)[key])})(?![a-z])")


def plain(text: str) -> str:
    """Lower case, Simplified, and with contractions spelt out."""
    text = fold(text).replace("’", "'")
    text = re.sub(r"\bcan't|\bcannot", "can not", text.replace("won't", "will not"))
    text = text.replace("n't", " not").replace("'ve", " have").replace("'re", " are")
    # A space between the scripts lets one rule of word edges serve both.
    text = re.sub(rf"(?<=[a-z])(?=[{HAN}])|(?<=[{HAN}])(?=[a-z])", " ", text)
    return " ".join(text.split())


def content_words(text: str, *cues: str) -> list[str]:
    """Those that could name a topic, less any that one of the cues touches."""
    import rjieba

    text, words = plain(text), []
    cued = {i for name in cues for match in cue(name).finditer(text) for i in range(*match.span())}
    for run in re.finditer(f"[{HAN}]+|[a-z]+", text):
        start = run.start()
        for word in [run[0]] if run[0].isascii() else rjieba.cut(run[0]):
            if len(word) > 1 and cued.isdisjoint(range(start, start + len(word))):
                words.append(word)
            start += len(word)
    return [word for word in words if not cue("words.empty").fullmatch(word)]


def shared(words: Sequence[str], text: str) -> list[str]:
    """Those of the words that the text holds, in any inflection."""
    held = terms(text)
    return [word for word in words if terms(word) and terms(word) <= held]


def closeness(
    words: Sequence[str], texts: Sequence[str], judge: Judge, *, short: bool = False
) -> NDArray[np.float64]:
    """Of a topic to each text: by shared words, by a shared concern, or by meaning."""
    if not words or not texts:
        return np.zeros(len(texts))
    topic = " ".join(words)
    vectors = judge.embed([topic, *texts]).astype(np.float64)
    by_meaning = vectors[1:] @ vectors[0]
    if not short:
        by_meaning += [_TRANSLATED * (has_han(text) != has_han(topic)) for text in texts]
    elif len(texts) >= _FEWEST_FOR_CONTRAST:
        # Short texts are all somewhat alike, in Chinese above all. What counts is to stand out.
        by_meaning += _USUAL - np.median(by_meaning)
    fields = [entry.words for entry in concerns().values() if entry.words.find(topic)]
    by_field = [_SAME_FIELD * any(field.find(text) for field in fields) for text in texts]
    by_words = [_ALL_WORDS * len(shared(words, text)) / len(words) for text in texts]
    signs = np.array([by_meaning, by_field, by_words])
    closest: NDArray[np.float64] = signs.max(axis=0) + _TIE_BREAK * (
        signs.sum(axis=0) - signs.max(axis=0)
    )
    return closest


def concern_closeness(
    words: Sequence[str], rows: Sequence[Concern], judge: Judge
) -> NDArray[np.float64]:
    """A concern from the catalogue is also known by the catalogue's words for it."""
    texts = [text for row in rows for text in (row.name, row.want, row.fear)]
    near = closeness(words, texts, judge, short=True).reshape(len(rows), 3).max(axis=1)
    topic, known = " ".join(words), concerns()
    worded = [row.id in known and bool(known[row.id].words.find(topic)) for row in rows]
    return np.asarray(np.where(worded, np.maximum(near, _SAME_FIELD) + _USUAL, near))
