"""Forecasts with no mechanism: straight lines through the logs of past counts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from folkmoot.backtest.spread.branching import Floats
from folkmoot.backtest.spread.cascades import Cascade
from folkmoot.core.numerics.normal import normal_quantile


@dataclass(frozen=True)
class LogNormal:
    log_centre: float
    spread: float
    seen: int
    """No count falls below this, so neither does an interval."""

    def centre(self) -> float:
        return max(float(np.exp(self.log_centre)), self.seen)

    def interval(self, level: float) -> tuple[float, float]:
        reach = self.spread * normal_quantile((1 + level) / 2)
        low, high = np.maximum(np.exp(self.log_centre + np.array([-reach, reach])), self.seen)
        return float(low), float(high)


@dataclass(frozen=True)
class Baselines:
    observed: float
    horizon: float

    def no_growth(self, train: Sequence[Cascade], test: Sequence[Cascade]) -> list[LogNormal]:
        return [LogNormal(0, 0, case.count(self.observed)) for case in test]

    def szabo_huberman(self, train: Sequence[Cascade], test: Sequence[Cascade]) -> list[LogNormal]:
        """The early count, times one factor."""
        return self._line(train, test, terms=1)

    def regression(self, train: Sequence[Cascade], test: Sequence[Cascade]) -> list[LogNormal]:
        """The factor also depends on the early count, and on how much of it came late."""
        return self._line(train, test, terms=3)

    def unconditioned(self, train: Sequence[Cascade], test: Sequence[Cascade]) -> list[LogNormal]:
        """The past counts, whatever was seen."""
        finals = np.log([case.count(self.horizon) for case in train])
        return [LogNormal(finals.mean(), finals.std(), 1) for _ in test]

    def _line(
        self, train: Sequence[Cascade], test: Sequence[Cascade], terms: int
    ) -> list[LogNormal]:
        known = self._terms(train)
        growth = np.log([case.count(self.horizon) for case in train]) - known[:, 1]
        weights = np.linalg.lstsq(known[:, :terms], growth)[0]
        misses = growth - known[:, :terms] @ weights
        spread = float(np.sqrt(misses @ misses / max(len(train) - terms, 1)))
        return [
            LogNormal(row[1] + row[:terms] @ weights, spread, case.count(self.observed))
            for row, case in zip(self._terms(test), test, strict=True)
        ]

    def _terms(self, cases: Sequence[Cascade]) -> Floats:
        moments = (self.observed, self.observed / 2)
        seen, half = np.log([[case.count(moment) for case in cases] for moment in moments])
        return np.column_stack([np.ones(len(cases)), seen, seen - half])
