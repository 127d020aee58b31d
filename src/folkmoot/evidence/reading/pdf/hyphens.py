"""Joining lines, with the document's own spelling as the dictionary for hyphens."""

import re
from itertools import pairwise

from folkmoot.evidence.reading.characters import joint

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_WORD = re.compile(r"([^\W\d_]+)-$")
_LETTERS = re.compile(r"[^\W\d_]+")
_HYPHENATED_PREFIXES = ("non", "self", "well", "half", "cross")
_ADDRESS = re.compile(r"(?:https?:|www\.|@)\S*$")


class Spelling:
    def __init__(self, lines: list[str]) -> None:
        self._words: set[str] = set()
        for above, line in pairwise(["", *lines]):
            words = _WORD.findall(line.lower())
            for word in words[above.endswith("-") : len(words) - line.endswith("-")]:
                parts = word.split("-")
                self._words.update(parts, map("-".join, pairwise(parts)))
        breaks = [halves for pair in pairwise(lines) if (halves := _halves(*pair))]
        inside_words = sum(head + tail in self._words for head, tail in breaks)
        at_hyphens = sum(f"{head}-{tail}" in self._words for head, tail in breaks)
        # Typesetters break words often; word processors and browsers break only at hyphens.
        is_frequent = len(breaks) > 0.06 * len(lines)
        self._hyphenates = inside_words + 2 * is_frequent > at_hyphens

    def joined(self, above: str, below: str) -> str:
        """`above`, ending as it must for `below` to follow it."""
        if _ADDRESS.search(above) or ("/" in above[-40:].split(" ")[-1] and above.endswith("-")):
            if above[-1] in "/@-_=?&%" or (above[-1] in ".:" and not below[0].isupper()):
                return above
        elif (halves := _halves(above, below)) and self._is_one_word(*halves):
            return above[:-1]
        return above if re.search(r"\w/$", above[-2:]) else above + joint(above, below)

    def _is_one_word(self, head: str, tail: str) -> bool:
        if head + tail in self._words:
            return True
        if f"{head}-{tail}" in self._words or head in _HYPHENATED_PREFIXES:
            return False
        both_are_words = all(len(half) > 2 and half in self._words for half in (head, tail))
        return self._hyphenates and not both_are_words


def _halves(above: str, below: str) -> tuple[str, str] | None:
    head, tail = _BROKEN_WORD.search(above[-40:]), _LETTERS.match(below)
    if head and tail and tail[0].islower() and not head[1].isupper():
        return head[1].lower(), tail[0]
    return None
