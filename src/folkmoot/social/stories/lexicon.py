"""The words that the parser knows, from `words/LANGUAGE.toml`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from folkmoot.core.language import Language
from folkmoot.core.tables import load_table


@dataclass(frozen=True)
class Lexicon:
    language: Language
    tags: Mapping[str, str]
    """The part that each word or phrase plays. A verb's is the name of its class."""
    verbs: frozenset[str]
    """The tags that are classes of verbs."""
    bare: frozenset[str]
    """Verbs as the dictionary has them, which may well be nouns: a watch, a place."""
    nouns: Mapping[str, frozenset[str]]
    idioms: tuple[tuple[re.Pattern[str], str], ...]

    def plainly(self, text: str) -> str:
        """With each idiom that has a gap in it put into words that the parser knows."""
        for idiom, plain in self.idioms:
            text = idiom.sub(plain, text)
        return text

    def is_a(self, noun: str, kind: str) -> bool:
        """By the head of the noun, which both languages put last."""
        if self.language == "zh":
            return noun.endswith(tuple(self.nouns[kind]))
        return noun.rpartition(" ")[2].casefold() in self.nouns[kind]

    def is_role(self, word: str) -> bool:
        return any(word in self.nouns[kind] for kind in ("man", "woman", "someone"))

    def with_roles(self, roles: Iterable[str]) -> Lexicon:
        return replace(self, nouns={**self.nouns, "someone": self.nouns["someone"].union(roles)})

    def without(self, words: Collection[str]) -> Lexicon:
        """These are plain nouns in the story at hand."""
        tags = {word: tag for word, tag in self.tags.items() if word not in words}
        return replace(self, tags=tags) if words else self

    def pronoun_for(self, name: str) -> str | None:
        words = set(name.casefold().split())
        if words & (self.nouns["man"] | self.nouns["male"]):
            return "he"
        return "she" if words & (self.nouns["woman"] | self.nouns["female"]) else None


def _listed(text: str) -> list[str]:
    return [" ".join(entry.split()) for entry in text.split(",")]


def _inflected(verb: str, irregular: Mapping[str, str]) -> Iterator[str]:
    """More forms than English has, which does no harm to a reader."""
    head, space, rest = verb.partition(" ")
    stem = head.removesuffix("e")
    forms = [head, head + "s", stem + "ed", stem + "ing", head + "ing"]
    forms += [head + head[-1] + "ed", head + head[-1] + "ing"]
    if head.endswith(("s", "sh", "ch", "x")):
        forms.append(head + "es")
    if head.endswith("y"):
        forms += [head[:-1] + "ies", head[:-1] + "ied"]
    for form in [*(["be"] if head == "be" else forms), *irregular.get(head, "").split()]:
        yield form + space + rest


@cache
def lexicon_of(language: Language) -> Lexicon:
    tables = load_table(__package__, f"words/{language}")
    verbs = {verb: tag for tag, text in tables.get("verbs", {}).items() for verb in _listed(text)}
    tags = {
        form: tag for verb, tag in verbs.items() for form in _inflected(verb, tables["irregular"])
    }
    for table in ("states", "words"):
        tags |= {word: tag for tag, text in tables[table].items() for word in _listed(text)}
    return Lexicon(
        language,
        tags,
        frozenset({*verbs.values(), *tables["states"], "do"}),
        frozenset(verbs) - {"be", "have"},
        {kind: frozenset(_listed(text)) for kind, text in tables["nouns"].items()},
        tuple((re.compile(idiom), plain) for idiom, plain in tables["idioms"].items()),
    )
