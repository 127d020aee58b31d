"""Match a name that was found once everywhere else that it occurs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from folkmoot.core.graph import Kind
from folkmoot.core.language import HAN, has_han
from folkmoot.evidence.catalogue import any_of, heads, words
from folkmoot.evidence.entities.names import (
    Name,
    Sentence,
    grouped,
    head_words,
    is_acronym,
    longest_apart,
)
from folkmoot.evidence.entities.spans import chinese_bodies, forms_of_address, is_aside

_LATIN = rf"[^\W_{HAN}]"
# Names are looked up by their first word or first two characters, so the work is linear.
_OPENING = re.compile(rf"(?=([{HAN}].))|(?<!{_LATIN})({_LATIN}+)")
_GOES_ON = re.compile(rf"{_LATIN}|[@/]|\.[a-z]|[-–]\d")
_PARTICLES = "则也说称向对与和的在还又曾认指表"
_LOWER_CASE_WORD = re.compile(r"(?<![\w@/.-])[a-z]{2,}(?![\w@/]|\.\w)")


def ordinary_words(sentences: Sequence[Sentence]) -> frozenset[str]:
    """Words that the documents write in lower case, whose capitals therefore prove little."""
    return frozenset(word for s in sentences for word in _LOWER_CASE_WORD.findall(s.text))


def match_everywhere(
    sentences: Sequence[Sentence], found: Sequence[Name], ordinary: frozenset[str]
) -> list[Name]:
    """`found` and its repeats, in the order of the documents."""
    people = {name.key for name in found if name.kind == "person"}
    found = [_without_particle(name, people) for name in found]
    index: dict[str, dict[str, Kind]] = defaultdict(dict)
    for spelling, kind in _spellings(found, ordinary):
        if opening := _OPENING.match(spelling):
            index[opening[1] or opening[2]].setdefault(spelling, kind)
    by_sentence = grouped(found, lambda name: name.sentence)
    names: list[Name] = []
    for sentence in sentences:
        repeats = [
            Name(sentence, opening.start(), opening.start() + len(spelling), kind, 0)
            for opening in _OPENING.finditer(sentence.text)
            for spelling, kind in index.get(opening[1] or opening[2], {}).items()
            if sentence.text.startswith(spelling, opening.start())
        ]
        whole = [name for name in repeats if _stands_alone(name, ordinary) and not is_aside(name)]
        if has_han(sentence.text):
            whole += [*chinese_bodies(whole), *_surnames_with_titles(sentence)]
        names += longest_apart([*by_sentence[sentence], *whole])
    return names


def _without_particle(name: Name, people: set[str]) -> Name:
    """王明则 is 王明 and "however", if 王明 is named elsewhere."""
    if name.kind == "person" and name.key[-1] in _PARTICLES and name.key[:-1] in people:
        return replace(name, end=name.end - 1)
    return name


def _spellings(found: Sequence[Name], ordinary: frozenset[str]) -> Iterator[tuple[str, Kind]]:
    for name in found:
        yield name.text, name.kind
    for name in found:
        forms = [name.text]
        if name.kind == "person":
            forms.append(re.split("[ ·]", name.text)[-1])
        elif name.kind == "organization":
            forms.append(without_legal_suffix(name.text))
            # "the Court", once a court has been named.
            if " " in name.key and (head := head_words(name.key)[-1]) in heads("organization"):
                yield head.title(), name.kind
        for form in forms:
            if len(form) > 1 and form.lower() not in ordinary and form not in ("Jr", "Sr"):
                yield form, name.kind
                yield form.upper(), name.kind


def without_legal_suffix(name: str) -> str:
    return _legal_suffix().sub("", name)


@cache
def _legal_suffix() -> re.Pattern[str]:
    english = any_of(words("legal_suffixes"), chinese=False)
    chinese = any_of(words("legal_suffixes"), chinese=True)
    return re.compile(rf"(?:,? {english}\.?)+$|(?<=..){chinese}+$", re.IGNORECASE)


def _stands_alone(name: Name, ordinary: frozenset[str]) -> bool:
    """Whether a matched spelling is the name, and not part of another word or name."""
    if has_han(name.text):
        if len(name.text) > 2 and (
            name.kind != "place" or name.text[-1] in words("place_suffixes")
        ):
            return True
        cuts = name.sentence.cuts
        return name.start in cuts and (name.end in cuts or name.kind == "person")
    if _GOES_ON.match(name.after) or name.before.endswith(("-", "–")):
        return False
    if name.kind == "person" and re.match(r" [A-Z][a-z]", name.after):
        return False  # The start of another name, such as a street's or a firm's.
    if name.key in words("calendar"):
        return False
    if name.key in heads("organization"):
        return not re.match(r" (?:of |for )?[A-Z]", name.after)
    opens_sentence = not name.before.strip("\"“‘'( ")
    is_ordinary = name.key in ordinary or name.key in words("function_words")
    return not (is_ordinary and opens_sentence and not is_acronym(name.text))


def _surnames_with_titles(sentence: Sentence) -> Iterator[Name]:
    """王市长, 李女士: a person, though no name is given in full."""
    for match in surname_with_title().finditer(sentence.text):
        word = [(end, tag) for start, end, tag in sentence.tokens if start == match.start()]
        # Many surnames are also words: 于 is "at", 曾 "once", 任 "serves as".
        if word and word[0][1].startswith("nr") and word[0][0] <= match.end():
            yield Name(sentence, *match.span(), "person", 0.9)


@cache
def surname_with_title() -> re.Pattern[str]:
    surnames = any_of(words("chinese_surnames"), chinese=True)
    titles = any_of([*heads("person"), *forms_of_address()], chinese=True)
    return re.compile(f"(?P<surname>{surnames})(?P<title>副?{titles})")
