"""Weights that favour near trials, without resting on only a few."""

import numpy as np

from folkmoot.backtest.calibration.shapes import Floats


def effective(weights: Floats) -> float:
    """The number of equal weights that would tell as much."""
    return float(weights.sum() ** 2 / (weights @ weights))


def tempered(weights: Floats, misfits: Floats, fewest: float) -> Floats:
    """The weights times a normal kernel, widened until `fewest` count, or nearly all that did."""
    fewest = min(fewest, 0.9 * effective(weights))
    misfits = np.maximum(0, misfits - misfits[weights > 0].min())
    while effective(tried := weights * np.exp(-misfits / 2)) < fewest:
        misfits = misfits / 1.2
    return np.asarray(tried / tried.sum())
