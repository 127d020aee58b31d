"""Randomness without state: each draw is a hash of what it is for.

Nothing depends on the order or the number of other draws, so two runs that differ in one post
agree in everything that the post does not touch.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from folkmoot.core.compiled import part
from folkmoot.core.keys import content_key
from folkmoot.core.numerics.normal import normal_quantile

Key = Any
"""An unsigned 64-bit integer, or an array of them."""


@part
def keyed(key: Key, subject: Any) -> Key:
    """The key for one `subject` under `key`, by the finaliser of SplitMix64."""
    bits = key + np.uint64(subject) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@part
def uniform(key: Key) -> Any:
    """Strictly between 0 and 1."""
    return (np.int64(key >> np.uint64(12)) + 0.5) * 2.0**-52


@part
def below(key: Key, count: Any) -> Any:
    """A whole number from 0 to `count` - 1."""
    return np.int64(((key >> np.uint64(32)) * np.uint64(count)) >> np.uint64(32))


def normal(key: Key) -> Any:
    return normal_quantile(uniform(key))


def name_key(*names: object) -> np.uint64:
    return np.uint64(int(content_key(*names)[:16], 16))


@dataclass(frozen=True)
class Draws:
    """The keys of one repeat."""

    seed: int
    repeat: int

    def key(self, *purpose: object) -> np.uint64:
        return name_key(self.seed, self.repeat, *purpose)

    def normal(self, *purpose: object) -> float:
        return float(normal(self.key(*purpose)))
