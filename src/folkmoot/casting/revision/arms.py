"""Seat each arm's speaker, and judge the words that are new."""

from collections.abc import Collection, Mapping

from folkmoot.casting.revision.revision import Revision, concerns_called
from folkmoot.casting.revision.stances import side_of
from folkmoot.casting.statements import appraise_arms, needs_appraisal, seat_speaker
from folkmoot.worlds.platforms.scenario import (
    Appraisal,
    Arm,
    Objection,
    Scenario,
    StatementAppraisal,
)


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
        + ("" if named.keys() >= set(seated[principal.id]) else " Name another with --speaker.")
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
    changed, arms = revision.changed_concerns(scenario), []
    whole, widened = list[str](), list[str]()
    appraised = appraise_arms(scenario, revision.backend())
    for arm, fresh in zip(scenario.arms, appraised.arms, strict=True):
        old = last.get(arm.name)
        if fresh != arm and old and _meaning(old, revision.last) == _meaning(arm, scenario):
            fresh = _widened(arm, fresh, changed)
            widened += [arm.name] if changed else []
        elif fresh != arm:
            whole.append(arm.name)
        arms.append(fresh)
    if whole:
        revision.notes.append(f"{', '.join(whole)}: judged the words.")
    if widened:
        concerns = concerns_called(scenario, changed)
        revision.notes.append(f"{', '.join(widened)}: rated on {concerns} alone.")
    return scenario.model_copy(update={"arms": tuple(arms)})


def _meaning(arm: Arm, scenario: Scenario) -> object:
    """All that its appraisals rest on, but for the concerns."""
    side = [side_of(each.stance) for each in scenario.principals if each.id == arm.speaker]
    appraised = [arm.appraisal is None, *(news.appraisal is None for news in arm.news)]
    words = [arm.text, *(news.text for news in arm.news)]
    return words, appraised, side, scenario.proposal, scenario.language


def _widened(arm: Arm, fresh: Arm, concerns: Collection[str]) -> Arm:
    """Every figure that it had, the user's own among them, and fresh ones for these concerns."""

    def appeal(old: Appraisal | Objection, new: Appraisal | Objection) -> dict[str, float]:
        kept = {key: value for key, value in old.appeal.items() if key not in concerns}
        return kept | {key: value for key, value in new.appeal.items() if key in concerns}

    def appraisal(old: Appraisal | None, new: Appraisal | None) -> Appraisal | None:
        if old is None or new is None:
            return new
        update: dict[str, object] = {"appeal": appeal(old, new), "judged": new.judged}
        if isinstance(old, StatementAppraisal) and isinstance(new, StatementAppraisal):
            again = {(each.sentence, each.name): each for each in new.objections}
            update["objections"] = tuple(
                o.model_copy(update={"appeal": appeal(o, again.get((o.sentence, o.name), o))})
                for o in old.objections
            )
        return old.model_copy(update=update)

    news = tuple(
        old.model_copy(update={"appraisal": appraisal(old.appraisal, new.appraisal)})
        for old, new in zip(arm.news, fresh.news, strict=True)
    )
    return arm.model_copy(
        update={"appraisal": appraisal(arm.appraisal, fresh.appraisal), "news": news}
    )
