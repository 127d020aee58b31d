"""The lowest point of a smooth cost of a few numbers, within bounds."""

from collections.abc import Callable

import numpy as np

from folkmoot.core.numerics.arrays import Floats

Sloped = Callable[[Floats], tuple[float, Floats]]
"""Gives a cost and its gradient."""

_NEGLIGIBLE = 1e-6
"""Of a cost that is the logarithm of a chance."""
_MOST_TRIES = 200
_ENOUGH_FALL = 1e-4
"""Of the fall that the slope promises (Armijo's rule)."""
_NUDGE = 1e-6


def with_slope(cost: Callable[[Floats], float]) -> Sloped:
    """By forward differences."""

    def sloped(point: Floats) -> tuple[float, Floats]:
        here = cost(point)
        nudged = [cost(each) for each in point + _NUDGE * np.eye(len(point))]
        return here, (np.array(nudged) - here) / _NUDGE

    return sloped


def minimise(cost: Sloped, start: Floats, *, reach: float) -> Floats:
    """By projected BFGS, moving no number by more than `reach`. Their scale should be about 1.

    It ends when the cost has next to nothing left to fall, or at the best point it can find.
    """
    lows, highs, point = start - reach, start + reach, start
    value, slope = cost(point)
    curvature, tries = np.eye(len(point)), 0
    while True:
        free = ~((point <= lows) & (slope > 0) | (point >= highs) & (slope < 0))
        heading = np.zeros(len(point))
        heading[free] = -np.linalg.solve(curvature[np.ix_(free, free)], slope[free])
        if not -slope @ heading / 2 > _NEGLIGIBLE:
            break
        heading /= max(1, np.abs(heading).max())
        # A step that promises less would only follow the rounding of a large cost.
        while -slope @ heading > _NEGLIGIBLE and (tries := tries + 1) <= _MOST_TRIES:
            tried = np.clip(point + heading, lows, highs)
            new_value, new_slope = cost(tried)
            promised = float(slope @ (tried - point))
            if promised < 0 and new_value <= value + _ENOUGH_FALL * promised:
                break
            heading *= _retreat(promised, new_value - value)
        else:
            break
        curvature = _updated(curvature, tried - point, new_slope - slope)
        point, value, slope = tried, new_value, new_slope
    return point


def _retreat(promised: float, change: float) -> float:
    """The share of a failed step at which a parabola through its ends is lowest."""
    if not promised < min(change, 0):
        return 0.5
    return min(max(promised / (promised - change) / 2, 0.1), 0.5)


def _updated(curvature: Floats, step: Floats, turn: Floats) -> Floats:
    """With Powell's damping, which keeps the curvature positive where the cost's is not."""
    expected = curvature @ step
    bend, seen = step @ expected, step @ turn
    if seen < 0.2 * bend:
        turn = expected + 0.8 * bend / (bend - seen) * (turn - expected)
    gained = np.outer(turn, turn) / (step @ turn) - np.outer(expected, expected) / bend
    return np.asarray(curvature + gained)
