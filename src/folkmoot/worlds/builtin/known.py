"""A known result: what theory or an experiment found, beside what a world of ours gives."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev
from typing import Literal, Self

from folkmoot.core.numerics.normal import normal_quantile
from folkmoot.core.numerics.student import critical_t

CONFIDENCE = 0.99
"""Of each interval. At 95%, a correct table of twenty random lines would usually show a miss."""

_FLOAT_ERROR = 1e-9


@dataclass(frozen=True)
class Measured:
    """A mean over independent runs, and its interval."""

    mean: float
    low: float
    high: float
    runs: int

    @classmethod
    def exactly(cls, value: float) -> Self:
        """Of one run in which nothing is random."""
        return cls(float(value), float(value), float(value), 1)

    @classmethod
    def over(cls, values: Iterable[float]) -> Self:
        """Student's interval, from one value for each of two or more runs."""
        runs = [float(value) for value in values]
        spread = stdev(runs) / sqrt(len(runs))
        mean, margin = fmean(runs), critical_t(len(runs) - 1, 1 - CONFIDENCE) * spread
        return cls(mean, mean - margin, mean + margin, len(runs))

    @classmethod
    def share(cls, outcomes: Iterable[bool]) -> Self:
        """Wilson's interval, which keeps a width even if every run ends alike."""
        runs = list(outcomes)
        count, z = len(runs), float(normal_quantile((1 + CONFIDENCE) / 2))
        mean, shrink = sum(runs) / count, 1 + z * z / count
        centre = (mean + z * z / (2 * count)) / shrink
        margin = z * sqrt(mean * (1 - mean) / count + (z / (2 * count)) ** 2) / shrink
        return cls(mean, max(centre - margin, 0.0), min(centre + margin, 1.0), count)


@dataclass(frozen=True, kw_only=True)
class KnownResult:
    claim: str
    """The quantity and its set-up, in a few words."""
    source: str
    kind: Literal["analytic", "human"]
    """`analytic` follows from the rules, so a miss is a fault. `human` was observed."""
    reference: float | tuple[float, float]
    """A value, or a range whose ends may be infinite."""
    decimals: int
    """How the reference was rounded: 0.94 at 2 stands for all from 0.935 to 0.945."""
    ours: Measured
    exact: bool = False
    """The reference is not rounded, and `decimals` only says how to print it."""
    fitted: bool = False
    """Some constant behind our value was chosen with this reference in view."""
    note: str = ""

    @property
    def span(self) -> tuple[float, float]:
        given = self.reference
        return given if isinstance(given, tuple) else (given, given)

    @property
    def agrees(self) -> bool:
        """Whether our interval meets the reference. A range has no rounding."""
        rounded = not self.exact and not isinstance(self.reference, tuple)
        slack = _FLOAT_ERROR + (0.5 * 10.0**-self.decimals if rounded else 0)
        low, high = self.span
        return self.ours.low <= high + slack and self.ours.high >= low - slack


Checks = Mapping[str, Callable[[], Iterable[KnownResult]]]
"""A part's `known_results.CHECKS`: for each world's type, the function that runs it."""
