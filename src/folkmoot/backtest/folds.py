"""Splits in which related cases stay together, so that none is scored on what it taught."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.errors import InputError
from folkmoot.core.keys import content_key
from folkmoot.core.numerics.components import components

Case = TypeVar("Case")
Forecast = TypeVar("Forecast")


@dataclass(frozen=True)
class Fold:
    """Places in the list of cases."""

    train: NDArray[np.intp]
    test: NDArray[np.intp]


def linked(keys: Iterable[Iterable[Hashable]]) -> list[str]:
    """A group for each case. Cases that share a key, even through others, share their group."""
    named = [sorted(map(repr, each)) or [f"alone {at}"] for at, each in enumerate(keys)]
    lead = components(named)
    return [lead(names[0]) for names in named]


def numbered(groups: Iterable[Hashable]) -> NDArray[np.intp]:
    """Each group as a number from 0, whatever the order of the cases."""
    return np.unique([str(group) for group in groups], return_inverse=True)[1]


def grouped_folds(groups: Iterable[Hashable], count: int = 5, seed: int = 0) -> list[Fold]:
    """Folds of about one size, fewer than `count` if the groups are. Each case is tested once."""
    if count < 2:
        raise InputError(f"--folds is {count}. Give 2 or more.")
    names, group, sizes = np.unique(
        [str(each) for each in groups], return_inverse=True, return_counts=True
    )
    if len(names) < 2:
        raise InputError(
            "A backtest fits on some cases and scores on unrelated ones, but these are all of "
            "one group. Give more cases."
        )
    filled = np.zeros(min(count, len(names)), int)
    fold_of = np.zeros(len(names), int)
    for at in sorted(range(len(names)), key=lambda g: (-sizes[g], content_key(seed, names[g]))):
        fold_of[at] = filled.argmin()
        filled[fold_of[at]] += sizes[at]
    fold = fold_of[group]
    return [Fold(np.flatnonzero(fold != f), np.flatnonzero(fold == f)) for f in range(len(filled))]


def held_out(
    cases: Sequence[Case],
    folds: Iterable[Fold],
    forecast: Callable[[list[Case], list[Case]], Iterable[Forecast]],
) -> list[Forecast]:
    """For each case, what `forecast(train, test)` makes of it in the fold that tests it."""
    found: dict[int, Forecast] = {}
    for fold in folds:
        train, test = ([cases[at] for at in side] for side in (fold.train, fold.test))
        found |= zip(fold.test.tolist(), forecast(train, test), strict=True)
    return [found[at] for at in range(len(cases))]
