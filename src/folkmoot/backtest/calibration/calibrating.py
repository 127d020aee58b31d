"""Fit a history and look at the fit; or fit on some cascades, and compare with the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from folkmoot.backtest.calibration import comparing
from folkmoot.backtest.calibration.comparing import Pool
from folkmoot.backtest.calibration.fitting import Table, constants_of, fit
from folkmoot.backtest.calibration.history import History
from folkmoot.backtest.calibration.shapes import Floats, Shapes
from folkmoot.backtest.calibration.trials import DIMENSIONS, Trial, play, prior_points
from folkmoot.backtest.folds import grouped_folds
from folkmoot.backtest.result import Backtest, Measure, Plot, Split
from folkmoot.backtest.wording import say
from folkmoot.core.progress import Progress
from folkmoot.study.decision import Frozen
from folkmoot.study.executor import Executor
from folkmoot.worlds.platforms.scenario import Priors

_CHECKS = 40
"""Runs under each fit, which are set beside the real cascades."""


class Calibration(Frozen):
    priors: Priors
    comparison: Backtest
    """With the very cascades that were fitted, so it flatters the fit."""


@dataclass(frozen=True)
class Calibrator:
    history: History
    trials: int
    seed: int
    executor: Executor
    progress: Progress

    def calibrate(self) -> Calibration:
        history, samples = self.history, self.history.samples
        draws = fit(self.tables, [sample.shapes for sample in samples], self.seed)
        constants = constants_of(draws, [sample.selection for sample in samples])
        pools = [Pool.of(runs) for runs in self._check(draws[:_CHECKS])]
        means = [
            each
            for sample, pool in zip(samples, pools, strict=True)
            for each in comparing.means(sample, {"fitted": pool})
        ]
        loose = ", ".join(each.name for each in constants if not each.narrowed)
        comparison = Backtest(
            kind="calibration",
            title=say("calibration.title"),
            data=history.name,
            cases=history.count,
            settings={"trials": self.trials, "seed": self.seed},
            split=Split(by=say("calibration.in-sample"), folds=0, groups=self._groups),
            methods=comparing.methods("fitted", "real"),
            measures=means,
            charts=[
                c for pair in zip(samples, pools, strict=True) for c in comparing.charts(*pair)
            ],
            tables=[comparing.constants_listing(constants)],
            notes=[
                *comparing.misses(means),
                *([say("calibration.loose", names=loose)] if loose else []),
                *history.notes,
            ],
        )
        priors = Priors(source=history.name, cascades=history.count, constants=constants)
        return Calibration(priors=priors, comparison=comparison)

    def backtest(self, folds: int) -> Backtest:
        history, samples = self.history, self.history.samples
        count = min(len(grouped_folds(sample.groups, folds, self.seed)) for sample in samples)
        splits = [grouped_folds(sample.groups, count, self.seed) for sample in samples]
        fits = [
            fit(self.tables, [s.shapes[f.train] for s, f in zip(samples, fold, strict=True)], at)
            for at, fold in enumerate(zip(*splits, strict=True), self.seed)
        ]
        points = np.concatenate([*(d[:_CHECKS] for d in fits), np.zeros((_CHECKS, DIMENSIONS))])
        checks = self._check(points)
        means, distances, charts = list[Measure](), list[Measure](), list[Plot]()
        for sample, split, runs in zip(samples, splits, checks, strict=True):
            pools = {"fitted": Pool.of(runs[:-_CHECKS]), "unfitted": Pool.of(runs[-_CHECKS:])}
            rivals = {
                "fitted": [np.concatenate(runs[at * _CHECKS :][:_CHECKS]) for at in range(count)],
                "unfitted": [pools["unfitted"].shapes] * count,
                "others": [sample.shapes[fold.train] for fold in split],
            }
            held_out = [sample.shapes[fold.test] for fold in split]
            means += comparing.means(sample, pools)
            distances += comparing.distances(sample.selection, held_out, rivals)
            charts += comparing.charts(sample, pools["fitted"])
        return Backtest(
            kind="cascades",
            title=say("calibration.backtest-title"),
            data=history.name,
            cases=history.count,
            settings={"trials": self.trials},
            split=Split(
                by=say("calibration.split"), folds=count, groups=self._groups, seed=self.seed
            ),
            methods=comparing.methods("fitted", "real", "unfitted", "others"),
            measures=[*means, *distances],
            charts=charts,
            notes=[
                *comparing.misses(means),
                *([say("calibration.distance-note")] if distances else []),
                *history.notes,
            ],
        )

    @cached_property
    def tables(self) -> list[Table]:
        """They depend on how the history was selected, and on nothing else in it."""
        points = prior_points(self.trials, self.seed)
        found = self._play(points, 0, "Trying constants")
        samples = self.history.samples
        return [Table.of(s.selection, points, runs) for s, runs in zip(samples, found, strict=True)]

    @property
    def _groups(self) -> int:
        return sum(len(set(sample.groups)) for sample in self.history.samples)

    def _check(self, points: Floats) -> Sequence[Sequence[Shapes]]:
        return self._play(points, self.trials, "Running the fit")

    def _play(self, points: Floats, first: int, task: str) -> Sequence[Sequence[Shapes]]:
        """[samples][points]"""
        trials = [Trial(point, repeat) for repeat, point in enumerate(points, first)]
        selections = [sample.selection for sample in self.history.samples]
        return list(zip(*play(trials, selections, self.executor, self.progress, task), strict=True))
