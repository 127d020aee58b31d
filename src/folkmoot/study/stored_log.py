"""A run's whole log: played again where that can be done, and otherwise read from its file."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from folkmoot.study.actions import LoggedRun
from folkmoot.study.folder import log_file
from folkmoot.study.parquet.columns import NONE
from folkmoot.study.replay import can_replay, replay
from folkmoot.study.runs import Runs
from folkmoot.worlds.platforms.outcome import MOVES, PLATFORMS, ActionLog
from folkmoot.worlds.platforms.scenario import Narrative, Scenario
from folkmoot.worlds.platforms.secrecy.schedule import scheduled

_NUMBERS = ("round", "person", "item", "target")


def whole_log(folder: Path, runs: Runs, repeat: int) -> tuple[ActionLog, Scenario]:
    """With the scenario that names what the log counts."""
    if can_replay(runs) or not (folder / log_file(runs.arm, repeat)).is_file():
        run = replay(runs, repeat, log=True)
        return run.action_log(), run.scenario
    return _from_file(LoggedRun(folder, runs, repeat), scheduled(runs.scenario))


def _from_file(logged: LoggedRun, scenario: Scenario) -> tuple[ActionLog, Scenario]:
    known = [each.id for each in scenario.narratives]
    names = {
        "segment": [each.id for each in scenario.segments],
        "principal": [each.id for each in scenario.principals],
        "platform": list(PLATFORMS),
        "move": list(MOVES),
        "narrative": list(known),
        "text": [],
    }
    pieces: dict[str, list[NDArray[Any]]] = {name: [] for name in (*_NUMBERS, *names)}
    for _, part in logged.parts(*pieces):
        for name in ("narrative", "text"):
            names[name] = list(dict.fromkeys([*names[name], *part[name].used()]))
        for name, column in part.items():
            pieces[name].append(column.places(names[name]) if name in names else column.values)
    table = {name: np.concatenate(each or [np.empty(0, np.int32)]) for name, each in pieces.items()}
    narrative, line, principal = table["narrative"], table["text"], table["principal"]
    lines, added = names["text"], names["narrative"][len(known) :]
    log = ActionLog(
        round=table["round"],
        actor=np.where(principal == NONE, table["person"], scenario.size.crowd + principal),
        segment=table["segment"].astype(np.int16),
        platform=table["platform"].astype(np.int8),
        move=table["move"].astype(np.int8),
        item=table["item"],
        target=table["target"],
        narrative=narrative,
        line=line,
        lines=tuple(lines),
    )

    def voiced(place: int, id: str) -> Narrative:
        """A live voice's argument is named by its words. The log does not hold its stance."""
        said = line[(narrative == place) & (line != NONE)]
        words = lines[said[0]] if len(said) else id
        return Narrative.model_construct(id=id, name=words, text=words, stance=0.0)

    grown = (*scenario.narratives, *(voiced(n, id) for n, id in enumerate(added, len(known))))
    return log, scenario.model_copy(update={"narratives": grown})
