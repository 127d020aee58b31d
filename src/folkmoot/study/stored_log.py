"""A run's whole log: played again where that can be done, and otherwise read from its file."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from folkmoot.study.actions import LoggedRun
from folkmoot.study.folder import log_file
from folkmoot.study.replay import can_replay, replay
from folkmoot.study.runs import Runs
from folkmoot.worlds.platforms.outcome import MOVES, PLATFORMS, ActionLog
from folkmoot.worlds.platforms.scenario import Narrative, Scenario
from folkmoot.worlds.platforms.secrecy.schedule import scheduled

_NONE = -1


def whole_log(folder: Path, runs: Runs, repeat: int) -> tuple[ActionLog, Scenario]:
    """With the scenario that names what the log counts."""
    if can_replay(runs) or not (folder / log_file(runs.arm, repeat)).is_file():
        run = replay(runs, repeat, log=True)
        return run.action_log(), run.scenario
    return _from_table(LoggedRun(folder, runs, repeat).table, scheduled(runs.scenario))


def _from_table(table: Any, scenario: Scenario) -> tuple[ActionLog, Scenario]:
    import pyarrow as pa
    import pyarrow.compute as pc

    def numbers(column: Any) -> NDArray[Any]:
        return np.asarray(column.fill_null(_NONE).to_numpy())

    def distinct(name: str) -> list[str]:
        return list(table[name].cast(pa.string()).drop_null().unique().to_pylist())

    def places(name: str, names: list[str]) -> NDArray[Any]:
        return numbers(pc.index_in(table[name].cast(pa.string()), pa.array(names, pa.string())))

    lines, known = distinct("text"), [each.id for each in scenario.narratives]
    added = [id for id in distinct("narrative") if id not in known]
    narrative, line = places("narrative", known + added), places("text", lines)
    principal = places("principal", [each.id for each in scenario.principals])
    log = ActionLog(
        round=numbers(table["round"]),
        actor=np.where(principal < 0, numbers(table["person"]), scenario.size.crowd + principal),
        segment=places("segment", [each.id for each in scenario.segments]).astype(np.int16),
        platform=places("platform", list(PLATFORMS)).astype(np.int8),
        move=places("move", list(MOVES)).astype(np.int8),
        item=numbers(table["item"]),
        target=numbers(table["target"]),
        narrative=narrative,
        line=line,
        lines=tuple(lines),
    )

    def voiced(place: int, id: str) -> Narrative:
        """A live voice's argument is named by its words. The log does not hold its stance."""
        said = line[(narrative == place) & (line != _NONE)]
        words = lines[said[0]] if len(said) else id
        return Narrative.model_construct(id=id, name=words, text=words, stance=0.0)

    grown = (*scenario.narratives, *(voiced(n, id) for n, id in enumerate(added, len(known))))
    return log, scenario.model_copy(update={"narratives": grown})
