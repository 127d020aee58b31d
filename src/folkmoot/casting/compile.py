"""From evidence and a question to a scenario."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from folkmoot.casting.actors import find_actors, seated
from folkmoot.casting.bearing import with_bearing
from folkmoot.casting.brief import Brief
from folkmoot.casting.hearing import heard_stakes
from folkmoot.casting.narratives import find_narratives
from folkmoot.casting.principals import write_principals
from folkmoot.casting.proposal import announcing_passage, find_proposal
from folkmoot.casting.segments import concerns_of, find_stakes, write_concern, write_segments
from folkmoot.casting.timeline import opening_posts, plan_time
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
    proposal = find_proposal(question, documents, language, backend)
    graph = with_unnamed_speakers(graph, documents)
    utterances = find_utterances(graph, documents)
    brief = with_bearing(Brief(question, language, documents, proposal, backend), graph, utterances)
    _check_substance(brief)
    stakes = find_stakes(brief)
    actors = find_actors(brief, graph, utterances, stakes, cast)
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


def _check_substance(brief: Brief) -> None:
    if announcing_passage(brief.passages) is None:
        names = ", ".join(document.name for document in brief.documents)
        raise InputError(
            f"There is no whole sentence in {names}, so nothing can be cast from it. Give a "
            "document that describes the decision."
        )
