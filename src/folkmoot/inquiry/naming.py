"""Which of a study's arms, groups, people and arguments a text names."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import Literal

from folkmoot.core.graph import Graph
from folkmoot.core.language import to_simplified
from folkmoot.inquiry.overlap import terms
from folkmoot.inquiry.overlay import parties_of
from folkmoot.worlds.platforms.arms import BASELINE
from folkmoot.worlds.platforms.scenario import Scenario

SubjectKind = Literal["arm", "segment", "principal", "narrative", "entity"]

SILENCE = (
    "silence|saying nothing|say nothing|nothing said|no statement|staying silent|stay silent"
    "|staying quiet|stay quiet|keeping quiet|keep quiet|doing nothing|do nothing|changing nothing"
    "|保持沉默|沉默|什么都不说|什么也不说|不回应|不表态|不发声|维持现状|基线|基准方案"
)
_ROOT = 6  # Letters. Enough for "apologise" to point to "apology".
_AFTER_A = "(?:and|or|vs|versus|than|is|does|beats|wins|leads|outperforms)"
_LABEL = "(?:draft|variant|option|arm|version|statement|方案|版本|草稿|文稿|声明) ?"


@dataclass(frozen=True)
class Subject:
    kind: SubjectKind
    id: str
    names: tuple[str, ...]
    """The one to show comes first."""
    entity: str = ""
    title: str = ""


@dataclass(frozen=True)
class Naming:
    subject: Subject
    start: int
    end: int

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


def subjects_of(scenario: Scenario, graph: Graph) -> list[Subject]:
    subjects = [Subject("arm", BASELINE, (BASELINE, *SILENCE.split("|")))]
    subjects += [
        Subject("arm", arm.name, (arm.name, re.sub("[-_]", " ", arm.name))) for arm in scenario.arms
    ]
    for party in parties_of(scenario, graph):
        if party.kind != "news":
            entity, title = (party.entity.id, party.entity.title) if party.entity else ("", "")
            id = party.judgement.partition(".")[2]
            subjects.append(Subject(party.kind, id, party.names, entity, title))
    cast = {subject.entity for subject in subjects}
    subjects += [
        Subject("entity", each.id, (each.name, *each.aliases), each.id, each.title)
        for each in graph.entities
        if each.id not in cast and each.kind in ("person", "organization")
    ]
    return subjects + [Subject("narrative", n.id, (n.name,)) for n in scenario.narratives]


def named_in(text: str, subjects: Sequence[Subject]) -> list[Naming]:
    """Whole names, in the order of the text. Of two that overlap, the longer counts."""
    plain = to_simplified(text)
    found = [
        Naming(subject, *match.span())
        for subject in subjects
        for name in subject.names
        for match in re.finditer(_pattern(to_simplified(name)), plain)
    ]
    kept: list[Naming] = []
    for each in sorted(found, key=lambda naming: naming.start - naming.end):
        if all(each.end <= other.start or other.end <= each.start for other in kept):
            kept.append(each)
    return sorted(kept, key=lambda naming: naming.start)


def _pattern(name: str) -> str:
    escaped = re.escape(name)
    body = escaped if name.isupper() and 1 < len(name) <= 4 else f"(?i:{escaped})"
    # An arm called "a" or "1" must not be found in every article or number.
    if name.isdigit():
        body = f"(?i:{_LABEL}){escaped}"
    elif name.lower() == "a":
        body = rf"(?i:{_LABEL}a|a(?! [a-z])|a(?= {_AFTER_A}\b))|(?<=\w )A"
    return f"(?<![A-Za-z0-9])(?<![A-Za-z]['’])(?:{body})(?![A-Za-z0-9])" if name.isascii() else body


def hinted_at(words: Set[str], subjects: Sequence[Subject]) -> list[tuple[Subject, Set[str]]]:
    """Subjects with a word in their name or title that no other has, and those words."""
    roots = {word[:_ROOT] for word in words}
    own = {
        each: {term[:_ROOT] for term in terms(" ".join((*each.names, each.title)))} & roots
        for each in subjects
    }
    holders = Counter(root for held in own.values() for root in held)
    hints = [
        (each, {word for word in words if word[:_ROOT] in held and holders[word[:_ROOT]] == 1})
        for each, held in own.items()
    ]
    return sorted(((each, hint) for each, hint in hints if hint), key=lambda pair: -len(pair[1]))
