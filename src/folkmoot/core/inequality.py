import math

import numpy as np
from numpy.typing import ArrayLike


def gini(holdings: ArrayLike) -> float:
    """0 if all hold the same, near 1 if one holds all. NaN if nobody holds anything."""
    ordered = np.sort(np.asarray(holdings, np.float64))
    count, total = len(ordered), ordered.sum()
    if total <= 0:
        return math.nan
    return float((2 * np.arange(1, count + 1) - count - 1) @ ordered / (count * total))
