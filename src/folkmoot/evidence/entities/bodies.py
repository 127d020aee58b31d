"""Decide which names are one organization's, one place's or one thing's."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from folkmoot.core.graph import Kind
from folkmoot.core.language import has_han
from folkmoot.evidence.catalogue import heads, words
from folkmoot.evidence.entities.definitions import initials_fit
from folkmoot.evidence.entities.matching import without_legal_suffix
from folkmoot.evidence.entities.names import Name, grouped, head_words, is_acronym


@dataclass(eq=False)
class _Body:
    key: str
    kind: Kind
    names: list[Name]

    @property
    def type(self) -> str:
        """The type that its head word gives, if it has one."""
        known = heads(self.kind)
        return next((known[head] for head in head_words(self.names[0].key) if head in known), "")


def merge_bodies(names: Sequence[Name]) -> list[list[Name]]:
    """Names of different kinds are never merged, which keeps a town apart from its council."""
    places = {name.key for name in names if name.kind == "place"}
    groups = grouped(filter(_is_used_as_name, names), lambda name: (name.kind, _stem(name)))
    kept: list[_Body] = []
    index: dict[tuple[Kind, str], list[_Body]] = defaultdict(list)
    for (kind, key), same in sorted(groups.items(), key=lambda item: -len(item[0][1])):
        body = _Body(key, kind, same)
        rivals = min((index[kind, clue] for clue in _clues(body)), key=len, default=[])
        fitting = [full for full in rivals if _is_short_for(body, full, places)]
        local = [f for f in fitting if any(n.document == same[0].document for n in f.names)]
        if len(local or fitting) == 1:
            (local or fitting)[0].names += same
        elif not _is_generic(body) or (not fitting and _is_sole(body)):
            kept.append(body)
            for clue in dict.fromkeys([*_clues(body), f"{key[0]}."]):
                index[kind, clue].append(body)
    return [sorted(body.names, key=lambda name: name.place) for body in kept]


def _stem(name: Name) -> str:
    return without_legal_suffix(name.key) if name.kind == "organization" else name.key


def _clues(body: _Body) -> list[str]:
    """What any longer name for the body must hold too."""
    if is_acronym(body.names[0].text):
        return [f"{body.key[0]}."]
    return list(body.key) if has_han(body.key) else body.key.split()


def _is_generic(body: _Body) -> bool:
    """Whether the name is only a word for a sort of body, such as "Council"."""
    return body.key in heads(body.kind) or body.key in words("heads_before_of")


def _is_sole(body: _Body) -> bool:
    """Whether a bare word serves as a body's name: "Congress", "the Government"."""
    return body.kind == "organization" and (
        body.key in words("sole_bodies") or not has_han(body.key)
    )


def _is_used_as_name(name: Name) -> bool:
    """ "The Authority" stands for a body; "Authority" alone is a word in a heading."""
    bare = name.key in heads(name.kind) and name.key not in words("sole_bodies")
    return not bare or has_han(name.key) or name.before.endswith(("the ", "The "))


def _is_short_for(short: _Body, full: _Body, places: set[str]) -> bool:
    if is_acronym(short.names[0].text):
        enough = len(short.key) > 2 or short.kind == "place"
        return enough and short.kind != "other" and initials_fit(short.key.upper(), full.key)
    if short.kind == "place":
        return full.key.removeprefix(short.key) in words("place_suffixes")
    if short.kind != "organization":
        return False
    if has_han(short.key):
        return _is_chinese_short_form(short, full, places)
    # English introduces the full name first. A shorter name met earlier is another body's.
    introduced = full.names[0].place < short.names[0].place or (
        short.names[0].sentence.passage.kind != "prose"
    )
    if not introduced or f" {short.key} " not in f" {full.key} ":
        return False
    if short.type:
        return short.type == full.type and head_words(short.key)[-1] == head_words(full.key)[-1]
    rest = full.key.removeprefix(f"{short.key} ")
    if rest == full.key or not places.isdisjoint((short.key, short.key.removesuffix("n"))):
        return False
    return len(rest.split()) <= 2 and full.type in ("company", "academic_body", "")


def _is_chinese_short_form(short: _Body, full: _Body, places: set[str]) -> bool:
    if full.key.endswith(short.key):
        qualifier = full.key.removesuffix(short.key)
        return qualifier in places or qualifier in ("国家", "行政院", "中央") or _is_generic(short)
    if full.key.startswith(short.key):
        ending = full.key.removeprefix(short.key)
        return (
            (full.type == "company" or ending in ("署", "局"))
            and not short.type
            and short.key not in places
        )
    # An abbreviation takes characters from all along the name: 环保署 from 环境保护署. Leaving
    # out a whole word in the middle gives another body: 北京大学 is not 北京师范大学.
    whole_words = any(
        full.key.startswith(short.key[:cut]) and full.key.endswith(short.key[cut:])
        for cut in range(2, len(short.key) - 1)
    )
    spread = ".{0,2}".join(map(re.escape, short.key))
    return not whole_words and re.search(f"{spread}(?:员会|[会学])?$", full.key) is not None
