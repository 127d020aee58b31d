"""The logarithm of the gamma function, on arrays of positive, finite numbers."""

import math

import numpy as np
from numpy.typing import ArrayLike

from folkmoot.core.numerics.arrays import Floats, polynomial

_STIRLING = (1 / 156, -691 / 360360, 1 / 1188, -1 / 1680, 1 / 1260, -1 / 360, 1 / 12)
_LARGE = 8
"""From here on, those terms of Stirling's series give every digit."""


def log_gamma(values: ArrayLike) -> Floats:
    x = np.asarray(values, np.float64)
    # A small argument is raised by gamma(x + 1) = x gamma(x). Its eight factors pair off.
    is_small, least = x < _LARGE, np.minimum(x, _LARGE)
    pair = least * (least + 7)
    factors = np.where(is_small, pair * (pair + 6) * (pair + 10) * (pair + 12), 1)
    x = x + _LARGE * is_small
    rest = polynomial(_STIRLING, 1 / x / x) / x + math.log(2 * math.pi) / 2
    return np.asarray((x - 0.5) * np.log(x) - x + rest - np.log(factors))
