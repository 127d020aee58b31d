"""Which organisation a question is about, and who speaks for it."""

import re
from collections.abc import Iterable, Sequence
from math import log1p

from folkmoot.casting.catalogue import Words
from folkmoot.core.graph import Entity, Graph
from folkmoot.core.language import has_han, to_simplified
from folkmoot.core.statement import Passage
from folkmoot.core.text import fold
from folkmoot.evidence.catalogue import heads

_LEGAL_FORM = re.compile(
    r",? (?:inc|ltd|llc|plc|corp|corporation|co|company|group|limited)\.?$|"
    r"(?<=..)(?:股份)?(?:有限)?(?:责任)?(?:公司|集团)$"
)
_CAUSES = frozenset({"advocacy_group", "union"})
_ONLOOKERS = _CAUSES | {"regulator", "court", "news_outlet", "law"}
_WATCHDOGS = Words(
    r"commission|authority|agency|administration|inspector|ombudsman|ministry|safety|protection|"
    r"监管|监督|管理局|委员会|卫健委|部门?$|[消学]生?[协会]$"
)
_OFFICES = Words(
    r"chief\b|ceo\b|founder|president|chair|spokes|director|manager|head of|boss\b|chancellor|"
    r"provost|principal|head ?teacher|superintendent|董事|总[经裁监]|执行[官长]|创[始办]人|发言人|"
    r"负责人|[院校行厂店局]长|经理|秘书|公关"
)
_CIVIC_OFFICES = Words(r"mayor|council leader|commissioner|[市县区镇]长")
_OF_THE_LAST_NAMED = Words(r"its\b|whose\b|group.s|[该其]")
_OF_A_WATCHDOG = Words(
    r"(?:regulator|watchdog|inspectorate|commission|authority|union|charity)['’]s|"
    r"inspector|investigator|ombudsman"
)
_OF_ANOTHER = re.compile(r"\b(?:of|at|for|owns|runs) (?:an?|her|his) |一[家间所]")
_OWNER = re.compile(
    r"(?:[Ww]hich|[Ww]hat|[Hh]ow) .*?should (.{1,50}?) "
    r"(?:say|respond|reply|tell|publish|issue|release|send|use|announce|explain|word|put)\b|"
    r"((?:the )?(?:[A-Z]\S* ){0,3}\S+?)['’]s? (?:\w+ ){0,2}?"
    r"(?:statement|response|reply|message|apology|announcement|plan|decision|proposal|policy)|"
    r"([^，]{2,16}?)(?:(?:应该?|该)(?:如何|怎|发|用|选|说)|的(?:声明|回应|公告|道歉|决定|计划))"
)
_INTRODUCTION = 45
_OPENING_PASSAGES = 2


def plain_name(name: str) -> str:
    """Without case, script, article or legal form, so that two spellings compare equal."""
    return _LEGAL_FORM.sub("", _folded(name).removeprefix("the "))


def named_in(text: str, names: Iterable[str]) -> bool:
    """Whether the text has one of the names, or its first part: Brindle for Brindle Home."""
    for name in names:
        plain, first = plain_name(name), name.removeprefix("The ").partition(" ")[0]
        if len(plain) > 1 and re.search(rf"(?<![a-z]){re.escape(plain)}(?![a-z])", _folded(text)):
            return True
        if has_han(plain):
            if re.search(f"{re.escape(plain[:2])}(?:公司|集团)", _folded(text)):
                return True
        elif first.istitle() and re.search(rf"(?<=. ){re.escape(first)}\b(?! [A-Z])", text):
            return True
    return False


def find_organisation(
    question: str, passages: Sequence[Passage], graph: Graph, sort: Words
) -> Entity | None:
    """The one that the question names, or else the one of that `sort` that the story is about."""
    opening = {passage.id for passage in passages[:_OPENING_PASSAGES]}
    owner = asked_owner(question, graph.entities)
    scores = {}
    for entity in graph.entities:
        asked = named_in(question, (entity.name, *entity.aliases))
        if not (_is_body(entity) or (asked and entity.kind in ("other", "person"))):
            continue
        fits = bool(sort.find(entity.name)) or (
            entity.type == "company" and bool(sort.find("firm"))
        )
        watches = entity.type in _ONLOOKERS or (
            entity.type != "company" and bool(_WATCHDOGS.find(entity.name))
        )
        if asked and entity.type in _CAUSES and named_in(f"- {passages[0].text}", (entity.name,)):
            watches = False  # A charity or a union can be in trouble itself.
        scores[entity] = (
            (6 if _is_body(entity) or entity == owner else 2) * asked
            + 2 * fits
            + 1.5 * (not opening.isdisjoint(entity.cites))
            + log1p(len(entity.cites))
            + 0.5 * (entity.kind == "organization")
            - 5 * watches
        )
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] > 1.5 else None


