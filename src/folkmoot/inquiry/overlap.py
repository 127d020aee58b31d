"""How far texts share their words, in English and Chinese alike."""

import math
import re
from collections import Counter
from collections.abc import Sequence, Set
from itertools import pairwise

from folkmoot.core.language import has_han
from folkmoot.core.text import RUN, fold

_EMPTY_ENGLISH = re.compile(
    "a|about|after|all|also|am|an|and|any|anyone|anything|are|as|at|be|been|being|but|by|can|could"
    "|did|do|does|for|from|get|give|go|going|had|has|have|he|her|him|his|how|i|if|in|into|is|it"
    "|its|know|many|me|more|most|much|my|no|not|of|on|or|our|out|please|s|shall|she|should|show|so"
    "|some|t|tell|than|that|the|their|them|then|there|these|they|this|those|to|up|us|was|we|were"
    "|what|when|where|which|who|whom|whose|why|will|with|would|you|your"
)
_EMPTY_CHINESE = re.compile(
    "为什么|什么时候|什么|怎么样|怎么|怎样|如何|哪些|哪个|哪里|是否|是不是|有没有|会不会|多少|请问"
    "|我们|他们|这个|那个|这些|这项|关于|可以|已经|[的了吗呢吧是在和与或把被也都就谁哪几这那]"
)
_ENDING = re.compile(r"(?<=\w{3})(?:(?:er|ion)?(?:ed|ings?)|ations?|ions?|ers?|es|ly|(?<!s)s|e)$")


def terms(text: str) -> frozenset[str]:
    """The stems of its telling words. Chinese gives overlapping pairs of characters."""
    found: set[str] = set()
    for han, word in RUN.findall(fold(text)):
        if word and not _EMPTY_ENGLISH.fullmatch(word):
            found.add(_stem(word))
        for piece in _EMPTY_CHINESE.split(han):
            found.update(map("".join, pairwise(piece)))
    return frozenset(found)


def asked_terms(text: str) -> frozenset[str]:
    """As `terms`, less the pairs that straddle two Chinese words, which no answer need hold."""
    if not has_han(text):
        return terms(text)
    import rjieba

    return terms(text) & terms(" ".join(rjieba.cut(fold(text))))


def without_terms(text: str, unwanted: Set[str]) -> str:
    """The text less the words, or the pairs of characters, that give those terms."""

    def kept(run: re.Match[str]) -> str:
        if not (han := run[1]):
            return "" if _stem(run[0]) in unwanted else run[0]
        pairs = ((han[max(n - 1, 0) : n + 1], han[n : n + 2]) for n in range(len(han)))
        return "".join(c for c, both in zip(han, pairs, strict=True) if unwanted.isdisjoint(both))

    return " ".join(RUN.sub(kept, fold(text)).split())


def _stem(word: str) -> str:
    stem = _ENDING.sub("", re.sub(r"(?<=\w\w)ie[sd]$", "y", word))
    return re.sub(r"([b-df-hj-np-tv-z])\1$", r"\1", stem)


def coverage(wanted: Set[str], texts: Sequence[Set[str]]) -> list[float]:
    """The share of the wanted terms that each text holds. A rare term counts for more."""
    holders = Counter(term for text in texts for term in wanted & text)
    weights = {term: math.log(1 + (1 + len(texts)) / max(holders[term], 1)) for term in wanted}
    whole = math.fsum(weights.values()) or 1.0
    return [math.fsum(weights[term] for term in wanted & text) / whole for text in texts]
