"""Cut text into the terms of the word index.

Chinese is indexed by characters and by overlapping pairs of them. Unlike a word segmenter, this
cuts a query and a passage alike, so no word is missed for having been cut two ways.
"""

import re

from folkmoot.core.text import RUN, fold

_MOST_QUERY_TERMS = 200
_EMPTY_WORD = re.compile(
    "a|about|an|and|are|as|at|be|by|did|do|does|for|from|had|has|have|how|in|is|it|of|on|or|s"
    "|that|the|this|to|was|were|what|when|where|which|who|why|will|with|would"
    "|什么|为什|怎么|如何|哪些|是否"
)


def index_terms(text: str) -> str:
    terms: list[str] = []
    for han, word in _runs(text):
        terms += [*han, *_pairs(han)] if han else [word]
    return " ".join(terms)


def match_expression(query: str) -> str:
    """An FTS5 query for any of the words. Terms are quoted, so none is read as an operator."""
    terms: list[str] = []
    for han, word in _runs(query):
        terms += _pairs(han) or [han or word]
    telling = [term for term in terms if not _EMPTY_WORD.fullmatch(term)] or terms
    return " OR ".join(f'"{term}"' for term in list(dict.fromkeys(telling))[:_MOST_QUERY_TERMS])


def _runs(text: str) -> list[tuple[str, str]]:
    return RUN.findall(fold(text.replace("\N{SOFT HYPHEN}", "")))


def _pairs(characters: str) -> list[str]:
    return [characters[start : start + 2] for start in range(len(characters) - 1)]
