"""How the question stands to the decision in the documents.

"The ruling on religious schools" does not say whether it favours or curbs them, and "repealing
the tax" asks about the opposite of what the documents' speakers praise or condemn. Both show in
the sides that interested speakers take.
"""

from collections.abc import Sequence
from dataclasses import replace

from folkmoot.casting.actors import interest_of, label_of
from folkmoot.casting.brief import Brief
from folkmoot.casting.direction import has_direction, main_sign
from folkmoot.casting.leans import attitude_of
from folkmoot.casting.proposal import opening_passages
from folkmoot.casting.segments import find_stakes
from folkmoot.core.graph import Graph
from folkmoot.evidence.voices import Utterance

_OPENING_PASSAGES = 3


def with_bearing(brief: Brief, graph: Graph, utterances: Sequence[Utterance]) -> Brief:
    if brief.backend.writer:
        return brief  # It has restated the proposal with the documents in view.
    agreement = _agreement(brief, graph, utterances)
    opening = opening_passages(brief.documents[:1])
    decision = next((p.text for p in opening[:_OPENING_PASSAGES] if has_direction(p.text)), "")
    announced = main_sign(decision) if decision else 0
    if has_direction(brief.proposal.text):
        is_contrary = agreement < 0 and announced == -brief.direction
        return replace(brief, contrary_to=decision) if is_contrary else brief
    curbs = agreement < 0 or (agreement == 0 and announced < 0)
    return replace(brief, implied_direction=-1 if curbs else 1)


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
