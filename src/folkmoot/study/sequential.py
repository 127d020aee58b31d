"""Intervals and tests that stay valid however often they are looked at.

They come from Student's t with a normal prior on the standardised effect (Lai 1976; Wang and
Ramdas 2023). Where the mean is the one tested, its Bayes factor is a martingale, so by Ville's
inequality it ever reaches 1 / alpha with a chance of at most alpha.
"""

from math import exp, inf, log, sqrt


def critical(count: int, false_alarm: float) -> float:
    """The standard errors, either way, of an interval that holds at every count at once."""
    root = (false_alarm**2 / (count + 1)) ** (1 / count)
    room = root * (count + 1) - 1
    return sqrt((count - 1) * (count + 1) * (1 - root) / room) if room > 0 else inf


def chance(count: int, t: float) -> float:
    """The p-value of a t statistic: the least `false_alarm` whose interval leaves out zero."""
    rest = count - 1
    growth = log((rest + t**2) / (rest + t**2 / (count + 1)))
    return min(1.0, exp((log(count + 1) - count * growth) / 2))


def surely_rarer(hits: int, count: int, share: float, false_alarm: float) -> bool:
    """Whether hits come less often than `share`, which is over half: Wald's test against a coin."""
    evidence = hits * log(0.5 / share) + (count - hits) * log(0.5 / (1 - share))
    return evidence >= -log(false_alarm)
