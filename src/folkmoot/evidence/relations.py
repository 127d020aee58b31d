"""Typed relations between entities, each resting on the passages that state it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from folkmoot.core.graph import Entity, Relation
from folkmoot.core.language import has_han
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
_TRAILER = re.compile(r"^(?:\s?[(（][^()（）]*[)）]|[)）”」》])")
_LEAD_IN = re.compile(r"(?:\b(?:[Tt]he|Mrs?\.?|Ms\.?|Dr\.?) |[“「《])$")
_NOT_SUBJECT = re.compile(
    r"\b(?:of|in|at|to|for|with|against|about|on|near|from|by) (?:the )?$|(?<!由)[对向与在于从]$"
)
_UNREAL = re.compile(
    r"\b(?:if|unless|whether|neither|nor|denie[sd] that)\b|如果|假如|是否|否认", re.I
)
_FRONTED_OBJECT = re.compile(f"{_ADVERBS}(?:启动|发起)?(?:对|向|与|和|接受)")
_IN_PLACE = re.compile(r" in ")
_WITHIN_PLACE = re.compile(r"[,.]|$| \(")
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
    for (left, first), (right, second) in pairwise(_phrases(row, titles)):
        text = left.sentence.text
        gap = text[left.end : right.start]
        if len(gap) > _LONGEST_GAP or _UNREAL.search(left.before):
            continue
        gap = _LEAD_IN.sub("", _TRAILER.sub("", gap))
        is_subject = not _NOT_SUBJECT.search(left.before)
        # "backs Acme's rival" is not about Acme; "attacks Acme's plan" is.
        possessor = re.match(r"['’]s|的", right.after) is not None
        if _lies_in(first, gap, right, row):
            yield first, "located_in", second
        gap = gap.strip()
        for type in relation_types().values():
            if possessor and type.name not in ("criticises", "reports_on", "sues"):
                continue
            is_description = type.name in ("member_of", "located_in", "part_of") or gap[:1] == ","
            if (is_subject or is_description) and _pattern(type.forward).fullmatch(gap):
                yield first, type.name, second
            elif type.backward and _pattern(type.backward).fullmatch(gap):
                yield second, type.name, first
            elif type.closing and is_subject and _FRONTED_OBJECT.fullmatch(gap):
                if _pattern(f"ADV(?:{type.closing})").match(right.after):
                    yield first, type.name, second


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


def _lies_in(first: Entity, gap: str, right: Name, row: Sequence[_Named]) -> bool:
    """ "A school in Leeds" and "Leeds, England", but not a list of places."""
    if has_han(right.sentence.text):
        return False
    if _IN_PLACE.fullmatch(gap):
        return first.kind == "place" or first.type != "government_body"
    listed = (
        re.match(r",? (?:and|or) |, (?:the )?[A-Z]", right.after)
        or sum(name.kind == "place" and 0 < right.start - name.end < 30 for name, _ in row) > 1
    )
    return (
        gap == ", "
        and first.kind == "place"
        and not listed
        and bool(_WITHIN_PLACE.match(right.after))
    )


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source.replace("ADV", _ADVERBS))
