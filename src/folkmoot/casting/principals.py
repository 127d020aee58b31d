"""Give each actor a persona, drives and a playbook."""

from collections.abc import Callable, Collection, Sequence
from typing import Literal

from folkmoot.casting.actors import Actor
from folkmoot.casting.brief import Brief, mid_sentence, unique_id
from folkmoot.casting.narratives import NEWS
from folkmoot.casting.segments import DIVIDED, FIRM
from folkmoot.core.graph import CLEAR_SIDE, Entity, Graph
from folkmoot.core.language import Language, detect_language
from folkmoot.core.tasks import Backend, LineBrief
from folkmoot.evidence.speech import own_words
from folkmoot.worlds.platforms.scenario import Concern, Drive, Narrative, Play, Principal, Segment

# All assumed: (share of the crowd that follows, caution) by type of actor.
_TEMPERS = {
    "court": (0.02, 0.95),
    "government_body": (0.04, 0.7),
    "regulator": (0.04, 0.7),
    "union": (0.02, 0.15),
    "official": (0.03, 0.6),
    "company": (0.04, 0.7),
    "executive": (0.02, 0.6),
    "politician": (0.05, 0.3),
    "political_party": (0.05, 0.2),
    "news_outlet": (0.08, 0.4),
    "journalist": (0.02, 0.3),
    "religious_body": (0.04, 0.5),
    "advocacy_group": (0.02, 0.15),
    "academic": (0.01, 0.5),
}
_USUAL_TEMPER = (0.015, 0.4)
PROPOSER = "proposer"
"""The id of the stand-in for a deciding or troubled body that has no name."""
_FEWEST = 4
_KINDS: dict[str, Literal["person", "group"]] = {"person": "person", "group": "group"}


def write_principals(
    brief: Brief,
    graph: Graph,
    actors: Sequence[Actor],
    segments: Sequence[Segment],
    narratives: Sequence[Narrative],
    concerns: Sequence[Concern],
    cast: int,
) -> list[Principal]:
    sided = [actor for actor in actors if abs(actor.stance) >= CLEAR_SIDE]
    stand_ins = _stand_ins(brief, sided, segments, narratives, concerns)[: cast - len(sided)]
    onlookers = [actor for actor in actors if actor not in sided]
    actors = sided + onlookers[: cast - len(sided) - len(stand_ins)]
    ids: dict[str, str] = {}
    for actor in actors:
        ids[actor.entity.id] = unique_id(
            actor.entity.name, [*ids.values(), *(p.id for p in stand_ins)]
        )
    named = [
        _named(
            brief,
            graph,
            actor,
            ids[actor.entity.id],
            _watched(actor, graph, actors, ids),
            narratives,
            concerns,
        )
        for actor in actors
    ]
    principals = [*named, *stand_ins]
    return worded(brief.backend, brief.proposal.text, brief.language, principals, narratives)


def _named(
    brief: Brief,
    graph: Graph,
    actor: Actor,
    identity: str,
    follows: tuple[str, ...],
    narratives: Sequence[Narrative],
    concerns: Sequence[Concern],
) -> Principal:
    entity = actor.entity
    following, caution = temper_of(entity.type)
    cares = [c.id for c in actor.interest.group.concerns] if actor.interest else []
    # A court states its ruling, and does not campaign for it.
    conviction = 0 if entity.type == "court" else actor.stance
    arguments = choose_arguments(conviction, actor.cites, cares, narratives)
    persona, lead = _role(brief, entity, graph), arguments[0]
    concern = next((c for c in concerns if c.id == lead.id.partition("_")[2]), None)
    if concern and set(lead.cites) & set(actor.cites):
        persona = brief.say("persona", role=persona, concern=mid_sentence(concern.name))
    own = {remark.utterance.passage.id for remark in actor.remarks}
    return Principal(
        id=identity,
        name=known_as(entity),
        kind=_KINDS.get(entity.kind, "organization"),
        persona=persona,
        stance=actor.stance,
        following=round(following * min(max(actor.prominence / 1.5, 0.5), 2), 3),
        follows=follows,
        drives=drives_of(conviction, caution),
        restraint=restraint_of(caution),
        playbook=playbook_of(arguments, brief.say, _line_of(actor), own),
        cites=actor.cites,
    )


