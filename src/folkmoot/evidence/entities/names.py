"""A name at one place in the documents, and the sentence that it stands in."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from folkmoot.core.graph import Kind
from folkmoot.core.language import has_han, to_simplified
from folkmoot.core.statement import Passage

CAPITAL = "A-ZÀ-ÖØ-ÞČĐİŁŠŚŞŽŻ"
CAPITALISED = rf"[{CAPITAL}][\w&]*(?:[-'’](?!s\b)\w+)*"

_Key = TypeVar("_Key", bound=Hashable)
_ACRONYM = re.compile(r"(?=(?:.*[A-Z]){2})(?!.*[a-z]{2})[A-Z][A-Za-z0-9&.-]{1,9}")
_INTERPUNCTS = str.maketrans("•‧・", "···")


@dataclass(frozen=True, eq=False)
class Sentence:
    number: int
    """Counts up through all the documents."""
    passage: Passage

    @cached_property
    def text(self) -> str:
        """What rules read: Simplified script, at the same offsets as the passage."""
        return to_simplified(self.passage.text).translate(_INTERPUNCTS)

    @cached_property
    def tokens(self) -> list[tuple[int, int, str]]:
        """The start, end and part of speech of each Chinese word."""
        import rjieba

        tokens, start = [], 0
        for word, tag in rjieba.tag(self.text):
            tokens.append((start, start + len(word), tag))
            start += len(word)
        return tokens

    @cached_property
    def cuts(self) -> frozenset[int]:
        """The offsets between Chinese words."""
        return frozenset([0, *(end for _, end, _ in self.tokens)])


@dataclass(frozen=True)
class Span:
    sentence: Sentence
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.sentence.text[self.start : self.end]

    @property
    def written(self) -> str:
        return self.sentence.passage.text[self.start : self.end]


@dataclass(frozen=True)
class Name(Span):
    kind: Kind
    confidence: float = 1.0
    """0 where the name was only matched, having been found elsewhere."""

    @cached_property
    def key(self) -> str:
        return key_of(self.text)

    @property
    def document(self) -> str:
        return self.sentence.passage.document

    @property
    def place(self) -> tuple[int, int]:
        return self.sentence.number, self.start

    @property
    def before(self) -> str:
        return self.sentence.text[max(0, self.start - 160) : self.start]

    @property
    def after(self) -> str:
        return self.sentence.text[self.end : self.end + 160]

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


def key_of(text: str) -> str:
    """The same for spellings that differ in case, accents, dots or a leading article."""
    if re.fullmatch("[A-Z]{2,}s", text):
        text = text[:-1]
    letters = "".join(
        c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
    )
    plain = re.sub(r"[.,]", "", letters.casefold().replace("’", "'").replace(" & ", " and "))
    return " ".join(plain.split()).removeprefix("the ")


def is_acronym(text: str) -> bool:
    return _ACRONYM.fullmatch(text) is not None


def head_words(key: str) -> list[str]:
    """What a name may be built on, longest first: "court" for "high court of justice"."""
    if has_han(key):
        return [key[start:] for start in range(max(0, len(key) - 6), len(key))]
    main = re.split(r" (?:of|for|on|against|at|in|to) ", key)[0].split()
    while len(main) > 1 and re.search(r"\d", main[-1]):
        main.pop()
    return [" ".join(main[-2:]), *main[-1:]]


def grouped(names: Iterable[Name], by: Callable[[Name], _Key]) -> dict[_Key, list[Name]]:
    groups: dict[_Key, list[Name]] = defaultdict(list)
    for name in names:
        groups[by(name)].append(name)
    return groups


def longest_apart(names: Iterable[Name]) -> list[Name]:
    """Of one sentence's names that overlap, the longest; of equals, the first given."""
    kept: list[Name] = []
    for name in sorted(names, key=lambda name: name.start - name.end):
        if not any(other.overlaps(name.start, name.end) for other in kept):
            kept.append(name)
    return sorted(kept, key=lambda name: name.start)
