"""The assumptions that a result hangs on, and how far off each must be to reverse it.

Every repeat redraws all the assumptions, so the runs are already a random experiment on them.
The result is fitted as a straight line in the few that stand out.
"""

from dataclasses import dataclass
from itertools import pairwise
from math import sqrt

import numpy as np

from folkmoot.core.numerics.student import critical_t
from folkmoot.study.contrasts import FALSE_ALARM, Pair, contrast
from folkmoot.study.estimates import PERCENTILES, Values, drawn, estimate
from folkmoot.study.ranking import measure_of, rank
from folkmoot.study.runs import Study
from folkmoot.worlds.platforms.arms import BASELINE, STATEMENT

FEWEST_TO_FIT = 10
"""With fewer repeats, nothing is said of what the result hangs on."""

_MOST_HINGES = 4
_NEGLIGIBLE = 1e-9
_JUDGEMENTS = ("appeal.", "leaning.")  # From -1 to 1.


@dataclass(frozen=True)
class Interval:
    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Hinge:
    """Of the lead of `arm` over `against`; or, where they are one arm, of its net support."""

    arm: str
    against: str
    assumption: str
    """As in `Outcome.assumptions`. One that is an arm's own ends in a dot and the arm's name."""
    drawn: Interval
    """The mean of its draws, with their 5th and 95th percentiles."""
    when_low: Interval
    when_high: Interval
    """The result at those percentiles, with the other assumptions at their means."""
    explained: float
    """The share of the result's variance that the fit loses without it."""
    turn: Interval | None
    """The value at which the result changes sign, if the line gets there."""
    seen: bool
    """Whether runs drew it past the turn and did reverse. If not, the turn is extrapolated."""

    @property
    def id(self) -> str:
        return f"hinge-{self.arm}.{self.against}.{self.assumption}"

    @property
    def distance(self) -> float:
        """From the mean draw to the turn, in widths of the range drawn."""
        gap = abs(self.turn.mean - self.drawn.mean) if self.turn else np.inf
        return gap / max(self.drawn.high - self.drawn.low, _NEGLIGIBLE)


def deciding_pairs(study: Study) -> list[Pair]:
    """The leader against each rival, then each rival against the next; or the baseline alone."""
    if len(study.arms) == 1:
        return [(BASELINE, BASELINE)]
    ranking = rank(study)
    rivals = ranking.rivals
    return [(ranking.leader, each) for each in rivals] + list(pairwise(rivals))


def hinges(study: Study, arm: str, against: str) -> list[Hinge]:
    """The one that moves the result most comes first."""
    if study.scenario.size.repeats < FEWEST_TO_FIT:
        return []
    if arm == against:
        result = estimate(study.arms[arm], "margin").values
    else:
        result = contrast(study, arm, against, measure_of(study)).values
    draws = _draws(study, arm, against)
    chosen = _choose(result, draws)
    fit = _Fit(result, [draws[key] for key in chosen])
    found = [
        _hinge((arm, against), key, draws[key], fit, place)
        for place, key in enumerate(chosen)
        if fit.strength(place) > critical_t(fit.freedom, FALSE_ALARM)
    ]
    return sorted(found, key=lambda each: -abs(each.when_high.mean - each.when_low.mean))


def _draws(study: Study, *arms: str) -> dict[str, Values]:
    shared = study.baseline.outcomes[0].assumptions
    return {
        key if key in shared else f"{key}.{arm}": drawn(study.arms[arm], key)
        for arm in arms
        for key in study.arms[arm].outcomes[0].assumptions
    }


class _Fit:
    """Least squares on centred columns, so that the level is the mean result."""

    def __init__(self, result: Values, columns: list[Values]) -> None:
        self.result, self.level = result, float(result.mean())
        self.freedom = len(result) - len(columns) - 1
        centred = np.array([each - each.mean() for each in columns]).reshape(-1, len(result))
        self._inverse = np.linalg.inv(centred @ centred.T)
        self.slopes = self._inverse @ centred @ (result - self.level)
        residuals = result - self.level - self.slopes @ centred
        self.noise = max(float(residuals @ residuals) / self.freedom, _NEGLIGIBLE**2)

    @property
    def level_variance(self) -> float:
        return self.noise / len(self.result)

    def slope_variance(self, place: int) -> float:
        return self.noise * float(self._inverse[place, place])

    def strength(self, place: int) -> float:
        """The size of a slope's t-statistic."""
        return abs(float(self.slopes[place])) / sqrt(self.slope_variance(place))


def _choose(result: Values, draws: dict[str, Values]) -> list[str]:
    """The statements' own appeals, then each further draw that is beyond chance among so many."""
    chosen: list[str] = []

    def adds_something(key: str) -> bool:
        table = np.array([draws[each] - draws[each].mean() for each in (*chosen, key)])
        return bool(np.linalg.matrix_rank(table, tol=_NEGLIGIBLE**0.5) > len(chosen))

    for key in draws:
        if key.startswith(f"appeal.{STATEMENT}.") and adds_something(key):
            chosen.append(key)
    while len(chosen) < _MOST_HINGES:
        columns = [draws[key] for key in chosen]
        fits = {key: _Fit(result, [*columns, draws[key]]) for key in filter(adds_something, draws)}
        best = max(fits, key=lambda key: fits[key].strength(-1), default=None)
        if best is None:
            break
        if fits[best].strength(-1) <= critical_t(fits[best].freedom, FALSE_ALARM / len(fits)):
            break
        chosen.append(best)
    return chosen


def _hinge(pair: Pair, key: str, values: Values, fit: _Fit, place: int) -> Hinge:
    centre, slope = float(values.mean()), float(fit.slopes[place])
    critical = critical_t(fit.freedom, FALSE_ALARM)

    def result_at(value: float) -> Interval:
        step = value - centre
        half = critical * sqrt(fit.level_variance + step**2 * fit.slope_variance(place))
        mean = fit.level + slope * step
        return Interval(mean, mean - half, mean + half)

    # Fieller's interval: all the values at which the fitted result cannot be told from zero.
    steps = np.roots(
        [
            slope**2 - critical**2 * fit.slope_variance(place),
            2 * fit.level * slope,
            fit.level**2 - critical**2 * fit.level_variance,
        ]
    ).real
    step = -fit.level / slope
    past = fit.result[(values - centre - step) * step >= 0] * fit.level
    judged = key.startswith(_JUDGEMENTS)
    # What two arms share mostly scales their gap, so a line through it would cross zero where
    # the gap only fades. It is not extended, and a stray run does not vouch for it.
    extends = judged and (pair[0] == pair[1] or key.count(".") > 1)
    seen = bool((past < 0).any() if extends else past.sum() < 0)
    least, most = (-1.0, 1.0) if judged else (0.0, 1.0 if key.startswith("share.") else np.inf)
    ends = np.clip(centre + np.sort(steps), least, most).tolist()
    reached = seen or (extends and least <= centre + step <= most)
    low, high = np.percentile(values, PERCENTILES).tolist()
    return Hinge(
        *pair,
        assumption=key,
        drawn=Interval(centre, low, high),
        when_low=result_at(low),
        when_high=result_at(high),
        explained=fit.strength(place) ** 2 * fit.noise / float(fit.result.var() * len(values)),
        turn=Interval(centre + step, *ends) if reached else None,
        seen=seen,
    )
