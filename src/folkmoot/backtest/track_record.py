"""The backtests' main figures, as they ship and as a study keeps them.

`python -m benchmarks.track_record DATA` writes `track_record.json`.
"""

from functools import cache
from importlib.resources import files
from typing import Literal

from folkmoot.backtest.result import Better, Range, Split, Unit, Verdict
from folkmoot.backtest.wording import Wording
from folkmoot.study.decision import Frozen

Part = Literal["spread", "messages", "surveys", "cascades", "network"]


class Line(Frozen):
    """The product's score, beside a baseline's or beside the real thing."""

    measure: Wording
    better: Better
    unit: Unit
    ours: Range
    against: Wording
    theirs: Range
    verdict: Verdict | None


class Check(Frozen):
    id: str
    part: Part
    task: Wording
    data: Wording
    model: str | None
    """None where no back end plays a part."""
    split: Split
    command: str
    lines: tuple[Line, ...]
    """The first is the headline."""


class TrackRecord(Frozen):
    format: Literal[1] = 1
    checks: tuple[Check, ...]

    def check(self, id: str) -> Check:
        return {each.id: each for each in self.checks}[id]


@cache
def shipped_track_record() -> TrackRecord:
    return TrackRecord.model_validate_json((files(__package__) / "track_record.json").read_bytes())
