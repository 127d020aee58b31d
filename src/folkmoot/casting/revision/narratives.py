"""Rate a narrative again where its words changed, and on a concern that is new or reworded."""

from collections.abc import Collection

from folkmoot.casting.rating import rate_narratives
from folkmoot.casting.revision.revision import Revision, concerns_called
from folkmoot.worlds.platforms.scenario import Narrative, Scenario


def revise_narratives(scenario: Scenario, revision: Revision) -> Scenario:
    last = {narrative.id: narrative.text for narrative in revision.last.narratives}
    changed = revision.changed_concerns(scenario)
    # Hand-rated narratives are left alone, unless a new concern would be met by nothing at all.
    met = {concern for narrative in scenario.narratives for concern in narrative.appeal}
    known = met | {concern.id for concern in revision.last.concerns}
    unmet = [concern for concern in changed if concern not in known]
    narratives, widened = [], dict[str, int]()
    for narrative in scenario.narratives:
        ours = {key for key in narrative.appeal if revision.wrote(narrative, "appeal", key)}
        reworded = last.get(narrative.id, narrative.text) != narrative.text
        if reworded:
            narrative = _without_stale_cites(narrative, revision)
        if reworded and narrative.appeal and not ours:
            revision.notes.append(
                f"{narrative.id}: kept your own appeal. Delete it to have the new words rated."
            )
        whole = (reworded and ours) or "appeal" not in narrative.model_fields_set
        wanted = [c.id for c in scenario.concerns] if whole else changed if ours else unmet
        wanted = [key for key in wanted if key in ours or key not in narrative.appeal]
        if wanted and narrative.stance:
            narrative = _rated(narrative, wanted, scenario, revision)
            if whole:
                revision.notes.append(f"{narrative.id}: rated these words on every concern.")
            else:
                widened |= {key: widened.get(key, 0) + 1 for key in wanted}
        narratives.append(narrative)
    revision.notes.extend(
        f"{concerns_called(scenario, [concern])}: rated {count} of the narratives on this "
        "concern alone."
        for concern, count in widened.items()
    )
    return scenario.model_copy(update={"narratives": tuple(narratives)})


def _rated(
    narrative: Narrative, concerns: Collection[str], scenario: Scenario, revision: Revision
) -> Narrative:
    kept = {key: value for key, value in narrative.appeal.items() if key not in concerns}
    alone = {"narratives": (narrative.model_copy(update={"appeal": kept}),)}
    rated = rate_narratives(scenario.model_copy(update=alone), concerns, revision.backend())
    return rated.narratives[0]


def _without_stale_cites(narrative: Narrative, revision: Revision) -> Narrative:
    """New words rest on a passage only if it holds them, or if the user cited it for them."""
    old = next(each for each in revision.last.narratives if each.id == narrative.id)
    holding = {p.id for d in revision.documents for p in d.passages if narrative.text in p.text}
    cites = tuple(cite for cite in narrative.cites if cite in holding or cite not in old.cites)
    return narrative.model_copy(update={"cites": cites})
