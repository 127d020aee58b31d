"""Settle what kind of thing each name stands for, from all its uses."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from folkmoot.core.graph import Kind
from folkmoot.core.language import has_han
from folkmoot.core.tasks import Judge
from folkmoot.evidence.catalogue import heads, words
from folkmoot.evidence.entities.definitions import Definition, initials_fit
from folkmoot.evidence.entities.doubts import acts, refute
from folkmoot.evidence.entities.matching import without_legal_suffix
from folkmoot.evidence.entities.names import Name, grouped, head_words, is_acronym
from folkmoot.evidence.entities.titles import address_of

_DEMONYM = re.compile(r"[A-Z][a-z]+(?:an|ese|ish|ic|ch|i)")
_PLACE_BEFORE = re.compile(r"\b(?:in|at|of|from|to|near|across|and) (?:the )?$", re.IGNORECASE)
_PORTFOLIO_OR_ADDRESS = re.compile(
    r"(?:[Mm]inister|[Uu]nder-?secretary|(?<!General )Secretary) (?:of|for) $|, \d{1,3} $|P\.O\. $"
)
_TOWN = re.compile(".+[^超][市县]")
_DATELINE = re.compile(r"(?:, [\w. ]+)? ?(?:\(\w+\) ?)?[—–-] ")


def settle_kinds(
    names: Sequence[Name],
    definitions: Sequence[Definition],
    ordinary: frozenset[str],
    judge: Judge,
) -> list[Name]:
    """The same names, of one kind for each spelling, without those that name nothing."""
    uses = grouped(names, lambda name: name.key)
    defined = {name.key for d in definitions for name in (d.full, d.short)}
    common = {d.full.key for d in definitions if d.in_common_nouns}
    people = [name.key.split() for name in names if name.kind == "person"]
    surnames = {" ".join(parts[start:]) for parts in people for start in range(1, len(parts))}
    kinds: dict[str, Kind] = {
        key: "other" if key in common else _kind_of(same, is_surname=key in surnames)
        for key, same in uses.items()
        if key in defined or not _names_nothing(same, ordinary)
    }
    # Brindle alone is Brindle Home, unless somebody bears the name or is addressed by it.
    firms = {key.split()[0] for key, kind in kinds.items() if kind == "organization" and " " in key}
    person_words = {word for parts in people if len(parts) > 1 for word in parts}
    person_words |= {name.key for name in names if name.key in firms and address_of(name)}
    for key, same in uses.items():
        if kinds.get(key) == "person" and _is_family(same, kinds):
            kinds[key] = "group"
        elif kinds.get(key) == "person" and key not in person_words and key in firms:
            kinds[key] = "organization"
    explained = {d.short.key for d in definitions} | surnames | _known_initials(uses, kinds)
    actors = {
        key: uses[key]
        for key, kind in kinds.items()
        if kind in ("person", "organization") and key not in explained and _headed(key) != kind
    }
    for key in refute(actors, kinds, ordinary, judge):
        kinds[key] = "other"
    for key in kinds.keys() - defined:
        if kinds[key] == "other" and key in ordinary:
            del kinds[key]
    meanings: dict[tuple[str | None, str], str] = {}
    for definition in definitions:
        for scope in (definition.short.document, None):
            meanings.setdefault(
                (scope, without_legal_suffix(definition.short.key)), definition.full.key
            )
    settled = []
    for name in names:
        stem = without_legal_suffix(name.key)
        key = meanings.get((name.document, stem)) or meanings.get((None, stem), name.key)
        if kind := kinds.get(key, kinds.get(name.key)):
            addressed = name.key in surnames and address_of(name)
            settled.append(replace(name, kind="person" if addressed else kind))
    return settled


def _names_nothing(same: Sequence[Name], ordinary: frozenset[str]) -> bool:
    first, voted = same[0], _vote(same)
    if has_han(first.key):
        # A two-character word that the judge passes over far more often than not.
        found = sum(name.confidence > 0 for name in same)
        is_surname = not found and voted == "person"
        return len(first.key) == 2 and 5 * found < len(same) and not (is_surname or acts(same))
    if voted == "other" and _DEMONYM.fullmatch(first.text):
        return True
    if first.key in heads("person"):
        return not any(map(address_of, same))
    if voted == "organization" and " " not in first.key and all(map(_is_fragment, same)):
        return not acts(same)
    everyday = all(w in ordinary or w in words("function_words") for w in first.key.split())
    if not everyday or _headed(first.key) or acts(same):
        return False
    if voted == "place":
        return not any(_PLACE_BEFORE.search(name.before) for name in same)
    shouted = all(name.text.isupper() for name in same)
    return shouted and not any(name.before.endswith(("the ", "The ")) for name in same)


def _is_fragment(name: Name) -> bool:
    """Whether one word is only a portfolio, or part of an address or of a longer phrase."""
    if _PORTFOLIO_OR_ADDRESS.search(name.before):
        return True
    following = re.match(r" ([A-Z][a-z]+)", name.after)
    is_adjective = _DEMONYM.fullmatch(name.text) is not None
    return is_adjective and following is not None and following[1].lower() not in heads("person")


def _is_family(same: Sequence[Name], kinds: dict[str, Kind]) -> bool:
    """As in "the Hales", where Hale is a person."""
    key = same[0].key
    plural = any(
        key.endswith(end) and kinds.get(key.removesuffix(end)) == "person" for end in ("s", "es")
    )
    return plural and any(re.search(r"\b[Tt]he (?:\w+ )?$", name.before) for name in same)


def _vote(same: Sequence[Name]) -> Kind:
    votes: dict[Kind, float] = defaultdict(float)
    for name in same:
        votes[name.kind] += name.confidence
    return max(votes, key=lambda kind: votes[kind])


def _kind_of(same: Sequence[Name], *, is_surname: bool) -> Kind:
    first, voted, headed = same[0], _vote(same), _headed(same[0].key)
    addressed = sum(bool(address_of(name)) for name in same)
    taken_for_person = addressed + sum(name.kind == "person" for name in same)
    shouted = all(name.text.isupper() for name in same)
    if is_surname and (
        3 * taken_for_person >= len(same) or shouted or (" " in first.key and not headed)
    ):
        return "person"
    if 2 * addressed >= len(same) and " " not in first.key:
        return "person"
    if shouted and all(name.start == 0 and _DATELINE.match(name.after) for name in same):
        return "place"
    if voted == "organization" and _TOWN.fullmatch(first.key):
        return "place"
    # Church, Bill and Lane are also people's names.
    short = len(first.key) < 4 if has_han(first.key) else len(first.key.split()) < 3
    if voted == "person" and short:
        return voted
    # A museum or a hospital is often named only as somewhere to be.
    if voted == "place" and any(
        heads("organization").get(h) == "organization" for h in head_words(first.key)
    ):
        return "organization" if acts(same) else voted
    return headed or voted


def _headed(key: str) -> Kind | None:
    kinds: tuple[Kind, ...] = ("organization", "other", "place")
    for head in head_words(key):
        for kind in kinds:
            if head in heads(kind):
                return kind
    of_body = " of " in key and key.split(" of ")[0] in words("heads_before_of")
    return "organization" if of_body else None


def _known_initials(uses: dict[str, list[Name]], kinds: dict[str, Kind]) -> set[str]:
    """Acronyms that no bracket defines, but that spell an organization named in full."""
    bodies: dict[str, list[str]] = defaultdict(list)
    for key, kind in kinds.items():
        if kind == "organization" and " " in key:
            bodies[key[0]].append(key)
    return {
        key
        for key, same in uses.items()
        if len(key) > 2
        and is_acronym(same[0].text)
        and any(initials_fit(key.upper(), body) for body in bodies[key[0]])
    }
