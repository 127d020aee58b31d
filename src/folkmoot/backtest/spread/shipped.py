"""The kinds of cascade that a forecast knows when it is given no history."""

from dataclasses import replace

import numpy as np

from folkmoot.backtest.spread.branching import BRANCHING
from folkmoot.backtest.spread.forecasting import Fit
from folkmoot.backtest.spread.luck import Luck
from folkmoot.backtest.spread.population import Population
from folkmoot.core.tables import load_table


def shipped_fits(observed: float, horizon: float) -> list[Fit]:
    """`benchmarks/fit_spread.py` fitted them for one window. A longer leap leaves more to luck."""
    table = load_table("folkmoot.backtest.spread", "kinds")
    leap = _leap(observed, horizon) / _leap(table["observed"], table["horizon"])
    fits = []
    for kind in table["kinds"].values():
        luck = Luck(**kind["luck"])
        luck = replace(
            luck,
            drift=luck.drift * min(leap, 1),
            log_spread=luck.log_spread + float(np.log(np.clip(leap, 0.1, 3))) / 4,
        )
        population = Population(np.array(kind["mean"]), np.array(kind["covariance"]), BRANCHING)
        fits.append(Fit(population, luck))
    return fits


def _leap(observed: float, horizon: float) -> float:
    return float(np.log1p(horizon) - np.log1p(observed))
