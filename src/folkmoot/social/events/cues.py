"""Phrases that hint at what a message does, from `cues.LANGUAGE.toml`."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from folkmoot.core.tables import load_table
from folkmoot.social.events.words import tokens_of

_KINDS = ""
"""In a node of the trie: the key to the kinds of the phrase that ends there."""


class Cue(NamedTuple):
    kind: str
    start: int
    end: int
    """Counted in tokens."""


def cues_in(tokens: Sequence[str]) -> list[Cue]:
    """The longest phrase wins, so "no secret" holds neither "no" nor "secret"."""
    trie, cues, start, count = _trie(), list[Cue](), 0, len(tokens)
    while start < count:
        node, end, stop = trie, start, start + 1
        kinds: Sequence[str] = ()
        while end < count and (deeper := node.get(tokens[end])):
            node, end = deeper, end + 1
            if _KINDS in node:
                kinds, stop = node[_KINDS], end
        for kind in kinds:
            cues.append(Cue(kind, start, stop))
        start = stop
    return cues


@cache
def _trie() -> dict[str, Any]:
    trie: dict[str, Any] = {}
    for language in ("en", "zh"):
        for kind, patterns in load_table(__package__, f"cues.{language}").items():
            for phrase in _phrases(patterns):
                node = trie
                for token in tokens_of(phrase):
                    node = node.setdefault(token, {})
                if kind not in node.setdefault(_KINDS, []):
                    node[_KINDS].append(kind)
    return trie


def _phrases(patterns: str) -> Iterator[str]:
    for pattern in filter(str.strip, re.split(r"[|\n]", patterns)):
        parts = (part.split("/") for part in re.split(r"[()]", pattern))
        yield from map("".join, product(*parts))
