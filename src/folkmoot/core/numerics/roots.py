"""Where a function of one number crosses zero."""

import math
from collections.abc import Callable


def find_root(function: Callable[[float], float], low: float, high: float, within: float) -> float:
    """By Brent's (1973) method: interpolation while that closes in quickly, and else halving."""
    last, best = (low, function(low)), (high, function(high))
    if not last[1] * best[1] <= 0:
        raise ValueError(f"the function does not change its sign between {low} and {high}")
    across, step, step_before = last, high - low, high - low
    while True:
        if abs(across[1]) < abs(best[1]):
            last, best, across = best, across, best
        least = within / 2 + 2 * math.ulp(best[0])
        half = (across[0] - best[0]) / 2
        if best[1] == 0 or abs(half) < least:
            return best[0]
        is_closing = abs(step_before) > least and abs(best[1]) < abs(last[1])
        guess = _step_to_zero(best, last, across) if is_closing else math.inf
        if 2 * abs(guess) < min(abs(step_before), 3 * abs(half) - least):
            step, step_before = guess, step
        else:
            step = step_before = half
        x = best[0] + (step if abs(step) > least else math.copysign(least, half))
        last, best = best, (x, function(x))
        if (best[1] > 0) == (across[1] > 0):
            across, step, step_before = last, x - last[0], x - last[0]


def _step_to_zero(*points: tuple[float, float]) -> float:
    """From the first point, with x as a polynomial in y through those that differ."""
    origin, by_height = points[0][0], {y: x for x, y in points}
    return sum(
        (x - origin) * math.prod(other / (other - y) for other in by_height if other != y)
        for y, x in by_height.items()
    )
