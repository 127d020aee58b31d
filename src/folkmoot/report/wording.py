"""The rules by which the data chooses the words."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from folkmoot.core.graph import CLEAR_SIDE
from folkmoot.study.estimates import Estimate

FEW_RUNS = 10
"""With fewer runs than this, no result is called clear."""
NOTICEABLE = 0.02
"""The smallest change or gap, as a share of people, that is called one."""

_LITTLE = 0.05
_LIKELY = 0.75


def trend(change: Estimate) -> Literal["up", "down", "flat", "mixed"]:
    """Up or down only if the change is noticeable and its interval leaves out zero."""
    if abs(change.mean) < NOTICEABLE:
        return "flat" if max(-change.low, change.high) < _LITTLE else "mixed"
    return "up" if change.low > 0 else "down" if change.high < 0 else "mixed"


def has_the_edge(margin: Estimate, at_least: float = NOTICEABLE) -> bool:
    """Whether one side is noticeably ahead, and in most runs."""
    return abs(margin.mean) >= at_least and (margin.values * margin.mean > 0).mean() >= _LIKELY


def leaders(estimates: Sequence[Estimate], upsets: int = 5) -> list[int]:
    """The place of the highest, then of all that come near it or beat it in `upsets`% of runs."""
    order = sorted(range(len(estimates)), key=lambda place: -estimates[place].mean)
    best = estimates[order[0]]
    return [
        place
        for place in order
        if np.percentile(best.values - estimates[place].values, upsets) <= 0
        or best.mean - estimates[place].mean < NOTICEABLE * best.mean
    ]


def side_of(stance: float) -> Literal["for", "against", "neither"]:
    if abs(stance) < CLEAR_SIDE:
        return "neither"
    return "for" if stance > 0 else "against"
