"""Give each narrative and draft the draw that past tests lead one to expect of its wording."""

from math import exp
from statistics import fmean
from typing import TypeVar

from folkmoot.casting.response.history import History
from folkmoot.casting.revision.revision import Revision
from folkmoot.core.errors import InputError
from folkmoot.worlds.platforms.scenario import Arm, Narrative, Scenario

Worded = TypeVar("Worded", Narrative, Arm)

_WIDEST = 3.0
"""No draw is further than this factor from 1, since a study's texts are unlike those tested."""


def revise_draws(scenario: Scenario, history: History | None, revision: Revision) -> Scenario:
    """`history` is the latest that the study was given. A draw that the user wrote stays."""
    record, last = scenario.past_tests, revision.last
    if record is None:
        if last.past_tests is None:
            return scenario
        revision.notes.append("The past tests are no longer used.")
        return _with_draws(scenario, dict.fromkeys(_texts(scenario)), revision)
    before = {(type(part), _name(part)): part.text for part in _parts(last)}
    wanted = {
        part.text
        for part in _parts(scenario)
        if _is_ours(part, revision)
        if None in (part.draw, record.usual) or before.get((type(part), _name(part))) != part.text
    }
    if not wanted:
        return scenario
    if history is None or history.digest != record.digest:
        raise InputError(
            f"The scenario's new words need the past tests of {record.name}. Give them with "
            "--past-tests, or delete [past_tests] from the scenario."
        )
    scores = _scores(_texts(scenario), history, revision)
    if (usual := record.usual) is None:
        usual = round(fmean(scores[narrative.text] for narrative in scenario.narratives), 4)
    draws: dict[str, float | None] = {
        text: round(min(max(exp(scores[text] - usual), 1 / _WIDEST), _WIDEST), 3) for text in wanted
    }
    revision.notes.append(f"{record.name}: set the draw of {len(draws)} of the study's texts.")
    recorded = scenario.model_copy(
        update={"past_tests": record.model_copy(update={"usual": usual})}
    )
    return _with_draws(recorded, draws, revision)


def _scores(texts: list[str], history: History, revision: Revision) -> dict[str, float]:
    from folkmoot.casting.response.fitting import FittedTerm
    from folkmoot.casting.response.reading import read_messages

    tested = [arm.text for test in history.tests for arm in test.arms]
    messages = read_messages([*tested, *texts], revision.backend(), to_fit=True)
    found = FittedTerm(history.tests, messages).draw([messages[text] for text in texts])
    return dict(zip(texts, found.means.tolist(), strict=True))


def _with_draws(scenario: Scenario, draws: dict[str, float | None], revision: Revision) -> Scenario:
    def drawn(part: Worded) -> Worded:
        is_due = part.text in draws and _is_ours(part, revision)
        return part.model_copy(update={"draw": draws[part.text]}) if is_due else part

    narratives, arms = tuple(map(drawn, scenario.narratives)), tuple(map(drawn, scenario.arms))
    return scenario.model_copy(update={"narratives": narratives, "arms": arms})


def _parts(scenario: Scenario) -> list[Narrative | Arm]:
    return [*scenario.narratives, *(arm for arm in scenario.arms if arm.text)]


def _texts(scenario: Scenario) -> list[str]:
    return [part.text for part in _parts(scenario)]


def _name(part: Narrative | Arm) -> str:
    return part.name if isinstance(part, Arm) else part.id


def _is_ours(part: Narrative | Arm, revision: Revision) -> bool:
    return part.draw is None or revision.wrote(part, "draw")
