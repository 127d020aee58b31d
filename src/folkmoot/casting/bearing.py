"""How the question stands to the decision in the documents.

"The ruling on religious schools" does not say whether it favours or curbs them, and "repealing
the tax" asks about the opposite of what the documents' speakers praise or condemn. Both show in
the sides that interested speakers take.
"""

from collections.abc import Sequence
from dataclasses import replace

from folkmoot.casting.actors import Actor, interest_of, label_of
from folkmoot.casting.brief import Brief
from folkmoot.casting.catalogue import Words
from folkmoot.casting.direction import could_undo, has_direction, main_sign
from folkmoot.casting.leans import attitude_of
from folkmoot.casting.organisation import asked_owner
from folkmoot.casting.proposal import Proposal, opening_passages
from folkmoot.casting.segments import find_stakes
from folkmoot.casting.trouble import Trouble
from folkmoot.core.graph import CLEAR_SIDE, Graph
from folkmoot.evidence.voices import Utterance

_OPENING_PASSAGES = 3
_OWN_PLAN = Words(r"s (?:\w+ ){0,2}(?:plan|decision|proposal|policy)|的(?:决定|计划)")
_RESPONDS_TO = Words(
    r"should .{1,40} (?:respond|reply) to|s response to|[该应](?:如何|怎么|怎样)回应"
)


def with_bearing(brief: Brief, graph: Graph, utterances: Sequence[Utterance]) -> Brief:
    if brief.backend.writer:
        return brief  # It has restated the proposal with the documents in view.
    agreement = _agreement(brief, graph, utterances)
    opening = opening_passages(brief.documents[:1])
    decision = next((p.text for p in opening[:_OPENING_PASSAGES] if has_direction(p.text)), "")
    announced = main_sign(decision) if decision else 0
    if has_direction(brief.proposal.text):
        if agreement >= 0 or announced != -brief.direction:
            return brief
        if could_undo(brief.proposal.text):
            return replace(brief, contrary_to=decision)
        return replace(brief, implied_direction=announced)
    curbs = agreement < 0 or (agreement == 0 and announced < 0)
    return replace(brief, implied_direction=-1 if curbs else 1)


def standing_by(brief: Brief, trouble: Trouble) -> Brief:
    """The brief of a story in which to support is to be on the organisation's side."""
    unnamed = brief.own(trouble.kind.unnamed[brief.language])
    text = brief.say(
        "standing_by",
        organisation=trouble.organisation.name if trouble.organisation else unnamed,
        matter=brief.own(trouble.kind.matter[brief.language]),
    )
    return replace(brief, proposal=Proposal(text), trouble=trouble, owners=trouble.insiders)


def on_the_asked_side(brief: Brief, graph: Graph, actors: Sequence[Actor]) -> Brief | None:
    """Another brief, where the question is about a body that is not cast in favour.

    Its statement must win support, and not lose it. So either the decision is its own, and it is
    for it; or the decision is another's, and the proposal becomes the opposite.
    """
    if brief.trouble or brief.contrary_to:
        return None
    body = asked_owner(brief.question, graph.entities)
    stance = next((actor.stance for actor in actors if actor.entity == body), 0.0)
    if body is None or stance >= CLEAR_SIDE:
        return None
    owned = replace(brief, owners=frozenset({body.id}))
    decided_by_another = any(
        remark.lean.is_decision and actor.entity.kind == "organization" and actor.entity != body
        for actor in actors
        for remark in actor.remarks
    )
    signs = (stance <= -CLEAR_SIDE, decided_by_another, bool(_RESPONDS_TO.find(brief.question)))
    if sum(signs) < 2 or _OWN_PLAN.find(brief.question):
        return owned
    text = brief.say("standing_against", organisation=body.name, decision=brief.proposal.text)
    turned = replace(owned, proposal=Proposal(text))
    if brief.backend.writer:
        return turned
    return replace(turned, contrary_to=brief.proposal.text, implied_direction=-brief.direction)


def _agreement(brief: Brief, graph: Graph, utterances: Sequence[Utterance]) -> float:
    """Above 0 where speakers praise and protest as their groups' stakes would have them."""
    stakes = find_stakes(brief)
    interests = {
        entity.id: interest_of(label_of(brief, entity), stakes) for entity in graph.entities
    }
    return sum(
        attitude_of(brief, utterance.text) * stake.leaning
        for utterance in utterances
        if (stake := interests[utterance.entity])
    )
