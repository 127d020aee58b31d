"""Seat each arm's speaker, and judge the words that are new."""

from collections.abc import Mapping

from folkmoot.casting.revision.revision import Revision
from folkmoot.casting.statements import appraise_arms, needs_appraisal, seat_speaker
from folkmoot.worlds.platforms.scenario import Scenario


def seat_speakers(scenario: Scenario, named: Mapping[str, str], revision: Revision) -> Scenario:
    """`named` has, by arm, the speakers that the user has just asked for."""
    arms, seated = [], dict[str, list[str]]()
    for arm in scenario.arms:
        if arm.text and (arm.name in named or arm.speaker is None):
            who = named.get(arm.name)
            scenario, id = seat_speaker(scenario, who, revision.documents, revision.graph)
            arm = arm.model_copy(update={"speaker": id})
            seated.setdefault(id, []).append(arm.name)
        arms.append(arm)
    revision.notes.extend(
        f"{', '.join(seated[principal.id])}: said by {principal.name}."
        for principal in scenario.principals
        if principal.id in seated
    )
    return scenario.model_copy(update={"arms": tuple(arms)})


def revise_arms(scenario: Scenario, revision: Revision) -> Scenario:
    last = {arm.name: arm for arm in revision.last.arms}
    revision.notes.extend(
        f"{arm.name}: kept your own figures for the new words. To have the words judged, "
        "delete the arm's [arms.appraisal] tables."
        for arm in scenario.arms
        if (old := last.get(arm.name)) and arm.appraisal and not arm.appraisal.judged
        if old.text != arm.text and old.appraisal == arm.appraisal
    )
    if not needs_appraisal(scenario):
        return scenario
    appraised = appraise_arms(scenario, revision.backend())
    judged = [
        new.name for old, new in zip(scenario.arms, appraised.arms, strict=True) if old != new
    ]
    revision.notes.append(f"{', '.join(judged)}: judged the words.")
    return appraised