def owner_words(question: str) -> str:
    """Those that say whose words or plan the question is about: "What should Acme say?"."""
    owner = _OWNER.search(to_simplified(question))
    return f"to {''.join(owner.groups(''))}" if owner else ""


def asked_owner(question: str, entities: Sequence[Entity]) -> Entity | None:
    words = owner_words(question)
    speakers = [e for e in entities if _is_body(e) or e.kind == "person"]
    named = [e for e in speakers if named_in(words, (e.name, *e.aliases))]
    if common := re.search(r"\bthe ([a-z]+)$", words):
        named += [e for e in speakers if common[1] in _folded(e.name).split()]
    # "The education bureau" is short for the one that is named in full.
    fuller = [e for e in speakers if named and e.name.endswith(named[0].name)]
    return max(fuller, key=lambda entity: len(entity.name), default=None)


def insiders_of(
    organisation: Entity | None, passages: Sequence[Passage], graph: Graph, sort: Words
) -> frozenset[str]:
    """The organisation's id, and those of the people who hold an office in it."""
    own = {organisation.id} if organisation else set()
    is_civic = organisation is None or organisation.type == "government_body"
    by_id = {passage.id: passage for passage in passages}
    insiders = set(own)
    for person in (entity for entity in graph.entities if entity.kind == "person"):
        at = person.occurrences[0]
        if at.passage not in by_id:
            continue
        text = by_id[at.passage].text
        before = re.split(r'[。；，"“”「」]', text[: at.start])[-1][-_INTRODUCTION:]
        after = re.match(r", (?!said|who said)[^,.]+", text[at.end :])
        introduction = f"{before} {person.title} {after[0] if after else ''}"
        others = [e for e in graph.entities if e.kind == "organization" and e.id not in own]
        if not (_OFFICES.find(introduction) or (is_civic and _CIVIC_OFFICES.find(introduction))):
            continue
        subject = body_before(person, passages, graph)
        if bodies := graph.bodies_of(person):
            is_inside = bool(bodies & own)
        elif (_OF_A_WATCHDOG.find(introduction) and not is_civic) or any(
            named_in(f"- {introduction}", (e.name, *e.aliases)) for e in others
        ):
            is_inside = False
        elif not sort.find(introduction) and (subject or _OF_THE_LAST_NAMED.find(introduction)):
            is_inside = subject in own  # An office alone is one in the body last spoken of.
        else:
            is_inside = not _OF_ANOTHER.search(introduction)
        if is_inside:
            insiders.add(person.id)
    return frozenset(insiders)


def body_before(person: Entity, passages: Sequence[Passage], graph: Graph) -> str:
    """The id of the first organisation named before the person in their paragraph, or nothing."""
    first = person.occurrences[0]
    passage = next((each for each in passages if each.id == first.passage), None)
    if passage is None:
        return ""
    starts = {
        p.id: p.start
        for p in passages
        if (p.document, p.paragraph) == (passage.document, passage.paragraph)
    }
    named = [
        (starts[at.passage] + at.start, entity.id)
        for entity in graph.entities
        if entity.kind == "organization"
        for at in entity.occurrences
        if at.passage in starts and starts[at.passage] + at.start < passage.start + first.start
    ]
    return min(named, default=(0, ""))[1]


def _is_body(entity: Entity) -> bool:
    """A hospital that is named only as somewhere to be is still one, and a firm may pass for its
    product."""
    name = _folded(entity.name)
    headed = name.split()[-1] in heads("organization") or name[-2:] in heads("organization")
    return (
        entity.kind == "organization"
        or entity.type == "product"
        or (entity.kind == "place" and headed)
    )


def _folded(text: str) -> str:
    return " ".join(fold(text).split())
