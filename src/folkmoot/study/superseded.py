"""Whether running a scenario would take the place of other results."""

from pathlib import Path

from folkmoot.store.study import open_study
from folkmoot.study.folder import STUDY
from folkmoot.study.runs import frozen_scenario
from folkmoot.worlds.platforms.arms import BASELINE, arm_scenarios
from folkmoot.worlds.platforms.run import ENGINE_VERSION
from folkmoot.worlds.platforms.scenario import Scenario


def superseded_scenario(folder: Path, scenario: Scenario | None) -> Scenario | None:
    """The folder's frozen scenario, if it or its engine differs from what would run now.

    `None` stands for what differs in any case, such as the work of another model.
    """
    with open_study(folder / STUDY) as store:
        earlier, baseline = frozen_scenario(store), store.arm(BASELINE)
    if baseline is None or (earlier, baseline.engine) == (scenario, str(ENGINE_VERSION)):
        return None
    return earlier


def kept_arms(earlier: Scenario, scenario: Scenario) -> list[str]:
    """The arms of `scenario` that `earlier` has run already, under whatever name."""
    size = earlier.size.model_copy(
        update={"repeats": scenario.size.repeats, "until": scenario.size.until}
    )
    finished = arm_scenarios(earlier.model_copy(update={"size": size})).values()
    return [name for name, each in arm_scenarios(scenario).items() if each in finished]
