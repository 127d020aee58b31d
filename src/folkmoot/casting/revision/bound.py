"""A draft's clauses bring into the crowd those whom they bind, and the concerns that they raise."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from folkmoot.casting import catalogue
from folkmoot.casting.catalogue import GroupEntry
from folkmoot.casting.rating import kinds_of, known_concern
from folkmoot.casting.revision.narratives import revise_narratives
from folkmoot.casting.revision.revision import Revision, say
from folkmoot.casting.segments import CONCERN_WEIGHTS, DOUBT_GUESSED, FORUM_SHARE
from folkmoot.casting.statements.cues import Imposition
from folkmoot.casting.statements.impositions import (
    groups_named,
    impositions_in,
    is_policy_draft,
    makes_rules,
)
from folkmoot.core.graph import CLEAR_SIDE
from folkmoot.core.language import is_traditional, to_traditional
from folkmoot.core.statement import Document
from folkmoot.worlds.platforms.scenario import Scenario, Segment

_UNNAMED, _WATCHFUL = "rule_bound", "privacy_minded"
# Both assumed.
_CAST_SIZE = 100
"""About what the sizes of a cast's groups add up to in the catalogue."""
_PRIVACY_WEIGHT = 0.6


def with_the_bound(scenario: Scenario, revision: Revision) -> Scenario:
    """Only what no earlier draft brought is added, so a group that the user deleted stays out."""
    if revision.graph is None or not makes_rules(scenario):
        return scenario
    clauses, earlier = _impositions(scenario), _impositions(revision.last)
    bound, known = _bound(clauses, scenario), _bound(earlier, scenario)
    watched = set(bound) if _watches(clauses) and not _watches(earlier) else None
    wanted = [key for key in bound if key not in known]
    if watched is not None:
        wanted.append(_WATCHFUL)
    grown = scenario
    for key in dict.fromkeys(wanted):
        if all(segment.id != key for segment in scenario.segments):
            grown = _with_group(grown, catalogue.groups()[key], scenario)
            note = say(scenario, "added_group").format(group=grown.segments[-1].name)
            revision.notes.append(note)
    if watched is not None:
        grown = _with_privacy(grown, watched, revision)
    if grown.concerns == scenario.concerns:
        return grown
    return revise_narratives(grown, replace(revision, last=scenario))


def unjudged_drafts(scenario: Scenario, documents: Sequence[Document]) -> Iterator[str]:
    """A note for each document that reads as a policy draft, where no variant is given."""
    if makes_rules(scenario) and not any(arm.text for arm in scenario.arms):
        for document in filter(is_policy_draft, documents):
            yield (
                f"{document.name} reads like a policy draft, but a document is only evidence. For "
                "objections clause by clause, also give it as a variant: --variant draft=@FILE"
            )


def _impositions(scenario: Scenario) -> list[Imposition]:
    critics = {p.id for p in scenario.principals if p.stance <= -CLEAR_SIDE}
    drafts = [arm.text for arm in scenario.arms if arm.speaker not in critics]
    return [clause for draft in drafts for clause in impositions_in(draft)]


def _watches(clauses: Sequence[Imposition]) -> bool:
    return any(clause.act == "monitoring" for clause in clauses)


def _bound(clauses: Sequence[Imposition], scenario: Scenario) -> list[str]:
    """The ids of the segments that stand for those bound, or else of the catalogue's groups."""
    present = {segment.id for segment in scenario.segments}
    bound = []
    for clause in clauses:
        named = [key for each in groups_named(clause.subject) if (key := _meant(each, scenario))]
        bound += named
        if not named and clause.act in ("restriction", "duty"):
            bound.append("directly_affected" if "directly_affected" in present else _UNNAMED)
    return bound


def _meant(groups: Sequence[GroupEntry], scenario: Scenario) -> str | None:
    """A segment that is cast already, or else a group that makes sense on any topic."""
    cast = (
        segment.id
        for segment in scenario.segments
        for group in groups
        if segment.id == group.id
        or (segment.id not in catalogue.groups() and group.words.find(segment.name))
    )
    free = (g.id for g in groups if not g.needs.pattern and "{thing}" not in g.wording["en"].name)
    return next(cast, None) or next(free, None)


def _with_group(scenario: Scenario, group: GroupEntry, before: Scenario) -> Scenario:
    """It starts undecided, since it is the clause that should move it, and only in its own arm."""
    name = group.wording[scenario.language].name
    weights = {}
    for concern, weight in zip(group.concerns, CONCERN_WEIGHTS, strict=False):
        scenario, key = _with_concern(scenario, concern.id)
        weights[key] = weight
    segment = Segment(
        id=group.id,
        name=to_traditional(name) if is_traditional(scenario.question) else name,
        share=float(f"{sum(s.share for s in before.segments) * group.size / _CAST_SIZE:.3g}"),
        leaning=0.0,
        doubt=DOUBT_GUESSED,
        why=say(scenario, "why_bound"),
        concerns=weights,
        engagement=group.engagement,
        rhythm=group.rhythm,
        forum_share=FORUM_SHARE[group.rhythm],
    )
    return scenario.model_copy(update={"segments": (*scenario.segments, segment)})


def _with_privacy(scenario: Scenario, watched: set[str], revision: Revision) -> Scenario:
    scenario, key = _with_concern(scenario, "privacy")
    lacking = [s for s in scenario.segments if s.id in watched and key not in s.concerns]
    revision.notes.extend(say(scenario, "added_privacy").format(group=s.name) for s in lacking)
    segments = tuple(
        s.model_copy(update={"concerns": s.concerns | {key: _PRIVACY_WEIGHT}})
        if s in lacking
        else s
        for s in scenario.segments
    )
    return scenario.model_copy(update={"segments": segments})


def _with_concern(scenario: Scenario, kind: str) -> tuple[Scenario, str]:
    """Also its id, which is the scenario's own where that has a concern of this kind alone."""
    for concern in scenario.concerns:
        if kinds_of(concern) == {kind}:
            return scenario, concern.id
    concerns = (*scenario.concerns, known_concern(kind, scenario))
    return scenario.model_copy(update={"concerns": concerns}), kind
