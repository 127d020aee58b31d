"""Which named actors can speak on the matter, and where each stands."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import log1p, tanh

from folkmoot.casting.brief import Brief
from folkmoot.casting.catalogue import Words
from folkmoot.casting.leans import DECIDER, Lean, Saying, announces, read_leans, sum_up
from folkmoot.casting.loyalties import attacks
from folkmoot.casting.organisation import body_before
from folkmoot.casting.segments import Stake, concerns_of
from folkmoot.core.graph import CLEAR_SIDE, Entity, Graph
from folkmoot.core.language import detect_language, to_simplified
from folkmoot.evidence.voices import Utterance

_UTTERANCES_EACH = 3
_MOST_SILENT = 5
# News gives a head's office without the body only where that is the body it is about.
_BARE_HEAD = re.compile(
    r"chair\w*|chief executive|ceo|commissioner|council leader|.{0,6}(?:[局厅]长|董事长|执行官)",
    re.I,
)
_BYLINE = Words("记者|reporter|correspondent")
_ADMITS = Words(r"confirm|disclos|reveal|recall|证实|披露|召回")
_SEAT = 0.8
_INTRODUCING_CHARACTERS = {"en": 45, "zh": 10}
_CONTACT = Words(r"contact\b|e-?mail|tele?phone|fax\b|https?:|www\.|联系|联络|电话|传真|邮箱|地址")
_RELAYS = Words(r"report(?:s|ed)\b|报[道导]|[社报网]说|援引")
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
    lean: Lean


@dataclass(frozen=True)
class Actor:
    entity: Entity
    said: float
    """How its own words lean."""
    remarks: tuple[Remark, ...]
    """The most telling first."""
    label: str
    """Its names and office, and the words that introduce it. Empty for a public office."""
    prominence: float
    introduction: str
    """The passage that names it closest to the matter."""
    interest: Stake | None = None

    @property
    def stance(self) -> float:
        # Where one sits says something of where one stands, but only beside words of one's own.
        seat = self.interest.leaning if self.interest and self.remarks else 0.0
        return round(tanh(1.3 * self.said + _SEAT * seat), 2) + 0.0

    @property
    def cites(self) -> tuple[str, ...]:
        telling = [r for r in self.remarks if r.utterance.voiced or abs(self.said) >= CLEAR_SIDE]
        spoken = tuple(dict.fromkeys(remark.utterance.passage.id for remark in telling))
        return spoken or (self.introduction,)


def find_actors(
    brief: Brief, graph: Graph, utterances: Sequence[Utterance], stakes: Sequence[Stake], cast: int
) -> list[Actor]:
    """Up to `cast` actors, those who take a side first."""
    spoken: dict[str, list[Utterance]] = defaultdict(list)
    outlets = {e.id for e in graph.entities if e.type in ("news_outlet", "journalist")}
    for utterance in utterances:
        if not (utterance.entity in outlets and _RELAYS.find(utterance.text)):
            spoken[utterance.entity].append(utterance)
    if brief.trouble:
        # What the organisation did is the charge against it, and no part of its defence.
        for insider in brief.owners:
            spoken[insider] = [u for u in spoken[insider] if _is_defence(u)]
    candidates = [e for e in graph.entities if spoken[e.id] or e.id in brief.owners]
    candidates += [e for e in _silent_parties(brief, graph, spoken) if e not in candidates]
    prominence = {e.id: _prominence(brief, e, spoken[e.id]) for e in candidates}
    # Judging is the costly step, so it is spent on a short list.
    candidates = sorted(candidates, key=lambda e: -prominence[e.id])[: cast + cast // 2 + 2]
    heard = [(e, u) for e in candidates for u in _worth_judging(brief, stakes, e, spoken[e.id])]
    leans = read_leans(brief, stakes, [Saying(u.text, e.name) for e, u in heard])
    remarks: dict[str, list[Remark]] = {entity.id: [] for entity in candidates}
    for (entity, utterance), lean in zip(heard, leans, strict=True):
        remarks[entity.id].append(Remark(utterance, _allowing_for(brief, entity, utterance, lean)))
    speeches = [(_speech(own), [remark.lean for remark in own]) for own in remarks.values()]
    actors = [
        _actor(brief, entity, said, remarks[entity.id], prominence[entity.id])
        for entity, said in zip(candidates, sum_up(brief, speeches), strict=True)
    ]
    actors = [
        replace(a, said=DECIDER, label="") if a.entity.id in brief.owners else a for a in actors
    ]
    actors = [
        a if brief.trouble else _loyal(brief, a, actors, graph)
        for a in actors
        if not _is_doubtful(a)
    ]
    return sorted(actors, key=lambda actor: -(actor.prominence + abs(actor.stance)))[:cast]


def _is_defence(utterance: Utterance) -> bool:
    return utterance.voiced and not _ADMITS.find(utterance.text)


def _allowing_for(brief: Brief, entity: Entity, utterance: Utterance, lean: Lean) -> Lean:
    if brief.trouble and entity.id in brief.owners:
        return Lean(DECIDER)
    if brief.trouble and not brief.backend.writer:
        # A regulator that looks into the matter has not yet taken a side.
        is_neutral = entity.type in _PUBLIC_OFFICES or not utterance.voiced
        return Lean(0.0) if is_neutral and not attacks(utterance.text) else lean
    if entity.kind != "organization" or brief.backend.writer:
        return lean
    if utterance.passage == brief.passages[0] and announces(brief, utterance.text):
        return Lean(brief.turn * DECIDER)
    # A public body mostly states facts and procedure, in which a hunch finds sides too readily.
    return Lean(lean.witnessed) if entity.type in _PUBLIC_OFFICES else lean


def _loyal(brief: Brief, actor: Actor, actors: Sequence[Actor], graph: Graph) -> Actor:
    """Whoever heads the deciding body defends its decision, however gloomy the reasons given."""
    decider = next((a for a in actors if any(r.lean.is_decision for r in a.remarks)), None)
    if decider is None or actor.entity.kind != "person" or not actor.remarks:
        return actor
    bodies = graph.bodies_of(actor.entity)
    title = to_simplified(actor.entity.title)
    is_near = body_before(actor.entity, brief.passages, graph) in ("", decider.entity.id)
    heads = decider.entity.id in bodies or (not bodies and is_near and _BARE_HEAD.fullmatch(title))
    protests = any(r.lean.witnessed * decider.said < -0.5 for r in actor.remarks)
    return (
        replace(actor, said=0.7 * decider.said)
        if heads and not protests and actor.said * decider.said < 0.4
        else actor
    )


def seated(actor: Actor, stakes: Sequence[Stake]) -> Actor:
    """The actor, with the group that it speaks for."""
    return replace(actor, interest=interest_of(actor.label, stakes))


def interest_of(label: str, stakes: Sequence[Stake]) -> Stake | None:
    return next((stake for stake in stakes if stake.group.words.find(label)), None)


def label_of(brief: Brief, entity: Entity) -> str:
    if entity.type in _PUBLIC_OFFICES:
        return ""
    words = [entity.name, *entity.aliases, entity.title]
    at = entity.occurrences[0]
    if passage := brief.passages_by_id.get(at.passage):
        reach = _INTRODUCING_CHARACTERS[detect_language(passage.text)]
        words.append(
            re.split(r"[,，。；\"“”]|\b(?:of|by|to|from)\b", passage.text[: at.start])[-1][-reach:]
        )
        if apposition := re.match(r", (?:an?|the|who|whose) [^,]+,", passage.text[at.end :]):
            words.append(apposition[0])
    return " ".join(words)


def _is_doubtful(actor: Actor) -> bool:
    """With no side and no verb of speech, a name may be a bystander, a title or a thing."""
    entity, utterances = actor.entity, [remark.utterance for remark in actor.remarks]
    if _BYLINE.find(entity.title) and len(entity.cites) == 1:
        return True
    if abs(actor.said) >= CLEAR_SIDE:
        return False
    if utterances and not any(u.voiced for u in utterances):
        return len(entity.cites) == 1
    return entity.type in ("organization", "place") and len(entity.cites) == 1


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
    return (
        speech + 0.2 * log1p(mentions) + closeness + 0.5 * in_question + _is_central(brief, entity)
    )


def _is_central(brief: Brief, entity: Entity) -> bool:
    return entity.id in brief.owners and entity.kind != "person"


def _worth_judging(
    brief: Brief, stakes: Sequence[Stake], entity: Entity, utterances: Sequence[Utterance]
) -> list[Utterance]:
    def worth(utterance: Utterance) -> float:
        argues = any(concern.words.find(utterance.text) for concern in concerns_of(stakes))
        return brief.relevance[utterance.passage.id] + 0.2 * utterance.named + 0.15 * argues

    return sorted(utterances, key=worth, reverse=True)[:_UTTERANCES_EACH]


def _speech(remarks: Sequence[Remark]) -> str:
    utterances = sorted((r.utterance for r in remarks), key=lambda u: u.passage.start)
    return " ".join(utterance.text for utterance in utterances)


def _actor(
    brief: Brief, entity: Entity, said: float, remarks: list[Remark], prominence: float
) -> Actor:
    def tells(remark: Remark) -> float:
        utterance = remark.utterance
        return remark.lean.value * said + 0.2 * (
            utterance.named + brief.relevance[utterance.passage.id]
        )

    naming = [brief.passages_by_id[cite] for cite in entity.cites if cite in brief.relevance]
    naming = [passage for passage in naming if not _CONTACT.find(passage.text)]
    introduction = brief.most_relevant(naming, 1)[0].id if naming else entity.cites[0]
    ordered = tuple(sorted(remarks, key=tells, reverse=True))
    return Actor(entity, said, ordered, label_of(brief, entity), prominence, introduction)
