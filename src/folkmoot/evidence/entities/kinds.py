"""Settle what kind of thing each name stands for, from all its uses."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from folkmoot.core.graph import Kind
from folkmoot.core.language import has_han
from folkmoot.core.tasks import Judge
from folkmoot.evidence.catalogue import heads, words
from folkmoot.evidence.entities.definitions import Definition
from folkmoot.evidence.entities.names import Name, grouped, head_words, is_acronym
from folkmoot.evidence.entities.titles import address_of
from folkmoot.evidence.speech import is_subject

_MOST_DOUBTS = 60
_SURE = 0.9
_DEMONYM = re.compile(r"[A-Z][a-z]+(?:an|ese|ish|ic|ch|i)")
_THING_BEFORE = re.compile(r"\b(?:[Aa]n?|[Tt]his|[Ee]ach|[Aa]ny|\d+) $")
_NEXT_WORD = re.compile(r" (\w+)")


def settle_kinds(
    names: Sequence[Name],
    definitions: Sequence[Definition],
    ordinary: frozenset[str],
    judge: Judge,
) -> list[Name]:
    """The same names, of one kind for each spelling, without those that name nothing."""
    uses = grouped(names, lambda name: name.key)
    defined = {name.key for d in definitions for name in (d.full, d.short)}
    common = {d.full.key for d in definitions if d.full.kind == "other" and d.full.confidence == 1}
    surnames = {n.key.split()[-1] for n in names if n.kind == "person" and " " in n.key}
    kinds: dict[str, Kind] = {}
    for key, same in uses.items():
        if key in common:
            kinds[key] = "other"
        elif key in defined or not _is_no_name(same, ordinary):
            kinds[key] = _kind_of(same, is_surname=key in surnames)
    shorts = {d.short.key for d in definitions}
    doubtful = [
        uses[key]
        for key, kind in kinds.items()
        if kind in ("person", "organization")
        and key not in shorts
        and _is_doubtful(uses[key], kind, ordinary)
    ]
    kinds |= {same[0].key: "other" for same in _not_borne_out(doubtful, kinds, judge)}
    meanings = {(None, d.short.key): d.full.key for d in reversed(definitions)} | {
        (d.short.document, d.short.key): d.full.key for d in reversed(definitions)
    }
    settled = []
    for name in names:
        key = meanings.get((name.document, name.key)) or meanings.get((None, name.key), name.key)
        if kind := kinds.get(key, kinds.get(name.key)):
            addressed = name.key in surnames and address_of(name)
            settled.append(replace(name, kind="person" if addressed else kind))
    return settled


def _is_no_name(same: Sequence[Name], ordinary: frozenset[str]) -> bool:
    first = same[0]
    if has_han(first.key):
        # A two-character word that the judge passes over far more often than not.
        return len(first.key) == 2 and 5 * sum(name.confidence > 0 for name in same) < len(same)
    if _vote(same) == "other" and _DEMONYM.fullmatch(first.text):
        return True
    if first.key in heads("person") and not any(address_of(name) for name in same):
        return True
    common = ordinary | words("function_words")
    shouted = all(name.text.isupper() for name in same) and set(first.key.split()) <= common
    spoken_of = any(name.before.endswith(("the ", "The ")) for name in same) or _acts(same)
    return shouted and not spoken_of and _vote(same) != "place" and not _headed(first.key)


def _vote(same: Sequence[Name]) -> Kind:
    votes: Counter[Kind] = Counter()
    for name in same:
        votes[name.kind] += name.confidence  # type: ignore[assignment]
    return votes.most_common(1)[0][0]


def _kind_of(same: Sequence[Name], *, is_surname: bool) -> Kind:
    first, voted = same[0], _vote(same)
    taken_for_person = sum(name.kind == "person" or bool(address_of(name)) for name in same)
    if is_surname and (3 * taken_for_person >= len(same) or first.text.isupper()):
        return "person"
    if 2 * sum(bool(address_of(name)) for name in same) >= len(same) and not _headed(first.key):
        return "person"
    if voted == "person" and (len(first.key.split()) < 3 if first.key.isascii() else True):
        if not has_han(first.key) or len(first.key) < 4:
            return voted  # Church, Bill and Lane are also people's names.
    return _headed(first.key) or voted


def _headed(key: str) -> Kind | None:
    kinds: tuple[Kind, ...] = ("organization", "other", "place")
    for head in head_words(key):
        for kind in kinds:
            if head in heads(kind):
                return kind
    return "organization" if key.split(" of ")[0] in words("heads_before_of") else None


def _acts(same: Sequence[Name]) -> bool:
    return any(is_subject(n.sentence.text, n.start, n.end, strict=True) for n in same)


def _is_doubtful(same: Sequence[Name], kind: Kind, ordinary: frozenset[str]) -> bool:
    """Acronyms and capitalised common words are often devices, forms or headings."""
    first = same[0]
    if has_han(first.key) or _headed(first.key) == kind or any(map(address_of, same)):
        return False
    if _acts(same):
        return False
    common = all(word in ordinary or word.isdigit() for word in first.key.split())
    unsure = max(name.confidence for name in same) < 0.6
    return common or unsure or any(map(is_acronym, first.text.split())) or _used_as_thing(same)


def _used_as_thing(same: Sequence[Name]) -> bool:
    def thing_like(name: Name) -> bool:
        following = _NEXT_WORD.match(name.after)
        word = following[1] if following else ""
        return (
            word in words("thing_nouns")
            or word.isdigit()
            or bool(_THING_BEFORE.search(name.before))
        )

    return 2 * sum(map(thing_like, same)) > len(same)


def _not_borne_out(
    doubtful: Sequence[Sequence[Name]], kinds: dict[str, Kind], judge: Judge
) -> list[Sequence[Name]]:
    """Ask the judge about the most frequent; the rest are too rare to matter as actors."""
    asked: list[tuple[Sequence[Name], Name]] = []
    refuted = []
    for same in sorted(doubtful, key=lambda same: -len(same)):
        prose = [name for name in same if name.sentence.passage.kind == "prose"]
        if not prose or _used_as_thing(same) or len(asked) == _MOST_DOUBTS:
            refuted.append(same)
        else:
            asked.append((same, max(prose, key=lambda name: name.confidence)))
    claims = {"person": "{} is a person.", "organization": "{} is an organization."}
    pairs = [(n.sentence.passage.text, claims[kinds[n.key]].format(n.written)) for _, n in asked]
    for (same, best), verdict in zip(asked, judge.entail(pairs) if pairs else [], strict=True):
        if verdict is not None and verdict.lean < (0 if best.confidence > _SURE else 0.5):
            refuted.append(same)
    return refuted
