"""The words by which a question shows what it asks, and what it is about."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from folkmoot.casting.catalogue import concerns
from folkmoot.core.language import HAN
from folkmoot.core.tasks import Judge
from folkmoot.inquiry.overlap import fold, terms
from folkmoot.worlds.platforms.scenario import Concern

RELATED = 0.42
"""The least closeness of a topic to a text that is about it (assumed)."""
# What a text is worth that holds all the words of a topic, on the scale of the vectors.
_ALL_WORDS = 0.9


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "lexicon" / f"{name}.toml").read_text("utf-8"))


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


def content_words(text: str) -> list[str]:
    """Those that could name a topic."""
    import rjieba

    words = []
    for run in re.findall(f"[{HAN}]+|[a-z]+", plain(text)):
        words += [run] if run.isascii() else rjieba.cut(run)
    return [word for word in words if len(word) > 1 and not cue("words.empty").fullmatch(word)]


def shared(words: Sequence[str], text: str) -> list[str]:
    """Those of the words that the text holds, in any inflection."""
    held = terms(text)
    return [word for word in words if terms(word) and terms(word) <= held]


def closeness(words: Sequence[str], texts: Sequence[str], judge: Judge) -> NDArray[np.float64]:
    """Of a topic to each text, by shared words or by meaning, whichever says more."""
    if not words or not texts:
        return np.zeros(len(texts))
    vectors = judge.embed([" ".join(words), *texts]).astype(np.float64)
    by_words = [_ALL_WORDS * len(shared(words, text)) / len(words) for text in texts]
    return np.maximum(vectors[1:] @ vectors[0], by_words)


def concern_closeness(
    words: Sequence[str], rows: Sequence[Concern], judge: Judge
) -> NDArray[np.float64]:
    """A concern from the catalogue is also known by the catalogue's words for it."""
    texts = [text for row in rows for text in (row.name, row.want, row.fear)]
    near = closeness(words, texts, judge).reshape(len(rows), 3).max(axis=1)
    topic, known = " ".join(words), concerns()
    worded = [row.id in known and bool(known[row.id].words.find(topic)) for row in rows]
    return np.where(worded, np.maximum(near, RELATED) + 0.15, near)
