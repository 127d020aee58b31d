"""Bounded confidence and threshold cascades beside theory."""

import asyncio
import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.numerics.roots import find_root
from folkmoot.worlds.builtin.known import Checks, KnownResult, Measured
from folkmoot.worlds.builtin.opinion.confidence import BoundedConfidenceEnv
from folkmoot.worlds.builtin.opinion.kernel.spreading import try_seeds
from folkmoot.worlds.builtin.opinion.network import poisson_network
from folkmoot.worlds.modules.environment import START

_WATTS = "Watts 2002; derived"
_THRESHOLD = 0.18
_EDGE = "Where a cascade's second round is as large as its first, on graphs of 30,000 people."


def confidence_results() -> Iterator[KnownResult]:
    for bound, reference in ((0.1, (4, 5)), (0.2, (2, 2)), (0.3, (1, 1))):
        counts = [_clusters(bound, seed) for seed in range(40)]
        usual = sum(reference[0] <= count <= reference[1] for count in counts)
        yield KnownResult(
            claim=f"Clusters of at least 5%, bound {bound}",
            source="Deffuant and others 2000; derived",
            kind="analytic",
            reference=reference if reference[0] < reference[1] else reference[0],
            decimals=1,
            exact=True,
            ours=Measured.over(counts),
            note=f"{usual} of the {len(counts)} runs end with the known count.",
        )


def cascade_results() -> Iterator[KnownResult]:
    for end, reference, (low, high) in (("Least", 1.02, (0.5, 3)), ("Greatest", 5.77, (3, 8))):
        yield KnownResult(
            claim=f"{end} mean degree with global cascades, threshold {_THRESHOLD}",
            source=_WATTS,
            kind="analytic",
            reference=reference,
            decimals=2,
            ours=Measured.over(
                find_root(partial(_growth, seed=seed), low, high, 0.005) for seed in range(12)
            ),
            note=_EDGE,
        )
    for degree, reference in ((0.7, 0), (3, 0.87), (7, 0)):
        sizes = (_sizes(10_000, degree, seed, 1, 500)[0, -1] for seed in range(200))
        yield KnownResult(
            claim=f"Share of cascades that are global, mean degree {degree}",
            source=_WATTS,
            kind="analytic",
            reference=reference,
            decimals=2,
            exact=not reference,
            ours=Measured.share(bool(size >= 1_000) for size in sizes),
            note="One first adopter among 10,000 people. Global is a tenth of them or more.",
        )


def _clusters(bound: float, seed: int) -> float:
    world = BoundedConfidenceEnv(population=1000, bound=bound, convergence=0.5)
    world.random = np.random.default_rng(seed)
    asyncio.run(world.init(START))
    world.advance(500)
    return world.metrics()["clusters"]


def _growth(degree: float, seed: int) -> float:
    """The logarithm of the second round's adopters for each of the first's."""
    first, second = _sizes(30_000, degree, seed, 30_000, 2).mean(axis=0)
    return math.log((second - first) / (first - 1))


def _sizes(people: int, degree: float, seed: int, trials: int, rounds: int) -> NDArray[np.int64]:
    network = poisson_network(np.random.default_rng(seed), np.full(people, _THRESHOLD), degree)
    sizes = np.zeros((trials, rounds), np.int64)
    try_seeds(*network, sizes)
    return sizes


CHECKS: Checks = {
    "bounded_confidence_env": confidence_results,
    "threshold_cascade_env": cascade_results,
}
