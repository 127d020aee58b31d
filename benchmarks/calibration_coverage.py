"""How often calibration's 90% ranges hold constants that are known.

    python benchmarks/calibration_coverage.py [--truths 100] [--trials 1000] [--workers N]

Each truth is a draw from the prior. Its history is up to 300 cascades on each platform, from fresh
runs, selected as the public sets were. One table of trials serves every truth.
"""

import argparse

import numpy as np

from folkmoot.api.arguments import worker_count
from folkmoot.backtest.calibration.fitting import Table, fit
from folkmoot.backtest.calibration.history import FEWEST
from folkmoot.backtest.calibration.shapes import Selection
from folkmoot.backtest.calibration.trials import DOUBTS, Trial, constants_at, play, prior_points
from folkmoot.core.progress import Silent
from folkmoot.study.executor import open_executor

SELECTIONS = (
    Selection("microblog", trees=True, least_size=2, least_early=2),
    Selection("forum", trees=True, least_size=3, least_early=3),
)
RUNS, CASCADES = 10, 300


def values(points):
    return np.array([list(constants_at(point).values()) for point in points])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--truths", type=int, default=100)
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    tried, truths = prior_points(options.trials, 0), prior_points(options.truths, "truths")
    points = np.concatenate([tried, truths.repeat(RUNS, axis=0)])
    with open_executor(worker_count(options.workers)) as executor:
        trials = [Trial(point, repeat) for repeat, point in enumerate(points)]
        found = list(zip(*play(trials, SELECTIONS, executor, Silent(), ""), strict=True))
    tables = [
        Table.of(selection, tried, runs[: len(tried)])
        for selection, runs in zip(SELECTIONS, found, strict=True)
    ]

    generator, inside, spreads = np.random.default_rng(0), [], []
    for place, truth in enumerate(values(truths)):
        first = len(tried) + place * RUNS
        pooled = [np.concatenate(runs[first : first + RUNS]) for runs in found]
        if min(map(len, pooled)) < FEWEST:
            continue
        draws = fit(tables, [generator.permutation(each)[:CASCADES] for each in pooled], place)
        low, high = np.quantile(values(draws), [0.05, 0.95], axis=0)
        inside.append((low <= truth) & (truth <= high))
        spreads.append(draws.std(axis=0)[: len(DOUBTS)])

    print(f"{len(inside)} of {len(truths)} truths gave enough cascades.\n")
    print("| Constant | Truths inside the 90% range | Spread, against the prior's |")
    print("| --- | --- | --- |")
    for name, held, spread in zip(DOUBTS, np.mean(inside, 0), np.mean(spreads, 0), strict=True):
        print(f"| `{name}` | {held:.0%} | {spread:.2f} |")
    each = np.mean(inside, axis=1)
    print(f"| all | {each.mean():.1%} ± {1.96 * each.std(ddof=1) / len(each) ** 0.5:.1%} | |")


if __name__ == "__main__":
    main()
