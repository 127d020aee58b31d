"""The cue words and the phrases with which a mind reads and speaks."""

import re
from collections.abc import Mapping
from functools import cache

from folkmoot.core.language import Language, detect_language, has_han
from folkmoot.core.phrases import load_phrases
from folkmoot.core.tables import load_table
from folkmoot.core.terms import content_terms
from folkmoot.core.text import fold

_DENIED = r"(?:\b(?:not|never|no)\s+(?:\w+\s+)?|不太?|没有?)"


def terms(text: str) -> frozenset[str]:
    return content_terms(text.replace("_", " "))


@cache
def cues(table: str) -> dict[str, list[str]]:
    lexicon = load_table(__package__, "lexicon")
    return {name: words.split() for name, words in lexicon[table].items()}


def cued(table: str, text: str) -> dict[str, int]:
    """For each heading of the table that the text touches: 1, or -1 if it denies the word."""
    plain = fold(text).replace("_", " ")
    found = {}
    for name, words in cues(table).items():
        either = "|".join(w if has_han(w) else rf"\b{w}(?:s|e?d|ing)?\b" for w in words)
        if match := re.search(f"({_DENIED})??(?:{either})", plain):
            found[name] = -1 if match[1] else 1
    return found


def language_of(*texts: object) -> Language:
    """Keys are mostly English whatever the language, so only the values count."""
    return detect_language(" ".join(map(_values, texts)))


def _values(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(map(_values, value.values()))
    return value if isinstance(value, str) else ""


def phrases(language: Language) -> Mapping[str, str]:
    return load_phrases(__package__, language)
