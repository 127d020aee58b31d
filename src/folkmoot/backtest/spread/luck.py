"""What happens to a cascade that its first minutes could not show.

Its fitness drifts, by a log-normal factor. It may find a second audience, whose size owes nothing
to the first. And where a history kept only cascades that grew to some size, so will it.
"""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace

import numpy as np

from folkmoot.backtest.spread.branching import Floats
from folkmoot.backtest.spread.population import Momentum
from folkmoot.core.numerics.beta import beta_below
from folkmoot.core.numerics.descent import minimise, with_slope
from folkmoot.core.numerics.gamma import log_gamma
from folkmoot.core.numerics.odds import log_of_sum

_DRAWS = np.linspace(-4.2, 4.2, 25)
_CHANCES = np.exp(-(_DRAWS**2) / 2) / np.exp(-(_DRAWS**2) / 2).sum()
_BLUR = 0.7 * (_DRAWS[1] - _DRAWS[0])
"""Each draw is blurred into its neighbours, or large counts would have a comb for a law."""
_LATITUDE = np.array([0.7, 0.5, 0.7, 0.5, 0.3, 3.0])
"""How far each fitted field of `Luck` is expected to lie from its assumed value."""
_PORTABLE = 4
"""So many of those fields hold for other sets and windows too."""
_ENOUGH = 20
"""Cascades, for their smallest to say anything of a least size."""
_TINY = 1e-12


@dataclass(frozen=True)
class Luck:
    drift: float = 0.0
    """The log of the usual factor on the mechanism's expectation."""
    log_spread: float = -0.5
    log_burst: float = 0.0
    """Of a factor on the variance that families of reactions add."""
    log_doubt: float = -0.3
    """Of a factor on the doubt about the cascade's own values."""
    persistence: float = 1.0
    """The power to which the pace of a cascade, against the usual pace, carries on."""
    log_second: float = -30.0
    """Of the reactions from a second audience."""
    usual_pace: float = 0.0
    least: int = 0
    """The count that a cascade had to reach, to be in the history."""

    def at_most(self, momentum: Momentum, further: Floats) -> Floats:
        """The chance of no more than each number of further reactions."""
        size, chance = self._laws(np.array([astuple(momentum)]))
        short = np.array([self.least - momentum.count])
        above = beta_below(further[:, None] + 1, size, 1 - chance) @ _CHANCES
        kept = _at_least(short, size, chance)
        below: Floats = np.where(further < short, 0, 1 - above / kept)
        return below

    def bounds(self, momentum: Momentum) -> tuple[float, float]:
        """Further reactions outside these are too unlikely to matter."""
        size, chance = self._laws(np.array([astuple(momentum)]))
        means, short = size * (1 - chance) / chance, self.least - momentum.count
        return max(means.min() / 2, short), max(
            3 * means.max() + 30 * momentum.family**2, 8 * short
        )

    def surprise(self, momenta: Floats, further: Floats) -> float:
        """Minus the log of the chance that these cascades drew so many further reactions."""
        size, chance = self._laws(momenta)
        drawn = further[:, None]
        each = log_gamma(drawn + size) - log_gamma(size) - log_gamma(drawn + 1)
        each += size * np.log(chance) + drawn * np.log1p(-chance)
        kept = _at_least(self.least - momenta[:, 0], size, chance)
        return float(np.log(kept).sum() - log_of_sum(each + np.log(_CHANCES)).sum())

    def _laws(self, momenta: Floats) -> tuple[Floats, Floats]:
        """A negative binomial law for each cascade and draw, as its size and chance."""
        count, log_further, doubt, family, _ = momenta.T[..., None]
        pace = log_further - np.log(count) - self.usual_pace
        centre = log_further + self.drift + (self.persistence - 1) * pace
        spread = np.sqrt(np.exp(2 * self.log_spread) + np.exp(self.log_doubt) * doubt)
        mean = np.exp(np.logaddexp(centre, self.log_second) + spread * _DRAWS) + _TINY
        excess = np.exp(self.log_burst) * (family**2 - 1) + (_BLUR * spread) ** 2 * mean + 1e-3
        return mean / excess, 1 / (1 + excess)


def fit_luck(momenta: Sequence[Momentum], finals: Sequence[int], *, portable: bool = False) -> Luck:
    """The likeliest, given the count that each cascade came to.

    A `portable` fit leaves out what adapts to one set: persistence, second audience and least size.
    """
    seen = np.array([astuple(each) for each in momenta])
    further = np.array(finals) - seen[:, 0]
    start = Luck(usual_pace=float(np.mean(seen[:, 1] - np.log(seen[:, 0]))))
    least = _least(finals, seen[:, 0].min())
    if portable:
        # Those that were large enough already were not kept for their later luck.
        further, seen = further[seen[:, 0] >= least], seen[seen[:, 0] >= least]
    else:
        start = replace(start, log_second=float(np.median(seen[:, 1])) - 3, least=least)
    latitude = _LATITUDE[:_PORTABLE] if portable else _LATITUDE
    assumed, fixed = np.array(astuple(start)[: len(latitude)]), astuple(start)[len(latitude) :]

    def cost(steps: Floats) -> float:
        luck = Luck(*(assumed + steps * latitude), *fixed)
        return luck.surprise(seen, further) + float(steps @ steps) / 2

    steps = minimise(with_slope(cost), np.zeros(len(assumed)), reach=6)
    luck = Luck(*(assumed + steps * latitude).tolist(), *fixed)
    # The fit is itself in doubt, the more so the shorter the history.
    wider = float(np.log1p(2 * len(steps) / len(seen)))
    return replace(luck, log_spread=luck.log_spread + wider / 2, log_doubt=luck.log_doubt + wider)


def _least(finals: Sequence[int], least_seen: float) -> int:
    """A little under the smallest, if some cascade had to grow to get there."""
    if len(finals) < _ENOUGH:
        return 0
    smallest, _, third = sorted(finals)[:3]
    least = round(smallest**2 / third)
    return least if least > least_seen else 0


def _at_least(needed: Floats, size: Floats, chance: Floats) -> Floats:
    reached, short = np.ones(len(needed)), needed > 0
    reached[short] = beta_below(needed[short, None], size[short], 1 - chance[short]) @ _CHANCES
    return np.maximum(reached, 1e-300)