def _line_of(actor: Actor) -> str:
    """Its own words where it is quoted; else what is reported of it."""
    texts = [remark.utterance.text for remark in actor.remarks]
    return next((words for text in texts if (words := own_words(text))), texts[0] if texts else "")


def temper_of(entity_type: str) -> tuple[float, float]:
    return _TEMPERS.get(entity_type, _USUAL_TEMPER)


def known_as(entity: Entity) -> str:
    """A body's full name, with the initials by which readers may know it better."""
    initials = [alias for alias in entity.aliases if alias.isupper() and alias.isalnum()]
    is_long = entity.kind == "organization" and len(entity.name.split()) > 2
    return f"{entity.name} ({initials[0]})" if initials and is_long else entity.name


def _role(brief: Brief, entity: Entity, graph: Graph) -> str:
    """Its office or its body, in the documents' words, if the report's reader can read them."""
    bodies = graph.bodies_of(entity)
    body = next((other.name for other in graph.entities if other.id in bodies), "")
    office = entity.title or body
    if not office or detect_language(office) != brief.language:
        return brief.role(entity.type, entity.kind)
    if body and body not in office and office.isalpha() and office.isascii():
        office = f"{office}, {body}"  # "Chair" alone says little.
    return office[:1].upper() + office[1:]


def _watched(
    actor: Actor, graph: Graph, actors: Sequence[Actor], ids: dict[str, str]
) -> tuple[str, ...]:
    """Principals watch those whom the evidence ties them to, or names beside them."""
    me = actor.entity
    tied = {
        end
        for r in graph.relations
        if me.id in (r.source, r.target)
        for end in (r.source, r.target)
    }
    return tuple(
        ids[other.entity.id]
        for other in actors
        if other is not actor
        and (other.entity.id in tied or set(other.entity.cites) & set(me.cites))
    )


def _stand_ins(
    brief: Brief,
    actors: Sequence[Actor],
    segments: Sequence[Segment],
    narratives: Sequence[Narrative],
    concerns: Sequence[Concern],
) -> list[Principal]:
    """Assumed speakers, where the documents name too few or leave a whole side silent."""
    stances = [actor.stance for actor in actors]
    stand_ins = []

    def add(identity: str, name: str, persona: str, stance: float, cares: Sequence[str]) -> None:
        stances.append(stance)
        stand_ins.append(
            Principal(
                id=identity,
                name=name,
                kind="group",
                persona=persona,
                stance=stance,
                following=_USUAL_TEMPER[0],
                drives=drives_of(stance, _USUAL_TEMPER[1]),
                playbook=playbook_of(choose_arguments(stance, (), cares, narratives), brief.say),
            )
        )

    if brief.trouble and brief.trouble.organisation is None:
        name = brief.own(brief.trouble.kind.unnamed[brief.language])
        add(PROPOSER, name[:1].upper() + name[1:], brief.say("troubled_role"), 0.8, ())
    elif not any(stance >= CLEAR_SIDE for stance in stances):
        add(PROPOSER, brief.say("proposer"), brief.say("proposer_role"), 0.8, ())
    for segment in sorted(segments, key=lambda s: -abs(s.leaning) * s.engagement):
        side = 1 if segment.leaning > 0 else -1
        side_is_silent = not any(stance * side >= CLEAR_SIDE for stance in stances)
        unheard = not segment.voiced and abs(segment.leaning) >= FIRM and len(stances) < _FEWEST
        if unheard or (side_is_silent and abs(segment.leaning) >= DIVIDED):
            name = brief.say("spokesperson", segment=mid_sentence(segment.name))
            first = next(c.name for c in concerns if c.id == next(iter(segment.concerns)))
            role = brief.say("spokesperson_role")
            persona = brief.say("persona", role=role, concern=mid_sentence(first))
            add(f"voice_{segment.id}", name, persona, 0.8 * side, list(segment.concerns))
    return stand_ins


