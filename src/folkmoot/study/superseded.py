"""Whether running a scenario would take the place of other results."""

from pathlib import Path

from folkmoot.store.study import open_study
from folkmoot.study.folder import BASELINE, STUDY
from folkmoot.worlds.platforms.run import ENGINE_VERSION
from folkmoot.worlds.platforms.scenario import Scenario


def superseded_scenario(folder: Path, scenario: Scenario) -> Scenario | None:
    """The folder's frozen scenario, if it or its engine differs from what would run now."""
    with open_study(folder / STUDY) as store:
        frozen = store.arm(BASELINE)
    if frozen is None:
        return None
    earlier = Scenario.model_validate_json(frozen.scenario)
    return None if (earlier, frozen.engine) == (scenario, str(ENGINE_VERSION)) else earlier
