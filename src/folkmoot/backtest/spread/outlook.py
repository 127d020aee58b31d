"""The law of one cascade's count at the horizon."""

from dataclasses import dataclass

import numpy as np

from folkmoot.backtest.spread.branching import Floats

LEVEL = 0.9


@dataclass(frozen=True)
class Outlook:
    seen: int
    """Posts so far. The count cannot fall."""
    counts: Floats
    """Rising whole numbers. Each stands for those above the one before, up to itself."""
    at_most: Floats
    """The chance of no more than each."""

    def centre(self) -> float:
        """The geometric mean, which errs least in ratio. It is kept inside the usual interval."""
        chances = np.diff(self.at_most, prepend=0)
        middles = np.append(self.counts[0], (self._starts()[1:] + self.counts[1:]) / 2)
        mean = np.exp(chances @ np.log(middles) / chances.sum())
        return float(np.clip(mean, *self.interval(LEVEL)))

    def quantile(self, level: float) -> int:
        return int(self.counts[np.searchsorted(self.at_most[:-1], level)])

    def interval(self, level: float) -> tuple[int, int]:
        """The shortest in ratio that holds this chance. Equal tails would be wider, and would
        cover too much, since the likeliest outcome is often that nothing more happens.
        """
        ends = np.searchsorted(self.at_most, np.append(0, self.at_most[:-1]) + level)
        possible = ends < len(self.counts)
        if not possible.any():
            return self.seen, int(self.counts[-1])
        lows, highs = self._starts()[possible], self.counts[ends[possible]]
        best = np.argmin(highs / lows)
        return int(lows[best]), int(highs[best])

    def _starts(self) -> Floats:
        return np.append(self.seen, self.counts[:-1] + 1)
