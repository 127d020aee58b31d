"""From a scenario with arms to the plain scenario that each arm runs.

Nothing here depends on an arm's name, so two equal arms are one scenario. The narratives of all
arms share their ids, so the same people hear each statement, and with the same tastes.
"""

from folkmoot.core.errors import InputError
from folkmoot.core.keys import content_key
from folkmoot.worlds.platforms.outcome import PLATFORMS
from folkmoot.worlds.platforms.references import BASELINE as BASELINE
from folkmoot.worlds.platforms.scenario import Appraisal, Arm, Narrative, Scenario
from folkmoot.worlds.platforms.secrecy.schedule import scheduled, with_leaks

STATEMENT = "arm-statement"

_USUAL_START = 12
"""A statement comes after one part in this many of the rounds: once the matter is known."""


def objection_id(position: int) -> str:
    return f"arm-objection-{position + 1}"


def news_id(position: int) -> str:
    return f"arm-news-{position + 1}"


def start_of(arm: Arm, scenario: Scenario) -> int:
    return scenario.size.rounds // _USUAL_START if arm.round is None else arm.round


def arm_scenarios(scenario: Scenario) -> dict[str, Scenario]:
    """The baseline first, then the arms in their order."""
    baseline = scenario.model_copy(update={"arms": (), "splits": ()})
    arms = {arm.name: _with_arm(with_leaks(baseline, arm), arm) for arm in scenario.arms}
    return {name: scheduled(each) for name, each in ({BASELINE: baseline} | arms).items()}


def _with_arm(baseline: Scenario, arm: Arm) -> Scenario:
    tables = {key: list(v) if isinstance(v, tuple) else v for key, v in baseline}
    start = start_of(arm, baseline)
    if arm.text:
        tables["narratives"] += _statement_and_objections(arm)
        said = {"narrative": STATEMENT, "round": start, "text": arm.text}
        platforms = PLATFORMS if arm.platform == "both" else (arm.platform,)
        tables["posts"] += [said | {"author": arm.speaker, "platform": p} for p in platforms]
        if arm.reach:
            tables["events"].append(said | {"reach": arm.reach})
    for position, news in enumerate(arm.news):
        narrative = _narrative(arm, news_id(position), news.text, news.appraisal)
        tables["narratives"].append(narrative)
        timing = news.model_dump(include={"round", "text", "reach"})
        tables["events"].append(timing | {"narrative": narrative.id})
    if arm.settings:
        tables["changes"].append({"round": start, "settings": arm.settings})
    return Scenario.model_validate(tables)


def _statement_and_objections(arm: Arm) -> list[Narrative]:
    statement = _narrative(arm, STATEMENT, arm.text, arm.appraisal if arm.speaker else None)
    return [statement.model_copy(update={"draw": arm.draw})] + [
        Narrative(
            id=objection_id(position),
            name=objection.name,
            text=objection.text,
            stance=-statement.stance,
            appeal=objection.appeal,
            doubt=statement.doubt,
            familiar=objection.familiar,
            prompted_by=STATEMENT,
            wording=content_key(objection.sentence, objection.text),
        )
        for position, objection in enumerate(arm.appraisal.objections if arm.appraisal else ())
    ]


def _narrative(arm: Arm, id: str, text: str, appraisal: Appraisal | None) -> Narrative:
    if appraisal is None:
        raise InputError(
            f'The arm "{arm.name}" lacks its speaker, or an appraisal of its words. Add them, '
            "or run the study with a model, which fills them in."
        )
    return Narrative(
        id=id,
        name=text,
        text=text,
        stance=appraisal.stance,
        appeal=appraisal.appeal,
        doubt=appraisal.doubt,
        familiar=0,
        wording=content_key(text),
    )
