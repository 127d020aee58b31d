"""Full action logs, as Parquet files that can be read without Folkmoot."""

import hashlib
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.errors import FolkmootError
from folkmoot.core.files import whole_file
from folkmoot.store.study import open_study
from folkmoot.study.folder import STUDY, log_file
from folkmoot.study.parquet.columns import NONE, Column, Part
from folkmoot.study.parquet.reading import DamagedError, read_metadata, read_parts
from folkmoot.study.parquet.writing import write_parts
from folkmoot.study.replay import replay
from folkmoot.study.runs import Runs
from folkmoot.worlds.platforms.outcome import MOVES, PLATFORMS, ActionLog
from folkmoot.worlds.platforms.run import Run
from folkmoot.worlds.platforms.scenario import Scenario

_FORMAT = 1
_FORMAT_KEY = "folkmoot.format"
_REACTIONS = ("reply", "repost", "quote", "like", "dislike")
_SHOWN = ("round", "person", "principal", "segment", "platform", "move", "narrative", "text")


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
    metadata = {
        _FORMAT_KEY: str(_FORMAT),
        "folkmoot.origin": "simulated",
        "folkmoot.arm": arm,
        "folkmoot.repeat": str(run.repeat),
    }
    write_parts(file, (_part(log, run.scenario) for log in run.instalments()), metadata)


def _part(log: ActionLog, scenario: Scenario) -> Part:
    crowd = scenario.size.crowd
    is_principal, is_news = log.actor >= crowd, log.actor < 0
    principal = np.where(is_principal, log.actor - crowd, NONE)
    return {
        "round": Column(log.round),
        "actor": Column(is_principal + np.int8(2) * is_news, ("crowd", "principal", "news")),
        "person": Column(np.where(is_principal, NONE, log.actor)),
        "segment": Column(log.segment, [segment.id for segment in scenario.segments]),
        "principal": Column(principal, [each.id for each in scenario.principals]),
        "platform": Column(log.platform, PLATFORMS),
        "move": Column(log.move, MOVES),
        "item": Column(log.item),
        "target": Column(log.target),
        "narrative": Column(log.narrative, [narrative.id for narrative in scenario.narratives]),
        "text": Column(log.line, log.lines),
    }


def _kept(folder: Path, file: str) -> bytes | None:
    """Checked before it is decoded: a changed byte could misquote a post, or crash the decoder."""
    if not ((folder / file).is_file() and (folder / STUDY).is_file()):
        return None
    with open_study(folder / STUDY) as store:
        digests = {log.file: log.digest for log in store.logs()}
    if file not in digests:
        return None
    content = (folder / file).read_bytes()
    if hashlib.sha256(content).hexdigest() != digests[file]:
        raise DamagedError
    return content


def _replayed(runs: Runs, repeat: int) -> bytes:
    file = io.BytesIO()
    _write(file, replay(runs, repeat, rounds=0, log=True), runs.arm)
    return file.getvalue()


class LoggedRun:
    """The log of any stored run: read from its file, or else played again.

    An action's id is `act-ARM.REPEAT.ROW`. The log stays compressed, but for the part in use.
    """

    def __init__(self, folder: Path, runs: Runs, repeat: int) -> None:
        if not 0 <= repeat < len(runs.outcomes):
            raise IndexError(f"the arm {runs.arm} has no run {repeat}")
        self._arm, self._repeat, self._name = runs.arm, repeat, log_file(runs.arm, repeat)
        with self._reading():
            kept = _kept(folder, self._name)
        self._content = kept or _replayed(runs, repeat)
        with self._reading():
            version = int(read_metadata(self._content)[_FORMAT_KEY])
        if version > _FORMAT:
            raise FolkmootError(
                f"{self._name} was written by a newer Folkmoot. Upgrade to read it."
            )
        self._in_use: tuple[range, Part] = range(0), {}
        self.rows, targets = 0, [np.empty(0, np.int64)]
        for rows, part in self.parts("move", "target"):
            target = part["target"].values
            targets.append(target[(part["move"].places(_REACTIONS) != NONE) & (target != NONE)])
            self.rows = rows.stop
        self._answered, self._answers = np.unique(np.concatenate(targets), return_counts=True)

    def parts(self, *columns: str, start: int = 0) -> Iterator[tuple[range, Part]]:
        with self._reading():
            yield from read_parts(self._content, columns, start)

    def action(self, row: int) -> Action:
        if not 0 <= row < self.rows:
            raise IndexError(f"run {self._repeat} has no action {row}")
        rows, part = self._in_use
        if row not in rows:
            rows, part = self._in_use = next(self.parts("item", *_SHOWN, start=row))
        return self._action(rows, part, row - rows.start)

    def worded(self) -> Iterator[Action]:
        """The actions that have a text."""
        return self._where(lambda part: part["text"].values != NONE)

    def most_answered(self) -> Action | None:
        """Of equals, the one with the lowest id."""
        if not len(self._answered):
            return None
        item = self._answered[self._answers.argmax()]
        return next(self._where(lambda part: part["item"].values == item), None)

    def _where(self, holds: Callable[[Part], NDArray[np.bool_]]) -> Iterator[Action]:
        for rows, part in self.parts("item", *_SHOWN):
            for place in np.flatnonzero(holds(part)).tolist():
                self._in_use = rows, part
                yield self._action(rows, part, place)

    def _action(self, rows: range, part: Part, place: int) -> Action:
        return Action(
            id=f"act-{self._arm}.{self._repeat}.{rows[place]}",
            arm=self._arm,
            repeat=self._repeat,
            reactions=int(self._answers[self._answered == part["item"].values[place]].sum()),
            **{name: part[name][place] for name in _SHOWN},
        )

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, KeyError, ValueError, DamagedError) as error:
            raise FolkmootError(
                f"{self._name} is damaged. Run the same command again to restore it."
            ) from error
