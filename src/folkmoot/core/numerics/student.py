"""Student's t law, for whole degrees of freedom. With fewer than one, all is NaN."""

import math
from functools import lru_cache

from folkmoot.core.numerics.beta import one_beta_below
from folkmoot.core.numerics.roots import find_root


def t_beyond(freedom: int, t: float) -> float:
    """The chance of a draw further from zero than `t`, on either side."""
    if freedom < 1:
        return math.nan
    square = float(t) * float(t)
    whole = freedom + square
    return one_beta_below(freedom / 2, 0.5, freedom / whole, square / whole)


@lru_cache(maxsize=4096)
def critical_t(freedom: int, false_alarm: float) -> float:
    """The inverse of `t_beyond`."""
    if freedom < 1 or not 0 <= false_alarm <= 1:
        return math.nan
    if false_alarm == 0:
        return math.inf
    low, high = 0.0, 4.0
    while t_beyond(freedom, high) > false_alarm:
        low, high = high, 2 * high
    return find_root(lambda t: t_beyond(freedom, t) - false_alarm, low, high, 1e-13)
