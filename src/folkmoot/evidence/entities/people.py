"""Decide which names are one person's.

A short name joins a full one only where no other person fits it. An ambiguous one stays apart.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from folkmoot.core.language import has_han
from folkmoot.evidence.catalogue import any_of, words
from folkmoot.evidence.entities.matching import surname_with_title
from folkmoot.evidence.entities.names import Name, grouped
from folkmoot.evidence.entities.spans import forms_of_address
from folkmoot.evidence.entities.titles import Title, address_of, title_words

_GENERATIONS = ("jr", "sr", "ii", "iii")
_BEFORE_GIVEN_NAME = ("", "sir", "dame", "lady", "miss")
_SAME_ADDRESS = ({"ms", "mrs"}, {"ms", "miss"}, {"女士", "小姐"}, {"女士", "太太"})
_COUPLE = re.compile(r"\bMr\.? (?:and|&) Mrs\.? $")


@dataclass(eq=False)
class _Person:
    parts: tuple[str, ...]
    """Given names, then the surname."""
    names: list[Name] = field(default_factory=list)
    styles: set[str] = field(default_factory=set)
    """Forms of address and Chinese offices that go with the name."""
    documents: set[str] = field(default_factory=set)

    def take(self, names: Iterable[Name], style: str) -> None:
        for name in names:
            self.names.append(name)
            self.documents.add(name.document)
        self.styles |= {style} - {""}


def merge_people(names: Sequence[Name], titles: Mapping[Name, Title]) -> list[list[Name]]:
    people = _named_in_full([name for name in names if len(_parts(name)) > 1], titles)
    by_surname: dict[str, list[_Person]] = defaultdict(list)
    by_given_name: dict[str, list[_Person]] = defaultdict(list)
    for person in people:
        by_surname[person.parts[-1]].append(person)
        by_given_name[person.parts[0]].append(person)
    shorts = [name for name in names if len(_parts(name)) == 1]
    in_use: dict[tuple[str, str], set[str]] = defaultdict(set)
    for name in shorts:
        styles = {"mr", "mrs"} if _COUPLE.search(name.before) else {_style(name)}
        in_use[name.document, _parts(name)[0]] |= styles - {""}
    groups = grouped(shorts, lambda name: (name.document, _parts(name)[0], _style(name)))
    # Styled names go first: they show how many people a bare surname might mean.
    for (document, word, style), same in sorted(groups.items(), key=lambda item: not item[0][2]):
        bearers = by_surname[word]
        if not bearers and style in _BEFORE_GIVEN_NAME:
            bearers = by_given_name[word]
            if len(bearers) == 1 and not _is_introduced(bearers[0], same):
                bearers = []
        bearers = [person for person in bearers if document in person.documents] or bearers
        fitting = _fitting(bearers, same, style, in_use[document, word])
        if not style and len(fitting) > 1 and fitting[0].parts[-1] == word:
            same = _give_to_first_introduced(fitting, same)
            if not same:
                continue
        if len(fitting) != 1:
            apart = [
                p for p in by_surname[word] if p.parts == (word,) and p.styles == {style} - {""}
            ]
            fitting = apart or [_Person((word,))]
            if not apart:
                people += fitting
                by_surname[word] += fitting
        fitting[0].take(same, style)
    return [sorted(person.names, key=lambda name: name.place) for person in people]


def _is_introduced(person: _Person, given_names: Sequence[Name]) -> bool:
    """A full name in a byline, or late in the text, does not explain a given name's uses."""
    early = given_names[len(given_names) // 4].place
    return any(
        len(_parts(name)) > 1 and name.sentence.passage.kind == "prose" and name.place < early
        for name in person.names
    )


def _give_to_first_introduced(bearers: Sequence[_Person], same: list[Name]) -> list[Name]:
    """Until a namesake is introduced, a surname is not ambiguous. Returns the other names."""
    places = {person: min(name.place for name in person.names) for person in bearers}
    first, second, *_ = sorted(bearers, key=lambda person: places[person])
    first.take([name for name in same if places[first] < name.place < places[second]], "")
    return [name for name in same if not places[first] < name.place < places[second]]


def _parts(name: Name) -> tuple[str, ...]:
    if not has_han(name.key) or "·" in name.key:
        *given, surname = re.split("[ ·]", name.key)
        parts = [*(word for word in given if word not in words("surname_particles")), surname]
        if len(parts) > 2 and parts[-1] in _GENERATIONS:
            return (f"{parts[0]} {parts[-1]}", *parts[1:-1])
        return tuple(parts)
    if titled := surname_with_title().fullmatch(name.key):
        return (titled["surname"],)
    for length in (2, 1):
        if name.key[:length] in words("chinese_surnames") and 0 < len(name.key) - length <= 2:
            return name.key[length:], name.key[:length]
    return (name.key,)


def _style(name: Name) -> str:
    if titled := surname_with_title().fullmatch(name.key):
        return titled["title"]
    return address_of(name).lower().rstrip(".")


def _named_in_full(names: Sequence[Name], titles: Mapping[Name, Title]) -> list[_Person]:
    people: dict[str, list[_Person]] = defaultdict(list)
    groups = grouped(names, lambda name: (_parts(name), _style(name)))
    for (parts, style), same in sorted(groups.items(), key=lambda item: -len("".join(item[0][0]))):
        fitting = [
            person
            for person in people[parts[-1]]
            if _abbreviates(parts, person.parts) and not _other_sex(person, style)
        ]
        fitting = [person for person in fitting if person.parts == parts] or fitting
        if len(fitting) != 1:
            fitting = [_Person(parts)]
            people[parts[-1]] += fitting
        fitting[0].take(same, style)
        for name in same:
            if name in titles and has_han(name.key):
                fitting[0].styles.update(title_words(titles[name].text)[:1])
    return [person for family in people.values() for person in family]


def _abbreviates(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    """Whether `short` only leaves out middle names, or cuts names to their initials."""

    def same(part: str, whole: str) -> bool:
        return part == whole or (len(part) == 1 and part.isascii() and whole.startswith(part))

    middles = iter(full[1:-1])
    return same(short[0], full[0]) and all(
        any(same(part, whole) for whole in middles) for part in short[1:-1]
    )


def _sex_of(style: str) -> str:
    return next((sex for sex in ("male", "female") if style in words(f"{sex}_address")), "")


def _sex(person: _Person) -> str:
    by_address = sorted({_sex_of(style) for style in person.styles} - {""})
    by_name = [sex for sex in ("male", "female") if person.parts[0] in words(f"{sex}_names")]
    return next(iter(by_address + by_name), "")


def _other_sex(person: _Person, style: str) -> bool:
    return {_sex(person), _sex_of(style)} == {"male", "female"}


def _clash(style: str, other: str) -> bool:
    """Whether two styles are unlikely to be one person's: Mrs and Miss, 市长 and 局长."""
    if style == other or {style, other} in _SAME_ADDRESS:
        return False
    offices = {style, other}.isdisjoint(forms_of_address())
    if offices:
        return not (style.endswith(other) or other.endswith(style))
    married = not words("married_address").isdisjoint((style, other))
    return married or bool(_sex_of(style) and _sex_of(other))


def _fitting(
    bearers: Sequence[_Person], same: Sequence[Name], style: str, in_use: set[str]
) -> list[_Person]:
    """Those who may be meant by a surname in this style."""
    if not style:
        return list(bearers)
    kin = "|".join(any_of(words("kin"), chinese=chinese) for chinese in (False, True))
    relative = any(re.search(rf"(?:{kin}),? ?(?:\w+\.? )?$", name.before) for name in same)
    possible = [
        person
        for person in bearers
        if not _other_sex(person, style) and not any(_clash(style, s) for s in person.styles)
    ]
    if styled := [person for person in possible if style in person.styles]:
        return styled
    # Where both a Mr and a Mrs go by the surname, a full name must show which it is.
    contested = relative or any(_clash(style, other) for other in in_use)
    if contested or (style in words("married_address") and has_han(style)):
        alone = not any(_clash(style, s) and _sex_of(s) == _sex_of(style) for s in in_use)
        return [p for p in possible if alone and _sex(p) and _sex(p) == _sex_of(style)]
    return possible
