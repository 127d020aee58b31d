"""What the numerical functions share: their type of array, and polynomials."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def polynomial(coefficients: Sequence[float], x: Any) -> Any:
    """From the highest power down. Unlike `np.polyval`, it makes one array, or none for a float."""
    total = coefficients[0] * x
    for coefficient in coefficients[1:-1]:
        total += coefficient
        total *= x
    total += coefficients[-1]
    return total
