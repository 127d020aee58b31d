"""Typed relations between entities, each resting on the passages that state it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from folkmoot.core.graph import Entity, Relation
from folkmoot.core.tasks import NamedText, Writer
from folkmoot.evidence.catalogue import RelationType, any_of, relation_types, words
from folkmoot.evidence.entities.finding import Found
from folkmoot.evidence.entities.names import Name, Sentence
from folkmoot.evidence.entities.titles import Title

_Named = tuple[Name, Entity]
_Stated = tuple[Entity, str, Entity]

_ADVERBS = (
    r"(?:(?:has|have|had|is|are|was|were|been|being|also|now|then|later|again|already|strongly"
    r"|publicly|formally|openly|sharply|recently|repeatedly|yesterday|today|on \w+day) "
    r"|则|也|已经?|还|曾|又|均|都|正式|公开|强烈|坚决|明确|一直|多次|再次|表示|日前|[今昨][天日]|方面"
    r"|于?(?:\d+年)?(?:\d+月)?\d+日|(?:星期|周).)*"
)
# What may follow a name, or lead up to one, without changing who does what to whom.
_TRAILER = re.compile(
    r"^(?:\s?[(（][^()（）]*[)）]|[)）”」》])?"
    r"(?:, (?:(?:an?|the) [\w' -]{3,40}|\d\d|[DRI]-\w+\.?),(?= \w))?"
)
_LEAD_IN = re.compile(r"(?:\b(?:[Tt]he|(?:Mrs?|Ms|Dr|Prof|Sen|Rep|Gov)\.?) |[“「《])$")
_NOT_SUBJECT = re.compile(
    r"\b(?:of|in|at|to|for|with|against|about|on|near|from|by) (?:the )?$|(?<!由)[对向与在于从]$"
)
_UNREAL = re.compile(
    r"\b(?:if|unless|whether|neither|nor|denie[sd] that)\b|如果|假如|是否|否认", re.I
)
_FRONTED_OBJECT = re.compile(f"{_ADVERBS}(?:启动|发起)?(?:对|向|与|和|接受)")
_IN_PLACE = re.compile(r"(?:, an? (?:[a-z-]+ ){0,2}[a-z]+)? in ")
_LIST_GOES_ON = re.compile(r",? (?:and|or) |, (?:the )?[A-Z]| [a-z]")
_POSSESSIVE = re.compile(r"['’]s|的")
_REACH_THROUGH_POSSESSIVE = ("criticises", "reports_on", "sues")
_DESCRIPTIONS = ("member_of", "located_in", "part_of")
_SPEAKERS = ("person", "organization", "group")
_LONGEST_GAP = 80


def find_relations(found: Sequence[Found], writer: Writer | None) -> tuple[Relation, ...]:
    by_sentence: dict[Sentence, list[_Named]] = defaultdict(list)
    titles: dict[Sentence, list[tuple[Title, Entity]]] = defaultdict(list)
    for one in found:
        for name in one.names:
            by_sentence[name.sentence].append((name, one.entity))
        for title in one.titles:
            titles[title.sentence].append((title, one.entity))
    sentences = sorted(
        (s for s, named in by_sentence.items() if len({entity.id for _, entity in named}) > 1),
        key=lambda sentence: sentence.number,
    )
    rows = [sorted(by_sentence[s], key=lambda named: named[0].start) for s in sentences]
    written = _by_writer(rows, writer) if writer and rows else [[] for _ in rows]
    cites: dict[tuple[str, str, str], dict[str, None]] = defaultdict(dict)
    for sentence, row, links in zip(sentences, rows, written, strict=True):
        held = titles[sentence]
        for source, type, target in (*_offices(row, held), *_by_pattern(row, held), *links):
            if source.id != target.id and _kinds_fit(relation_types()[type], source, target):
                cites[source.id, target.id, type][sentence.passage.id] = None
    return tuple(Relation(*key, tuple(passages)) for key, passages in cites.items())


def _kinds_fit(type: RelationType, source: Entity, target: Entity) -> bool:
    return all(
        entity.kind in allowed or ("actor" in allowed and entity.kind in _SPEAKERS)
        for entity, allowed in ((source, type.source), (target, type.target))
    )


def _by_writer(rows: Sequence[Sequence[_Named]], writer: Writer) -> list[list[_Stated]]:
    offered = [{name.written: entity for name, entity in row} for row in rows]
    texts = [
        NamedText(row[0][0].sentence.passage.text, tuple(names))
        for row, names in zip(rows, offered, strict=True)
    ]
    answers = writer.find_links(texts, list(relation_types()))
    return [
        [
            (names[link.source], link.type, names[link.target])
            for link in links or ()
            if link.source in names and link.target in names and link.type in relation_types()
        ]
        for names, links in zip(offered, answers, strict=True)
    ]


def _offices(row: Sequence[_Named], titles: Sequence[tuple[Title, Entity]]) -> Iterator[_Stated]:
    """A title that names a body ties its holder to that body."""
    for title, person in titles:
        inside = [entity for name, entity in row if name.overlaps(title.start, title.end)]
        bodies = [entity for entity in inside if entity.kind == "organization"]
        if re.search(r"\b(?:former|ex|retired)\b|^前|前任", title.text, re.IGNORECASE):
            continue
        leads = _leading_title().search(title.text.replace("-", " ")) is not None
        for body in (bodies or inside)[:1]:
            yield person, "leads" if leads else "member_of", body


@cache
def _leading_title() -> re.Pattern[str]:
    english, chinese = (any_of(words("leading_titles"), chinese=c) for c in (False, True))
    return re.compile(
        rf"^(?!.*(?:vice|deputy|assistant|副))(?:(?:(?! (?:to|for|of) ).)*\b{english}"
        rf"(?:$| of (?:the )?(?-i:[A-Z])| and )|.*{chinese}$)",
        re.IGNORECASE,
    )


def _by_pattern(row: Sequence[_Named], titles: Sequence[tuple[Title, Entity]]) -> Iterator[_Stated]:
    employee = None
    for (left, first), (right, second) in pairwise(_phrases(row, titles)):
        gap = left.sentence.text[left.end : right.start]
        # In "Ann Lee of Acme told ...", the verb is Ann Lee's.
        subject = employee or (None if _NOT_SUBJECT.search(left.before) else first)
        employee = None
        if len(gap) > _LONGEST_GAP or _UNREAL.search(left.before):
            continue
        if _lies_in(left, gap, right):
            yield first, "located_in", second
        gap = _LEAD_IN.sub("", _TRAILER.sub("", gap)).strip()
        for type in relation_types().values():
            # "backs Acme's rival" is not about Acme; "criticises Acme's plan" is.
            if _POSSESSIVE.match(right.after) and type.name not in _REACH_THROUGH_POSSESSIVE:
                continue
            source = first if type.name in _DESCRIPTIONS or gap.startswith(",") else subject
            if type.backward and _pattern(type.backward).fullmatch(gap):
                yield second, type.name, first
            elif source and _states(type, gap, right.after):
                yield source, type.name, second
                if type.name == "member_of" and source.kind == "person":
                    employee = subject


def _states(type: RelationType, gap: str, rest: str) -> bool:
    if _pattern(type.forward).fullmatch(gap):
        return True
    verb_is_last = type.closing and _FRONTED_OBJECT.fullmatch(gap)
    return bool(verb_is_last and _pattern(f"ADV(?:{type.closing})").match(rest))


def _phrases(row: Sequence[_Named], titles: Sequence[tuple[Title, Entity]]) -> list[_Named]:
    """The names, each widened over the title, description or bracketed alias that goes with it."""
    phrases: list[_Named] = []
    for name, entity in row:
        if any(name.overlaps(title.start, title.end) for title, _ in titles):
            continue
        start, end = name.start, name.end
        for title, holder in titles:
            if holder.id == entity.id and 0 <= start - title.end < 8:
                start = title.start
                end += name.after.startswith(",") and title.sentence.text[title.end] == ","
            elif holder.id == entity.id and 0 <= title.start - end < 8:
                end = title.end + title.sentence.text.startswith(",", title.end)
        if phrases and phrases[-1][1].id == entity.id and start - phrases[-1][0].end <= 2:
            start = phrases.pop()[0].start
        phrases.append((Name(name.sentence, start, end, name.kind), entity))
    return phrases


def _lies_in(left: Name, gap: str, right: Name) -> bool:
    """As in "Oak School, a primary in Leeds" and "Leeds, England", but not a list of places."""
    if gap == ", ":
        listed = re.search(r"[A-Z]\w*, (?:the )?$", left.before) or _LIST_GOES_ON.match(right.after)
        return left.kind == "place" and not listed and left.before.endswith(("in ", "of ", "at "))
    # "met the union in Leeds" says where they met.
    is_object = gap == " in " and re.search(r"(?:ed|met|with|against) (?:the )?$", left.before)
    return (
        _IN_PLACE.fullmatch(gap) is not None
        and not is_object
        and not _POSSESSIVE.match(right.after)
    )


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source.replace("ADV", _ADVERBS))