def choose_arguments(
    stance: float, cites: Sequence[str], cares: Sequence[str], narratives: Sequence[Narrative]
) -> list[Narrative]:
    """What a principal would say: its own argument first, then those nearest its concerns."""
    own_side = [n for n in narratives if abs(stance) >= CLEAR_SIDE and n.stance * stance > 0]
    own_side.sort(
        key=lambda n: (set(n.cites).isdisjoint(cites), -sum(n.appeal.get(c, 0) for c in cares))
    )
    return own_side[:2] or [n for n in narratives if n.id == NEWS]


def drives_of(stance: float, caution: float) -> dict[Drive, float]:
    conviction = abs(stance)
    return {
        "persuade": round(0.2 + 0.6 * conviction, 2),
        "defend": round(0.1 + 0.5 * conviction, 2),
        "rally": round(0.1 + 0.7 * conviction * (1 - caution), 2),
        "caution": round(max(caution, 0.8 - conviction), 2),
    }


def restraint_of(caution: float) -> float:
    """Only those who are more cautious than most have a B-brain that holds back an answer."""
    return round(max(caution - _USUAL_TEMPER[1], 0), 2)


def playbook_of(
    arguments: Sequence[Narrative],
    say: Callable[..., str],
    words: str = "",
    own: Collection[str] = (),
) -> tuple[Play, ...]:
    """`words` are the principal's best line, and `own` the passages in which it speaks."""

    def line_for(argument: Narrative) -> str:
        """Somebody else's sentence is posted as a quotation, and never as one's own."""
        if not argument.cites or argument.id == NEWS:
            return ""
        if any(cite in own for cite in argument.cites):
            return own_words(argument.text)
        spoken = own_words(argument.text)
        return say("quoting" if spoken else "sharing", words=spoken or argument.text)

    lead, second = arguments[0], arguments[-1]
    line = line_for(lead) if not words or lead.text in words else words.strip()
    opening = Play(move="post", serves={"persuade": 0.9}, narrative=lead.id, line=line)
    wait = Play(move="wait", serves={"caution": 1.0})
    if lead.id == NEWS:
        return (opening, wait)
    return (
        opening,
        Play(
            move="reply",
            serves={"defend": 0.9, "persuade": 0.2},
            narrative=second.id,
            line=line_for(second),
        ),
        Play(move="quote", serves={"defend": 0.5, "rally": 0.5}, narrative=lead.id, line=line),
        Play(move="repost", serves={"rally": 0.9}),
        Play(move="like", serves={"rally": 0.4, "caution": 0.4}),
        wait,
    )


def worded(
    backend: Backend,
    proposal: str,
    language: Language,
    principals: list[Principal],
    narratives: Sequence[Narrative],
) -> list[Principal]:
    """A writer puts each line in the principal's own voice; quotation serves where it cannot."""
    if backend.writer is None:
        return principals
    texts = {narrative.id: narrative.text for narrative in narratives}
    briefs = [
        LineBrief(
            p.name,
            p.persona,
            proposal,
            p.stance,
            play.move,
            play.line or texts[play.narrative],
        )
        for p in principals
        for play in p.playbook
        if play.narrative
    ]
    written = backend.writer.word_lines(briefs, language)
    # A model that repeats itself has not worded the point, so only a line's first use stands.
    lines = (line if line not in written[:place] else None for place, line in enumerate(written))

    def in_voice(play: Play) -> Play:
        return (
            play.model_copy(update={"line": next(lines) or play.line}) if play.narrative else play
        )

    return [p.model_copy(update={"playbook": tuple(map(in_voice, p.playbook))}) for p in principals]
