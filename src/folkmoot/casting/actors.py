"""Which named actors can speak on the matter, and where each stands."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import log1p, tanh

from folkmoot.casting.brief import Brief
from folkmoot.casting.catalogue import Words
from folkmoot.casting.leans import Saying, read_leans
from folkmoot.casting.segments import Stake
from folkmoot.core.graph import Entity, Graph
from folkmoot.evidence.voices import Utterance, find_utterances

CLEAR_SIDE = 0.2
_UTTERANCES_EACH = 3
_RELAYS = Words(r"report(?:s|ed)\b|报道|[社报网]说")
# Types that can be trusted to be a body with a voice, even where the documents give it none.
_BODIES = frozenset(
    {"court", "government_body", "company", "political_party", "religious_body", "advocacy_group"}
)
# A ministry of fisheries does not speak for fishers.
_PUBLIC_OFFICES = frozenset({"court", "government_body", "official"})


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
    """The group that its name or office says it speaks for."""
    prominence: float

    @property
    def cites(self) -> tuple[str, ...]:
        spoken = tuple(dict.fromkeys(remark.utterance.passage.id for remark in self.remarks))
        return spoken or self.entity.cites[:1]


def find_actors(brief: Brief, graph: Graph, stakes: Sequence[Stake], cast: int) -> list[Actor]:
    """Up to `cast` actors, those who take a side first."""
    spoken: dict[str, list[Utterance]] = defaultdict(list)
    for utterance in find_utterances(graph, brief.documents):
        spoken[utterance.entity].append(utterance)
    candidates = [e for e in graph.entities if spoken[e.id] or _is_silent_party(brief, e)]
    prominence = {e.id: _prominence(brief, e, spoken[e.id]) for e in candidates}
    # Judging is the costly step, so it is spent on a short list.
    candidates = sorted(candidates, key=lambda e: -prominence[e.id])[: cast + cast // 2 + 2]
    heard = [(e, u) for e in candidates for u in _worth_judging(brief, e, spoken[e.id])]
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
    return sorted(actors, key=lambda actor: -(actor.prominence + abs(actor.stance)))[:cast]


def _is_silent_party(brief: Brief, entity: Entity) -> bool:
    in_prose = sum(cite in brief.relevance for cite in entity.cites)
    if entity.kind == "person":
        return bool(entity.title) and in_prose >= 2
    return entity.type in _BODIES and in_prose >= 2


def _prominence(brief: Brief, entity: Entity, utterances: Sequence[Utterance]) -> float:
    closeness = max(brief.relevance.get(cite, 0) for cite in entity.cites)
    mentions = sum(cite in brief.relevance for cite in entity.cites)
    in_question = any(name in brief.question for name in (entity.name, *entity.aliases))
    speech = 0.7 + 0.3 * log1p(len(utterances)) if utterances else 0
    return speech + 0.2 * log1p(mentions) + closeness + 0.5 * in_question


def _worth_judging(
    brief: Brief, entity: Entity, utterances: Sequence[Utterance]
) -> list[Utterance]:
    if entity.type == "news_outlet":
        utterances = [u for u in utterances if not _RELAYS.find(u.text)]
    ranked = sorted(utterances, key=lambda u: -(brief.relevance[u.passage.id] + 0.3 * u.named))
    return ranked[:_UTTERANCES_EACH]


def _actor(
    brief: Brief, entity: Entity, remarks: list[Remark], stakes: Sequence[Stake], prominence: float
) -> Actor:
    label = " ".join((entity.name, *entity.aliases, entity.title))
    matching = [stake for stake in stakes if stake.group.words.find(label)]
    interest = matching[0] if matching and entity.type not in _PUBLIC_OFFICES else None
    # Cubes let one plain declaration outweigh several faint or stray readings.
    weight = sum(remark.lean**2 for remark in remarks)
    said = sum(remark.lean**3 for remark in remarks) / weight if weight else 0.0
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
    return Actor(entity, round(stance, 2) + 0.0, tuple(remarks), interest, prominence)
