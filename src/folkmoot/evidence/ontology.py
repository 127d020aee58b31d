"""Fit an ontology to the documents and the question, and give each entity its type."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import get_args

from folkmoot.core.graph import Entity, EntityType, Kind
from folkmoot.core.language import has_han, to_simplified
from folkmoot.core.statement import Passage
from folkmoot.core.tasks import Backend, Judge
from folkmoot.evidence.catalogue import KnownType, heads, known_types
from folkmoot.evidence.entities.finding import Found
from folkmoot.evidence.entities.names import Name, Sentence, head_words, key_of
from folkmoot.evidence.entities.titles import address_of, title_words

_KINDS: tuple[Kind, ...] = get_args(Kind)
_PASSAGES_SHOWN = 30
_MOST_SUGGESTIONS = 12
_MOST_PAIRS = 120
_BORNE_OUT = 0.6
# These titles take their sense from what is headed: a country, a ministry, a firm, a union.
_DEPENDS_ON_BODY = (
    "president",
    "director",
    "manager",
    "chief",
    "secretary",
    "founder",
    "executive",
    "officer",
)
_STAFF = {
    "company": "executive",
    "government_body": "official",
    "regulator": "official",
    "court": "official",
    "political_party": "politician",
    "academic_body": "academic",
    "news_outlet": "journalist",
}
_NOUN_BEFORE = re.compile(r"\b([a-z]+) $")
_NOUN_AFTER = re.compile(r" ([a-z]+)\b")
_APPOSITION = re.compile(
    r"(?:,| is) (?:an?|the) ([\w' -]{3,50}?)(?:[,.]| (?:that|which|for|of|in|based) )"
)


def fit_ontology(
    found: Sequence[Found], question: str, backend: Backend
) -> tuple[tuple[EntityType, ...], tuple[Entity, ...]]:
    """The types that the matter bears out, and the entities with theirs."""
    types = {f.entity.id: _type_of_body(f) for f in found if f.entity.kind != "person"}
    bodies: dict[Sentence, list[tuple[Name, str]]] = defaultdict(list)
    for body in found:
        for name in body.names if body.entity.id in types else ():
            bodies[name.sentence].append((name, types[body.entity.id]))
    types |= {f.entity.id: _type_of_person(f, bodies) for f in found if f.entity.kind == "person"}
    suggested = _suggestions(found, question, backend)
    untyped = [f for f in found if types[f.entity.id] in _KINDS]
    types |= _assign(suggested, untyped, backend.judge)
    wanted = {*_KINDS, *types.values(), *_asked_about(question)}
    ontology = [known.type for name, known in known_types().items() if name in wanted]
    ontology += [type for type in suggested if type.name in wanted - known_types().keys()]
    return tuple(ontology), tuple(replace(f.entity, type=types[f.entity.id]) for f in found)


def _finer(kind: Kind) -> list[KnownType]:
    return [k for k in known_types().values() if k.type.kind == kind and k.type.name != kind]


def _type_of_body(found: Found) -> str:
    kind = found.entity.kind
    keys = sorted(dict.fromkeys(name.key for name in found.names), key=len, reverse=True)
    counts = Counter(word for name in found.names for word in _descriptions(name))
    described = [word for word, _ in counts.most_common()]
    if kind == "organization" and not known_types()["regulator"].hints.isdisjoint(described):
        return "regulator"
    for head in (head for key in keys for head in head_words(key)):
        if (type := heads(kind).get(head, kind)) != kind:
            return type
    own = {*keys, *(word for key in keys for word in _words_of(key))}
    for clues in (own, *({word} for word in described)):
        for known in _finer(kind):
            if clues & known.hints or (clues is not own and clues & known.heads):
                return known.type.name
    return kind


def _words_of(key: str) -> list[str]:
    # A "union of" is as often a league of the like-minded as a trade union.
    return head_words(key) if has_han(key) else re.findall(r"^\w+ of\b|\w+", key)


def _descriptions(name: Name) -> Iterator[str]:
    """The common nouns that the text sets beside a name: "the magazine X", "X, a charity"."""
    if has_han(name.sentence.text):
        yield from (name.before[-4:], name.before[-2:], name.after[:2])
        return
    if before := _NOUN_BEFORE.search(name.before):
        yield before[1]
    if apposition := _APPOSITION.match(name.after):
        yield from reversed(apposition[1].split()[-2:])
    elif name.before.endswith(("the ", "The ")) and (after := _NOUN_AFTER.match(name.after)):
        yield after[1]


def _type_of_person(found: Found, bodies: Mapping[Sentence, Sequence[tuple[Name, str]]]) -> str:
    for title in sorted(found.titles, key=lambda title: title.start - title.end):
        named = [
            type for name, type in bodies[title.sentence] if name.overlaps(title.start, title.end)
        ]
        if type := _type_by_title(title.text, named):
            return type
    for name in found.names:
        if has_han(name.key) and (held := title_words(name.key)):
            return heads("person")[held[0]]
        for known in _finer("person"):
            if key_of(address_of(name)) in known.hints:
                return known.type.name
    return "person"


def _type_by_title(title: str, bodies: Sequence[str]) -> str | None:
    """`bodies` are the types of the entities that the title names."""
    staff = next((_STAFF[type] for type in bodies if type in _STAFF), None)
    for word in title_words(title):
        if word in _DEPENDS_ON_BODY:
            if word == "president" and (bodies == ["place"] or (not bodies and title.istitle())):
                return "politician"
            return staff or ("executive" if "executive" in title.lower() else None)
        if (type := heads("person")[word]) != "person":
            return type
    return staff if staff in ("official", "politician") else None


def _asked_about(question: str) -> Iterator[str]:
    plain = to_simplified(question).lower()
    spoken = set(re.findall(r"[a-z]+", plain))
    for name, known in known_types().items():
        for word in (*known.heads, name):
            if (word in plain and len(word) > 1) if has_han(word) else spoken & {word, f"{word}s"}:
                yield name


def _suggestions(found: Sequence[Found], question: str, backend: Backend) -> list[EntityType]:
    if backend.writer is None or not found:
        return []
    shown = list(dict.fromkeys(_introduction(f).text for f in found))[:_PASSAGES_SHOWN]
    types: dict[str, EntityType] = {}
    for type in backend.writer.suggest_types(question, shown) or ():
        name = re.sub(r"\W+", "_", type.name.lower()).strip("_")
        if name and name not in _KINDS:
            known = known_types().get(name)
            types.setdefault(name, known.type if known else replace(type, name=name))
    return list(types.values())[:_MOST_SUGGESTIONS]


def _introduction(found: Found) -> Passage:
    """The passage most likely to say what an entity is."""
    sentences = [t.sentence for t in found.titles] + [name.sentence for name in found.names]
    return next((s for s in sentences if s.passage.kind == "prose"), sentences[0]).passage


def _assign(types: Sequence[EntityType], found: Sequence[Found], judge: Judge) -> dict[str, str]:
    """For the most named entities, the suggested type that their introduction best bears out."""
    trials = [(f, type) for f in found for type in types if type.kind == f.entity.kind]
    trials = trials[:_MOST_PAIRS]
    pairs = []
    for one, type in trials:
        template = "{}是{}。" if has_han(type.name) else "{} is a {}."
        claim = template.format(one.entity.name, type.name.replace("_", " "))
        pairs.append((_introduction(one).text, claim))
    verdicts = judge.entail(pairs) if pairs else []
    borne_out = [
        (verdict.lean, one.entity.id, type.name)
        for (one, type), verdict in zip(trials, verdicts, strict=True)
        if verdict and verdict.lean >= _BORNE_OUT
    ]
    return {entity: type for _, entity, type in sorted(borne_out)}
