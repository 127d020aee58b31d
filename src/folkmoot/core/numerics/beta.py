"""The beta law, for positive and finite `a` and `b`, by the continued fraction 8.17.22 of the DLMF.

The fraction settles quickly below the law's mean, so above it the law is mirrored.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from folkmoot.core.numerics.arrays import Floats
from folkmoot.core.numerics.gamma import log_gamma

_SETTLED = 1e-14
_STEPS_AT_ONCE = 3


def beta_below(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Floats:
    """The chance of a draw below `x`: the regularised incomplete beta function."""
    a, b, x = (np.asarray(each, np.float64) for each in (a, b, x))
    with np.errstate(divide="ignore", invalid="ignore"):
        logs = a * np.log(x) + b * np.log1p(-x)
    front = np.exp(logs + log_gamma(a + b) - log_gamma(a) - log_gamma(b))
    above = x > (a + 1) / (a + b + 2)
    a, b, x = np.where(above, b, a), np.where(above, a, b), np.where(above, 1 - x, x)
    tail, matters = np.array(front / a), front > 0
    tail[matters] *= _fractions(a[matters], b[matters], x[matters])
    return np.where(above, 1 - tail, tail)


def one_beta_below(a: float, b: float, x: float, rest: float) -> float:
    """The same for one number, at a tenth of the cost. `rest` is 1 - `x`, with all its digits."""
    if x == 0 or rest == 0:
        return float(rest == 0)
    logs = a * math.log(x) + b * math.log(rest)
    front = math.exp(logs + math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b))
    if above := x > (a + 1) / (a + b + 2):
        a, b, x = b, a, rest
    done, is_moving, state = 0, True, _begun(a, b, x)
    while is_moving:
        is_moving, state = _advanced(done, a, b, x, *state)
        done += _STEPS_AT_ONCE
    tail = front / a * float(state[0])
    return 1 - tail if above else tail


def _fractions(a: Floats, b: Floats, x: Floats) -> Floats:
    found, places = np.empty(len(x)), np.arange(len(x))
    done, state = 0, _begun(a, b, x)
    while len(places):
        is_moving, state = _advanced(done, a, b, x, *state)
        found[places], moving = state[0], np.flatnonzero(is_moving)
        places = places[moving]
        a, b, x, *state = (each[moving] for each in (a, b, x, *state))
        done += _STEPS_AT_ONCE
    return found


def _begun(a: Any, b: Any, x: Any) -> list[Any]:
    return [1 / (1 - (a + b) * x / (a + 1))] * 3


def _advanced(
    done: int, a: Any, b: Any, x: Any, top: Any, last_top: Any, last_bottom: Any
) -> tuple[Any, list[Any]]:
    """The forward recurrence. Its last convergents are `top / 1` and `last_top / last_bottom`."""
    for step in range(done + 1, done + 1 + _STEPS_AT_ONCE):
        before, level, rising = top, a + 2 * step, a + step
        share = x / level
        even = share * step * (b - step) / (level - 1)
        odd = share * rising * (rising + b) / (level + 1)
        last_top, last_bottom = top + even * last_top, 1 + even * last_bottom
        scale = 1 / (last_bottom - odd)
        top = (last_top - odd * top) * scale
        last_top, last_bottom = last_top * scale, last_bottom * scale
    return abs(top - before) > _SETTLED * abs(top), [top, last_top, last_bottom]
