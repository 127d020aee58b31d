"""Which named actors can speak on the matter, and where each stands."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log1p, tanh

from folkmoot.casting.brief import Brief
from folkmoot.casting.catalogue import Words
from folkmoot.casting.leans import Saying, read_leans
from folkmoot.casting.segments import Stake, concerns_of
from folkmoot.core.graph import Entity, Graph
from folkmoot.evidence.voices import Utterance, find_utterances

CLEAR_SIDE = 0.2
_UTTERANCES_EACH = 3
_MOST_SILENT = 5
_FAINT = 0.25
_CONTACT = Words(r"contact\b|e-?mail|tele?phone|fax\b|https?:|www\.|联系|联络|电话|传真|邮箱|地址")
_RELAYS = Words(r"report(?:s|ed)\b|报道|[社报网]说|援引")
# Types that can be trusted to be a body with a voice, even where the documents give it none.
_BODIES = frozenset(
    {"company", "political_party", "religious_body", "advocacy_group", "union"}
    | {"court", "government_body", "regulator"}
)
# A ministry of fisheries does not speak for fishers.
_PUBLIC_OFFICES = frozenset({"court", "government_body", "regulator", "official"})


@dataclass(frozen=True)
class Remark:
    utterance: Utterance
    lean: float


@dataclass(frozen=True)
class Actor:
    entity: Entity
    stance: float
    remarks: tuple[Remark, ...]
    """The most telling first."""
    interest: Stake | None
    prominence: float
    introduction: str
    """The passage that names it closest to the matter."""

    @property
    def cites(self) -> tuple[str, ...]:
        spoken = tuple(dict.fromkeys(remark.utterance.passage.id for remark in self.remarks))
        return spoken or (self.introduction,)


def find_actors(brief: Brief, graph: Graph, stakes: Sequence[Stake], cast: int) -> list[Actor]:
    """Up to `cast` actors, those who take a side first."""
    spoken: dict[str, list[Utterance]] = defaultdict(list)
    outlets = {entity.id for entity in graph.entities if entity.type == "news_outlet"}
    for utterance in find_utterances(graph, brief.documents):
        if not (utterance.entity in outlets and _RELAYS.find(utterance.text)):
            spoken[utterance.entity].append(utterance)
    candidates = [e for e in graph.entities if spoken[e.id]] + _silent_parties(brief, graph, spoken)
    prominence = {e.id: _prominence(brief, e, spoken[e.id]) for e in candidates}
    # Judging is the costly step, so it is spent on a short list.
    candidates = sorted(candidates, key=lambda e: -prominence[e.id])[: cast + cast // 2 + 2]
    heard = [(e, u) for e in candidates for u in _worth_judging(brief, stakes, e, spoken[e.id])]
    leans = read_leans(brief, stakes, [Saying(u.text, e.name) for e, u in heard])
    actors = [
        _actor(
            brief,
            entity,
            [Remark(u, lean) for (e, u), lean in zip(heard, leans, strict=True) if e is entity],
            stakes,
            prominence[entity.id],
        )
        for entity in candidates
    ]
    actors = [actor for actor in actors if not _is_doubtful(actor)]
    return sorted(actors, key=lambda actor: -(actor.prominence + abs(actor.stance)))[:cast]


def interest_of(entity: Entity, stakes: Sequence[Stake]) -> Stake | None:
    """The group that an actor's name or office says it speaks for."""
    if entity.type in _PUBLIC_OFFICES:
        return None
    label = " ".join((entity.name, *entity.aliases, entity.title))
    return next((stake for stake in stakes if stake.group.words.find(label)), None)


def _is_doubtful(actor: Actor) -> bool:
    """A name of no known type, met once and taking no side, may well be a title or a thing."""
    entity = actor.entity
    untyped = entity.type in ("organization", "place")
    return untyped and len(entity.cites) == 1 and abs(actor.stance) < CLEAR_SIDE


def _silent_parties(
    brief: Brief, graph: Graph, spoken: Mapping[str, list[Utterance]]
) -> list[Entity]:
    """Bodies and office holders whom the account of the matter involves, but does not quote."""
    paragraphs: dict[tuple[str, int], str] = defaultdict(str)
    for passage in brief.passages:
        paragraphs[passage.document, passage.paragraph] += f" {passage.text}"
    on_the_matter = {key for key, text in paragraphs.items() if brief.overlap(text) >= 0.35}
    telling = {
        p.id
        for p in brief.passages
        if (p.document, p.paragraph) in on_the_matter and not _CONTACT.find(p.text)
    }
    quoted = {u.passage.id for utterances in spoken.values() for u in utterances}
    parties = [
        entity
        for entity in graph.entities
        if not spoken[entity.id]
        and (entity.title if entity.kind == "person" else entity.type in _BODIES)
        # One mention in another's remark makes nobody a party.
        and (cites := telling.intersection(entity.cites))
        and (len(cites) > 1 or not cites <= quoted)
    ]
    return sorted(parties, key=lambda entity: -_prominence(brief, entity, ()))[:_MOST_SILENT]


def _prominence(brief: Brief, entity: Entity, utterances: Sequence[Utterance]) -> float:
    closeness = max(brief.relevance.get(cite, 0) for cite in entity.cites)
    mentions = sum(cite in brief.relevance for cite in entity.cites)
    in_question = any(name in brief.question for name in (entity.name, *entity.aliases))
    speech = 0.7 + 0.3 * log1p(len(utterances)) if utterances else 0
    return speech + 0.2 * log1p(mentions) + closeness + 0.5 * in_question


def _worth_judging(
    brief: Brief, stakes: Sequence[Stake], entity: Entity, utterances: Sequence[Utterance]
) -> list[Utterance]:
    def worth(utterance: Utterance) -> float:
        argues = any(concern.words.find(utterance.text) for concern in concerns_of(stakes))
        return brief.relevance[utterance.passage.id] + 0.2 * utterance.named + 0.15 * argues

    return sorted(utterances, key=worth, reverse=True)[:_UTTERANCES_EACH]


def _actor(
    brief: Brief, entity: Entity, remarks: list[Remark], stakes: Sequence[Stake], prominence: float
) -> Actor:
    interest = interest_of(entity, stakes)
    # Cubes let one plain declaration outweigh a stray reading.
    leans = [remark.lean for remark in remarks if abs(remark.lean) >= _FAINT]
    said = sum(lean**3 for lean in leans) / sum(lean**2 for lean in leans) if leans else 0.0
    # Where one sits says something of where one stands, but only beside words of one's own.
    seat = interest.leaning if interest and remarks and not brief.backend.writer else 0.0
    stance = tanh(1.3 * said + 1.5 * seat)
    remarks.sort(
        key=lambda r: (
            -(
                r.lean * stance
                + 0.3 * r.utterance.named
                + 0.2 * brief.relevance[r.utterance.passage.id]
            )
        )
    )
    cites = set(entity.cites)
    naming = [p for p in brief.passages if p.id in cites and not _CONTACT.find(p.text)]
    introduction = brief.most_relevant(naming, 1)[0].id if naming else entity.cites[0]
    return Actor(entity, round(stance, 2) + 0.0, tuple(remarks), interest, prominence, introduction)
