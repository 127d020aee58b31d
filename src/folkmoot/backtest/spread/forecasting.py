"""Fit the mechanism to past cascades, and carry a new one forward from its first minutes."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite

import numpy as np

from folkmoot.backtest.spread.branching import Sighting, future, window
from folkmoot.backtest.spread.cascades import Cascade
from folkmoot.backtest.spread.luck import Luck, fit_luck
from folkmoot.backtest.spread.outlook import Outlook
from folkmoot.backtest.spread.population import Population, assumed_population, fit_population
from folkmoot.core.errors import InputError
from folkmoot.core.keys import content_key
from folkmoot.core.numerics.odds import softmax

MOST_FITTED = 1000
"""Of a longer history, a sample is fitted. More cases would cost memory and change nothing."""
_LONGEST = 10 * 365 * 1440
_NEGLIGIBLE = 1e-4


@dataclass(frozen=True)
class Fit:
    """What is known of one kind of cascade."""

    population: Population
    luck: Luck


def check_minutes(observed: float, horizon: float) -> None:
    for option, minutes in (("observed", observed), ("horizon", horizon)):
        if not (isfinite(minutes) and 0 <= minutes <= _LONGEST):
            raise InputError(
                f"--{option} is {minutes:g}. Give minutes since the first post, up to ten years."
            )
    if horizon < observed:
        raise InputError(
            f"--horizon ({horizon:g}) is before --observed ({observed:g}). Both are minutes since "
            "the first post, so give a later horizon."
        )


class Forecaster:
    """From one moment to another. Without `interaction`, only the first post draws reactions."""

    def __init__(self, observed: float, horizon: float, *, interaction: bool = True) -> None:
        self._early, self._whole = window(observed, interaction), window(horizon, interaction)
        self._future = future(observed, horizon, interaction)
        self._past: dict[tuple[float, ...], tuple[Sighting, Sighting]] = {}

    def assumed(self) -> Fit:
        """What it would hold with no data at all."""
        return Fit(assumed_population(self._early.branching), Luck())

    def fit(self, history: Sequence[Cascade], *, portable: bool = False) -> Fit:
        """The order of the history plays no part."""
        lives = (past.times[: past.count(self._whole.minutes)] for past in history)
        chosen = sorted(lives, key=content_key)[:MOST_FITTED]
        self._past = {
            times: self._past.get(times) or (self._early.see(times), self._whole.see(times))
            for times in chosen
        }
        early, whole = zip(*(self._past[times] for times in chosen), strict=True)
        population = fit_population(whole, self._early.branching)
        momenta = [population.momentum(seen, self._future) for seen in early]
        finals = [life.count for life in whole]
        return Fit(population, fit_luck(momenta, finals, portable=portable))

    def outlook(self, cascade: Cascade, fits: Sequence[Fit]) -> Outlook:
        """Each kind of cascade counts by how well it explains what was seen."""
        seen = self._early.see(cascade.times)
        if self._whole.minutes == self._early.minutes:
            return Outlook(seen.count, np.array([float(seen.count)]), np.ones(1))
        momenta = [fit.population.momentum(seen, self._future) for fit in fits]
        weights = softmax(np.array([momentum.log_evidence for momentum in momenta]))
        kinds = [
            (weight, fit.luck, momentum)
            for weight, fit, momentum in zip(weights, fits, momenta, strict=True)
            if weight > _NEGLIGIBLE
        ]
        bounds = np.array([luck.bounds(momentum) for _, luck, momentum in kinds])
        steps = np.geomspace(max(bounds.min(), 30), max(bounds.max(), 31), 200)
        further = np.unique(np.concatenate([np.arange(30), [steps[0] - 1], steps]).round())
        at_most = np.average(
            [luck.at_most(momentum, further) for _, luck, momentum in kinds],
            axis=0,
            weights=[weight for weight, _, _ in kinds],
        )
        return Outlook(seen.count, seen.count + further, np.maximum.accumulate(at_most.clip(0, 1)))
