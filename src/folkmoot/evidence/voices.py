"""Who speaks or acts in each passage."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from folkmoot.core.graph import Entity, Graph, Occurrence
from folkmoot.core.keys import content_key
from folkmoot.core.language import has_han, to_simplified
from folkmoot.core.statement import Document, Passage
from folkmoot.evidence import speech

_DESCRIBING_CHARACTERS = 4
_QUOTES = ('"', "“", "「")


@dataclass(frozen=True)
class Utterance:
    """A passage in which an entity says or does something of its own will."""

    entity: str
    passage: Passage
    start: int
    """Where, in the passage's text, the entity's part begins."""
    end: int
    named: bool
    """False where a pronoun or a quotation carries the speaker over."""
    voiced: bool = True
    """False where the entity is only the subject of the sentence, with no verb of speech."""

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]


def prose(documents: Sequence[Document]) -> list[Passage]:
    return [p for document in documents for p in document.passages if p.kind == "prose"]


def with_unnamed_speakers(graph: Graph, documents: Sequence[Document]) -> Graph:
    """Add the bodies that speak without a proper name, such as "the local union"."""
    named = _occurrences_by_passage(graph)
    found: dict[str, list[tuple[str, Occurrence]]] = defaultdict(list)
    for passage in prose(documents):
        text = to_simplified(passage.text)
        taken = [o for entity, o in named[passage.id] if entity.kind != "place"]
        for start, end in speech.unnamed_bodies(text):
            overlaps = any(o.start < end and start < o.end for o in taken)
            if not overlaps and speech.is_subject(text, start, end):
                occurrence = Occurrence(passage.id, start, end)
                found[text[start:end].casefold()].append((passage.text[start:end], occurrence))
    # "漁會" and "當地漁會" are one body: the longer name takes in the one that it ends with.
    for short in sorted(found, key=len):
        longer = [key for key in found if key != short and key.endswith(short)]
        if len(longer) == 1:
            found[longer[0]] += found.pop(short)
    groups = []
    for key, mentions in found.items():
        name, *aliases = dict.fromkeys(name for name, _ in mentions)
        occurrences = tuple(occurrence for _, occurrence in mentions)
        identity = f"ent-{content_key('group', key)[:10]}"
        groups.append(Entity(identity, name, "group", "group", tuple(aliases), occurrences))
    return replace(graph, entities=(*graph.entities, *groups))


def find_utterances(graph: Graph, documents: Sequence[Document]) -> list[Utterance]:
    named = _occurrences_by_passage(graph)
    utterances: list[Utterance] = []
    for document in documents:
        last: Utterance | None = None
        unclaimed: Passage | None = None
        quoting = False
        for passage in prose([document]):
            own = list(_named_utterances(passage, named[passage.id]))
            voiced = any(utterance.voiced for utterance in own)
            if last and (quoting or (not voiced and _carries_over(last.passage, passage))):
                own = [_carried(last.entity, passage)]
            if own and unclaimed and unclaimed.paragraph == passage.paragraph:
                utterances.append(_carried(own[0].entity, unclaimed))
            # A paragraph may open with a quotation, and name its speaker afterwards.
            unclaimed = passage if not own and passage.text.startswith(_QUOTES) else None
            utterances += own
            last = own[-1] if own else None
            quoting = bool(own) and speech.leaves_quote_open(passage.text, quoting)
    return utterances


def _carried(entity: str, passage: Passage) -> Utterance:
    return Utterance(entity, passage, 0, len(passage.text), named=False)


def _occurrences_by_passage(graph: Graph) -> dict[str, list[tuple[Entity, Occurrence]]]:
    by_passage: dict[str, list[tuple[Entity, Occurrence]]] = defaultdict(list)
    for entity in graph.entities:
        for occurrence in entity.occurrences:
            by_passage[occurrence.passage].append((entity, occurrence))
    return by_passage


def _named_utterances(
    passage: Passage, named: Sequence[tuple[Entity, Occurrence]]
) -> Iterator[Utterance]:
    text = to_simplified(passage.text)
    people = [o for entity, o in named if entity.kind == "person"]
    speakers: dict[str, Occurrence] = {}
    eligible = []
    for entity, at in sorted(named, key=lambda pair: pair[1].start):
        if entity.kind == "other" or speech.is_quoted(text, at.start):
            continue
        if entity.kind != "person" and any(speech.is_affiliation(text, at, p) for p in people):
            continue
        eligible.append((entity, at))
        # A capital can stand for its government, and a name can end a noun phrase, but then
        # the verb must follow at once.
        in_phrase = entity.kind == "organization" and text[: at.start].endswith("的")
        if speech.is_subject(text, at.start, at.end, strict=in_phrase or entity.kind == "place"):
            speakers.setdefault(entity.id, at)
    voiced = bool(speakers)
    if not voiced:
        subjects = [(e.id, at) for e, at in eligible if _can_be_subject(text, e, at)]
        speakers = dict(subjects[:1])
    # Where several speak, each has the clauses from its own up to the next speaker's.
    starts = [speech.clause_start(text, at.start) for at in speakers.values()]
    for entity_id, start in zip(speakers, starts, strict=True):
        end = min((later for later in starts if later > start), default=len(text))
        begin = 0 if start == starts[0] else start
        yield Utterance(entity_id, passage, begin, end, named=True, voiced=voiced)


def _can_be_subject(text: str, entity: Entity, at: Occurrence) -> bool:
    if entity.kind == "organization":
        # Without a verb of speech, only a known type shows that a name is a body, not a thing.
        opens = at.start - speech.clause_start(text, at.start) <= _DESCRIBING_CHARACTERS
        is_body = entity.type != entity.kind or (at.start == 0 and not has_han(text))
        return (
            is_body and (opens or not has_han(text)) and speech.heads_clause(text, at.start, at.end)
        )
    return entity.kind == "person" and speech.heads_clause(text, at.start, at.end)


def _carries_over(before: Passage, passage: Passage) -> bool:
    if passage.paragraph - before.paragraph > 1:
        return False
    if before.text.endswith((":", "：")):
        return True
    wholly_quoted = passage.text.startswith(_QUOTES) and passage.text.endswith(('"', "”", "」"))
    if wholly_quoted and passage.paragraph != before.paragraph:
        return False
    return speech.goes_on(to_simplified(passage.text))
