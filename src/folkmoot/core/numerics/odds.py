"""Chances from scores in logarithms, and back."""

from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Scores = TypeVar("Scores", bound=NDArray[np.floating[Any]])


def logistic(scores: Scores) -> Scores:
    with np.errstate(over="ignore"):
        return cast(Scores, 1 / (1 + np.exp(-scores)))


def log_odds(chances: Scores) -> Scores:
    return cast(Scores, np.log(chances / (1 - chances)))


def softmax(scores: Scores) -> Scores:
    """Along the last axis."""
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chances: Scores = powers / powers.sum(axis=-1, keepdims=True)
    return chances


def log_of_sum(logs: Scores) -> Scores:
    """Of the numbers whose logarithms lie along the last axis. One in each row must be finite."""
    top = logs.max(axis=-1)
    total: Scores = top + np.log(np.exp(logs - top[..., np.newaxis]).sum(axis=-1))
    return total
