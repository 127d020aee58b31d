"""The steps from passages to entities."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from folkmoot.core.graph import Entity, Occurrence
from folkmoot.core.keys import content_key
from folkmoot.core.language import has_han
from folkmoot.core.progress import Progress
from folkmoot.core.statement import Document
from folkmoot.core.tasks import Judge
from folkmoot.evidence.entities.bodies import merge_bodies
from folkmoot.evidence.entities.definitions import Definition, find_definitions
from folkmoot.evidence.entities.kinds import settle_kinds
from folkmoot.evidence.entities.matching import (
    match_everywhere,
    ordinary_words,
    without_legal_suffix,
)
from folkmoot.evidence.entities.names import Name, Sentence, grouped, key_of, longest_apart
from folkmoot.evidence.entities.people import merge_people
from folkmoot.evidence.entities.spans import mend
from folkmoot.evidence.entities.titles import Title, address_of, find_titles, title_words


@dataclass(frozen=True)
class Found:
    """An entity, with the working that types and relations are read from."""

    entity: Entity
    names: tuple[Name, ...]
    titles: tuple[Title, ...]


def find_entities(documents: Sequence[Document], judge: Judge, progress: Progress) -> list[Found]:
    """The entities, most often named first. Each has its kind as its type."""
    passages = [passage for document in documents for passage in document.passages]
    sentences = [Sentence(number, passage) for number, passage in enumerate(passages)]
    answers = judge.find_mentions([passage.text for passage in passages])
    if unread := answers.count(None):
        progress.note(f"The model gave no names for {unread} of {len(passages)} passages.")
    names: list[Name] = []
    definitions: list[Definition] = []
    for sentence, mentions in zip(sentences, answers, strict=True):
        mended = mend(sentence, mentions or ())
        defined = list(find_definitions(sentence, mended))
        names += longest_apart([*(n for d in defined for n in (d.full, d.short)), *mended])
        definitions += defined
    ordinary = ordinary_words(sentences)
    names = settle_kinds(match_everywhere(sentences, names, ordinary), definitions, ordinary, judge)
    titles: dict[Name, Title] = {}
    for together in grouped(names, lambda name: name.sentence).values():
        titles |= find_titles(together)
    clusters = _merge(names, definitions, titles)
    clusters.sort(key=lambda same: (-len(same), same[0].place))
    ids: Counter[str] = Counter()
    bearers = Counter(
        key for same in clusters for key in {n.key.split()[-1] for n in same if n.kind == "person"}
    )
    shared = {surname for surname, count in bearers.items() if count > 1}
    return [_assemble(same, titles, shared, ids) for same in clusters]


def _merge(
    names: Sequence[Name], definitions: Sequence[Definition], titles: dict[Name, Title]
) -> list[list[Name]]:
    """A defined short form follows its definition: the document's own, or else the only one."""
    settled = {name.place: name for name in names}
    meanings: dict[str, dict[str, Name]] = {}
    for definition in definitions:
        if definition.full.place in settled and definition.full.key != definition.short.key:
            by_document = meanings.setdefault(without_legal_suffix(definition.short.key), {})
            by_document.setdefault(definition.short.document, settled[definition.full.place])
    follows: dict[Name, Name] = {}
    for name in names:
        fulls = meanings.get(without_legal_suffix(name.key), {})
        agreed = len({full.key for full in fulls.values()}) == 1
        full = fulls.get(name.document) or (next(iter(fulls.values())) if agreed else None)
        if full and full.kind == name.kind and without_legal_suffix(full.key) not in meanings:
            follows[name] = full
    free = [name for name in names if name not in follows]
    clusters = [
        *merge_people([name for name in free if name.kind == "person"], titles),
        *merge_bodies([name for name in free if name.kind != "person"]),
    ]
    cluster_at = {name.place: same for same in clusters for name in same}
    for name, full in follows.items():
        cluster_at.get(full.place, []).append(name)
    return clusters


def _assemble(
    same: list[Name], titles: dict[Name, Title], shared: set[str], ids: Counter[str]
) -> Found:
    """`shared` are the surnames of several people, which alone are nobody's alias."""
    kind = same[0].kind
    same = sorted(same, key=lambda name: name.place)
    held = tuple(titles[name] for name in same if name in titles)
    spellings = Counter(name.written for name in same)
    chinese = has_han(same[0].sentence.text)
    name = max(
        spellings,
        key=lambda s: (has_han(s) == chinese, not s.isupper(), _fullness(s), spellings[s]),
    )
    styled = Counter(form for n in same if kind == "person" and (form := _styled(n, titles.get(n))))
    if 2 * styled.total() > len(same) and not has_han(name) and " " not in name:
        name = styled.most_common(1)[0][0]
    # Namesakes who were kept apart still need an id each.
    identity = content_key(kind, key_of(same[0].text if has_han(name) else name))
    ids[identity] += 1
    entity = Entity(
        id=f"ent-{content_key(identity, ids[identity])[:10]}",
        name=name,
        kind=kind,
        type=kind,
        aliases=tuple(
            form for form in (*spellings, *styled) if form != name and key_of(form) not in shared
        ),
        occurrences=tuple(Occurrence(n.sentence.passage.id, n.start, n.end) for n in same),
        title=max((title.written for title in held), key=len, default=""),
    )
    return Found(entity, tuple(same), held)


def _fullness(spelling: str) -> tuple[bool, int]:
    """王明 is a fuller name than 王市长."""
    return not (has_han(spelling) and title_words(key_of(spelling)[-3:])), len(spelling)


def _styled(name: Name, title: Title | None) -> str:
    """The name with the form of address or the bare office that is written against it."""
    written = name.sentence.passage.text
    if address := address_of(name):
        if has_han(name.text):
            return written[name.start : name.end + len(address)]
        return f"{address} {name.written}"
    if title and has_han(name.text) and title_words(title.text) == [title.text]:
        return written[min(title.start, name.start) : max(title.end, name.end)]
    return ""
