"""Full action logs, as Parquet files that can be read without Folkmoot."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.errors import FolkmootError
from folkmoot.core.files import whole_file
from folkmoot.study.folder import log_file
from folkmoot.study.replay import replay
from folkmoot.study.runs import Runs
from folkmoot.worlds.platforms.outcome import MOVES, PLATFORMS, ActionLog
from folkmoot.worlds.platforms.scenario import Scenario

_FORMAT = 1
_FORMAT_KEY = b"folkmoot.format"
_REACTIONS = ("reply", "repost", "quote", "like", "dislike")


@dataclass(frozen=True)
class Action:
    """One row of a log. `principal`, `segment` and `narrative` are ids of the scenario."""

    id: str
    arm: str
    repeat: int
    round: int
    person: int | None
    principal: str | None
    segment: str | None
    platform: str
    move: str
    narrative: str | None
    text: str | None
    reactions: int
    """Replies, reposts, quotes, likes and dislikes that answered it."""


def file_digest(path: Path) -> str:
    """Empty for a file that is not there."""
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_log(path: Path, log: ActionLog, scenario: Scenario, arm: str, repeat: int) -> None:
    import pyarrow.parquet as pq

    with whole_file(path) as scratch, scratch.open("wb") as file:
        pq.write_table(_table(log, scenario, arm, repeat), file, compression="zstd")


def _table(log: ActionLog, scenario: Scenario, arm: str, repeat: int) -> Any:
    import pyarrow as pa

    def named(codes: NDArray[Any], names: Sequence[str]) -> Any:
        indices = pa.array(codes.astype(np.int32), mask=codes < 0)
        return pa.DictionaryArray.from_arrays(indices, pa.array(names, pa.string()))

    crowd = scenario.size.crowd
    in_crowd = (log.actor >= 0) & (log.actor < crowd)
    role = np.where(in_crowd, 0, np.where(log.actor < 0, 2, 1))
    columns = {
        "round": log.round,
        "actor": named(role, ("crowd", "principal", "news")),
        "person": pa.array(log.actor, mask=~in_crowd),
        "segment": named(log.segment, [segment.id for segment in scenario.segments]),
        "principal": named(log.actor - crowd, [each.id for each in scenario.principals]),
        "platform": named(log.platform, PLATFORMS),
        "move": named(log.move, MOVES),
        "item": pa.array(log.item, mask=log.item == -1),
        "target": pa.array(log.target, mask=log.target == -1),
        "narrative": named(log.narrative, [narrative.id for narrative in scenario.narratives]),
        "text": named(log.line, log.lines),
    }
    metadata = {
        _FORMAT_KEY: str(_FORMAT),
        "folkmoot.origin": "simulated",
        "folkmoot.arm": arm,
        "folkmoot.repeat": str(repeat),
    }
    return pa.table(columns, metadata=metadata)


def _read_table(folder: Path, file: str) -> Any:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with (folder / file).open("rb") as opened:
            table = pq.ParquetFile(opened).read(use_threads=False)
        version = int((table.schema.metadata or {})[_FORMAT_KEY])
    except (OSError, KeyError, pa.ArrowException) as error:
        raise FolkmootError(
            f"{file} is damaged. Run the same command again to restore it."
        ) from error
    if version > _FORMAT:
        raise FolkmootError(f"{file} was written by a newer Folkmoot. Upgrade to read it.")
    return table


class LoggedRun:
    """The log of any stored run: read from its file, or else played again.

    An action's id is `act-ARM.REPEAT.ROW`.
    """

    def __init__(self, folder: Path, runs: Runs, repeat: int) -> None:
        import pyarrow as pa
        import pyarrow.compute as pc

        if not 0 <= repeat < len(runs.outcomes):
            raise IndexError(f"the arm {runs.arm} has no run {repeat}")
        if (folder / log_file(runs.arm, repeat)).is_file():
            self.table = _read_table(folder, log_file(runs.arm, repeat))
        else:
            run = replay(runs, repeat, log=True)
            self.table = _table(run.action_log(), run.scenario, runs.arm, repeat)
        self._arm, self._repeat = runs.arm, repeat
        self._items = self.table["item"].fill_null(-1).to_numpy()
        reacts = pc.is_in(self.table["move"], pa.array(_REACTIONS))
        self._answered = self.table["target"].filter(reacts).drop_null().to_numpy()

    def action(self, row: int) -> Action:
        if not 0 <= row < len(self._items):
            raise IndexError(f"run {self._repeat} has no action {row}")
        cells = self.table.slice(row, 1).to_pylist()[0]
        kept = ("round", "person", "principal", "segment", "platform", "move", "narrative", "text")
        return Action(
            id=f"act-{self._arm}.{self._repeat}.{row}",
            arm=self._arm,
            repeat=self._repeat,
            reactions=int(np.count_nonzero(self._answered == self._items[row])),
            **{name: cells[name] for name in kept},
        )

    def most_answered(self) -> Action | None:
        items, counts = np.unique(self._answered, return_counts=True)
        counts[~np.isin(items, self._items)] = 0
        if not counts.any():
            return None
        return self.action(int(np.argmax(self._items == items[counts.argmax()])))
