"""What can be told of a message from its surface, in English and Chinese."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.language import HAN, to_simplified
from folkmoot.core.tables import load_table
from folkmoot.core.text import fold

_CUE = 0.05
"""What one habit of wording adds to the logarithm of the response (assumed)."""
_TOKEN = re.compile(rf"[{HAN}]|[^\W{HAN}]+|\S")
_QUOTES = str.maketrans("‘’“”", "''\"\"")
_SENTENCE_START = re.compile(r"(?:^\W*|[.?!]\W*\s)[a-z]|\bi\b")


def plain(text: str) -> str:
    """In sentence case, since a capital on every word breaks it into odd pieces for an encoder."""
    lowered = to_simplified(unicodedata.normalize("NFKC", text)).translate(_QUOTES).lower()
    return _SENTENCE_START.sub(lambda found: found[0].upper(), " ".join(lowered.split()))


def general_draw(texts: Sequence[str]) -> NDArray[np.float64]:
    """The logarithm of what the wording draws, where no test has said otherwise."""
    draws: NDArray[np.float64] = _CUE * _habits(texts) @ np.array([sign for sign, _ in _cues()])
    return draws


def form(texts: Sequence[str]) -> NDArray[np.float64]:
    """[text, feature]: its habits, its length, its words' length, and whether it shouts.

    Twice the length counts as much as one habit.
    """
    sizes = []
    for text in texts:
        tokens = len(_TOKEN.findall(text)) + 1
        shouts = re.search("[A-Z]{3}", text) is not None
        sizes.append([np.log2(len(text) + 1), np.log2(tokens), len(text) / tokens / 2, shouts])
    return np.hstack([_habits(texts), np.reshape(sizes, (-1, 4))])


def word_grams(text: str) -> frozenset[str]:
    """Words and pairs of them. A Chinese character counts as a word."""
    tokens = _TOKEN.findall(fold(text).translate(_QUOTES))
    return frozenset([*tokens, *map(" ".join, pairwise(["^", *tokens, "$"]))])


def _habits(texts: Sequence[str]) -> NDArray[np.float64]:
    found = [[bool(cue.search(text)) for _, cue in _cues()] for text in map(plain, texts)]
    return np.reshape(found, (len(texts), len(_cues()))).astype(np.float64)


@cache
def _cues() -> list[tuple[int, re.Pattern[str]]]:
    return [
        (cue["sign"], re.compile(cue["words"], re.IGNORECASE | re.ASCII))
        for cue in load_table(__package__, "cues").values()
    ]
