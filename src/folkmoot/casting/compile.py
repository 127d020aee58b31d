"""From evidence and a question to a scenario."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from folkmoot.casting.actors import find_actors, seated
from folkmoot.casting.bearing import on_the_asked_side, standing_by, with_bearing
from folkmoot.casting.brief import Brief
from folkmoot.casting.hearing import heard_stakes
from folkmoot.casting.narratives import find_narratives
from folkmoot.casting.principals import write_principals
from folkmoot.casting.proposal import Proposal, announcing_passage, find_proposal
from folkmoot.casting.segments import concerns_of, find_stakes, write_concern, write_segments
from folkmoot.casting.timeline import opening_posts, plan_time
from folkmoot.casting.trouble import Trouble, find_trouble
from folkmoot.core.errors import InputError
from folkmoot.core.graph import Graph, Position
from folkmoot.core.language import Language
from folkmoot.core.statement import Document
from folkmoot.core.tasks import Backend
from folkmoot.evidence.voices import find_utterances, with_unnamed_speakers
from folkmoot.worlds.platforms.scenario import Scenario, Size


@dataclass(frozen=True)
class Casting:
    scenario: Scenario
    graph: Graph
    """The graph that was given, with the speakers and stances that casting found."""


def compile_scenario(
    documents: Sequence[Document],
    graph: Graph,
    backend: Backend,
    *,
    question: str,
    language: Language,
    cast: int,
    size: Size,
) -> Casting:
    trouble = find_trouble(question, documents, graph)
    graph = with_unnamed_speakers(_with_organisation(graph, trouble), documents)
    utterances = find_utterances(graph, documents)
    if trouble:
        brief = standing_by(Brief(question, language, documents, Proposal(""), backend), trouble)
    else:
        proposal = find_proposal(question, documents, language, backend)
        brief = Brief(question, language, documents, proposal, backend)
        brief = with_bearing(brief, graph, utterances)
    _check_substance(brief)
    stakes = find_stakes(brief)
    actors = find_actors(brief, graph, utterances, stakes, cast)
    if sided := on_the_asked_side(brief, graph, actors):
        brief, stakes = sided, find_stakes(sided)
        actors = find_actors(brief, graph, utterances, stakes, cast)
    proposal = brief.proposal
    stakes = heard_stakes(brief, stakes, actors)
    actors = [seated(actor, stakes) for actor in actors]
    segments = write_segments(brief, stakes)
    concerns = [write_concern(brief, concern) for concern in concerns_of(stakes)]
    narratives = find_narratives(brief, stakes, actors)
    principals = write_principals(brief, graph, actors, segments, narratives, concerns, cast)
    clock, events = plan_time(brief, size.rounds)
    scenario = Scenario(
        question=question,
        language=language,
        proposal=proposal.text,
        proposal_cites=proposal.cites,
        size=size,
        clock=clock,
        concerns=tuple(concerns),
        segments=tuple(segments),
        narratives=tuple(narratives),
        principals=tuple(principals),
        posts=tuple(opening_posts(principals, narratives, size.rounds)),
        events=tuple(events),
    )
    positions = tuple(
        Position(actor.entity.id, proposal.text, actor.stance, actor.cites)
        for actor in actors
        if actor.remarks
    )
    return Casting(scenario, replace(graph, positions=positions))


def _with_organisation(graph: Graph, trouble: Trouble | None) -> Graph:
    """What has to answer for the trouble is a body, though it was taken for a place."""
    if trouble is None or (body := trouble.organisation) is None:
        return graph
    return replace(graph, entities=tuple(body if e.id == body.id else e for e in graph.entities))


def _check_substance(brief: Brief) -> None:
    if announcing_passage(brief.passages) is None:
        names = ", ".join(document.name for document in brief.documents)
        raise InputError(
            f"There is no whole sentence in {names}, so nothing can be cast from it. Give a "
            "document that describes the decision."
        )
