"""Full action logs, as Parquet files that can be read without Folkmoot."""

import hashlib
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.errors import FolkmootError
from folkmoot.core.files import whole_file
from folkmoot.study.folder import log_file
from folkmoot.study.replay import replay
from folkmoot.study.runs import Runs
from folkmoot.worlds.platforms.outcome import MOVES, PLATFORMS, ActionLog
from folkmoot.worlds.platforms.run import Run
from folkmoot.worlds.platforms.scenario import Scenario

_FORMAT = 1
_FORMAT_KEY = b"folkmoot.format"
_REACTIONS = ("reply", "repost", "quote", "like", "dislike")
_ENCODINGS = {"round": "PLAIN", "person": "DELTA_BINARY_PACKED", "item": "DELTA_BINARY_PACKED"}
"""These rise from row to row, so a dictionary would be both slower and larger."""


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


def write_log(path: Path, run: Run, arm: str) -> None:
    """Plays a logged run to its end, and writes as it goes."""
    with whole_file(path) as scratch, scratch.open("wb") as file:
        _write(file, run, arm)


def _write(file: BinaryIO, run: Run, arm: str) -> None:
    import pyarrow.parquet as pq

    tables = (_table(log, run.scenario, arm, run.repeat) for log in run.instalments())
    first = next(tables)
    with pq.ParquetWriter(
        file,
        first.schema,
        compression="zstd",
        use_dictionary=[name for name in first.column_names if name not in _ENCODINGS],
        column_encoding=_ENCODINGS,
        write_statistics=["round"],  # Of the others they would slow the writing, and help nobody.
    ) as writer:
        for table in chain([first], tables):
            writer.write_table(table)


def _table(log: ActionLog, scenario: Scenario, arm: str, repeat: int) -> Any:
    import pyarrow as pa

    def where(given: NDArray[np.bool_], values: NDArray[Any]) -> Any:
        """As `pa.array` with a mask, which takes ten times as long."""
        buffers = [pa.py_buffer(np.packbits(given, bitorder="little")), pa.py_buffer(values)]
        return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)

    def named(codes: NDArray[Any], names: Sequence[str]) -> Any:
        indices = where(codes >= 0, codes.astype(np.int32, copy=False))
        return pa.DictionaryArray.from_arrays(indices, pa.array(names, pa.string()), safe=False)

    crowd = scenario.size.crowd
    is_principal, is_news = log.actor >= crowd, log.actor < 0
    columns = {
        "round": log.round,
        "actor": named(is_principal + np.int8(2) * is_news, ("crowd", "principal", "news")),
        "person": where(~(is_principal | is_news), log.actor),
        "segment": named(log.segment, [segment.id for segment in scenario.segments]),
        "principal": named(log.actor - crowd, [each.id for each in scenario.principals]),
        "platform": named(log.platform, PLATFORMS),
        "move": named(log.move, MOVES),
        "item": where(log.item != -1, log.item),
        "target": where(log.target != -1, log.target),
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


class LoggedRun:
    """The log of any stored run: read from its file, or else played again.

    An action's id is `act-ARM.REPEAT.ROW`. The log stays compressed until a part of it is needed.
    """

    def __init__(self, folder: Path, runs: Runs, repeat: int) -> None:
        import pyarrow as pa
        import pyarrow.compute as pc
        import pyarrow.parquet as pq

        if not 0 <= repeat < len(runs.outcomes):
            raise IndexError(f"the arm {runs.arm} has no run {repeat}")
        self._arm, self._repeat, self._name = runs.arm, repeat, log_file(runs.arm, repeat)
        path, replayed = folder / self._name, io.BytesIO()
        if not path.is_file():
            _write(replayed, replay(runs, repeat, rounds=0, log=True), runs.arm)
        with self._reading():
            self._file = pq.ParquetFile(pa.BufferReader(replayed.getvalue() or path.read_bytes()))
            version = int((self._file.schema_arrow.metadata or {})[_FORMAT_KEY])
        if version > _FORMAT:
            raise FolkmootError(
                f"{self._name} was written by a newer Folkmoot. Upgrade to read it."
            )

        def answered(part: Any) -> NDArray[np.int64]:
            reacts = pc.is_in(part["move"], pa.array(_REACTIONS))
            return np.asarray(part["target"].filter(reacts).drop_null().to_numpy(), np.int64)

        groups = range(self._file.num_row_groups)
        sizes = [self._file.metadata.row_group(group).num_rows for group in groups]
        self._starts = np.cumsum([0, *sizes])
        targets = np.concatenate([answered(self._read(g, "move", "target")) for g in groups])
        self._answered, self._answers = np.unique(targets, return_counts=True)

    @cached_property
    def table(self) -> Any:
        with self._reading():
            return self._file.read(use_threads=False)

    def action(self, row: int) -> Action:
        if not 0 <= row < self._starts[-1]:
            raise IndexError(f"run {self._repeat} has no action {row}")
        group = int(np.searchsorted(self._starts, row, side="right")) - 1
        cells = self._read(group).slice(row - self._starts[group], 1).to_pylist()[0]
        kept = ("round", "person", "principal", "segment", "platform", "move", "narrative", "text")
        item = -1 if cells["item"] is None else cells["item"]
        return Action(
            id=f"act-{self._arm}.{self._repeat}.{row}",
            arm=self._arm,
            repeat=self._repeat,
            reactions=int(self._answers[self._answered == item].sum()),
            **{name: cells[name] for name in kept},
        )

    def most_answered(self) -> Action | None:
        """Of equals, the one with the lowest id."""
        if len(self._answered):
            item = self._answered[self._answers.argmax()]
            for group, start in enumerate(self._starts[:-1]):
                items = self._read(group, "item")["item"].fill_null(-1).to_numpy()
                for row in np.flatnonzero(items == item):
                    return self.action(int(start + row))
        return None

    def _read(self, group: int, *columns: str) -> Any:
        with self._reading():
            return self._file.read_row_group(group, columns or None, use_threads=False)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        import pyarrow as pa

        try:
            yield
        except (OSError, KeyError, pa.ArrowException) as error:
            raise FolkmootError(
                f"{self._name} is damaged. Run the same command again to restore it."
            ) from error
