"""Real cascades beside simulated ones: measures, charts, and the table of constants."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from folkmoot.backtest.calibration.history import Sample, kind_name
from folkmoot.backtest.calibration.shapes import WAITS, Floats, Selection, Shapes
from folkmoot.backtest.calibration.trials import DOUBTS
from folkmoot.backtest.result import Axis, Listing, Measure, Method, Plot, Range, Series
from folkmoot.backtest.scores import resampled
from folkmoot.backtest.summary import shown
from folkmoot.backtest.wording import Wording, say
from folkmoot.worlds.platforms.kernel.constants import Mechanism
from folkmoot.worlds.platforms.scenario import Constant

_ROLES = {"fitted": "method", "real": "observed", "unfitted": "ablation", "others": "reference"}
_Z90 = 1.645
_FEWEST_GROUPS = 10
_SIDES: tuple[Literal["left", "right"], ...] = ("left", "right")


@dataclass(frozen=True)
class Pool:
    """Cascades, with the event or the run that each came from."""

    shapes: Shapes
    groups: Sequence[object]

    @classmethod
    def of(cls, runs: Sequence[Shapes]) -> "Pool":
        return cls(np.concatenate(runs), [run for run, each in enumerate(runs) for _ in each])


def methods(*keys: str) -> list[Method]:
    return [
        Method.model_validate({"key": key, "name": say(f"calibration.{key}"), "role": _ROLES[key]})
        for key in keys
    ]


def traits(selection: Selection) -> tuple[str, ...]:
    if not selection.sized:
        return ()
    return ("size", "depth", "virality") if selection.trees else ("size",)


def means(sample: Sample, simulated: Mapping[str, Pool]) -> Iterator[Measure]:
    selection = sample.selection
    pools = {"fitted": simulated["fitted"], "real": Pool(sample.shapes, sample.groups)}
    for trait in (*traits(selection), "prompt"):
        yield Measure(
            key=f"{selection.kind}.{trait}",
            name=_titled(selection, f"mean-{trait}"),
            unit="share" if trait == "prompt" else "number",
            count=len(sample.shapes),
            scores={
                key: _mean(pool, trait)
                for key, pool in (pools | dict(simulated)).items()
                if (pool.shapes["size"] > 1).any()
            },
        )


def misses(measures: Sequence[Measure]) -> Iterator[Wording]:
    """Of the means, those whose simulated and real intervals do not even touch."""
    for each in measures:
        ours, real = each.scores.get("fitted"), each.scores["real"]
        if ours and ((ours.low or 0) > (real.high or inf) or (ours.high or inf) < (real.low or 0)):
            figures = {"ours": shown(ours.mean, each.unit), "real": shown(real.mean, each.unit)}
            yield say("calibration.missed", name=each.name, **figures)


def distances(
    selection: Selection, held_out: Sequence[Shapes], rivals: Mapping[str, Sequence[Shapes]]
) -> Iterator[Measure]:
    """`held_out` and each rival have an entry for each fold."""
    for trait in traits(selection):
        real = [shapes[trait] for shapes in held_out]
        yield Measure(
            key=f"{selection.kind}.{trait}.distance",
            name=_titled(selection, f"distance-{trait}"),
            better="lower",
            count=sum(map(len, real)),
            scores={
                key: _distance(real, [shapes[trait] for shapes in folds])
                for key, folds in rivals.items()
            },
        )


def charts(sample: Sample, simulated: Pool) -> Iterator[Plot]:
    selection = sample.selection
    pools = {"fitted": simulated.shapes, "real": sample.shapes}

    def plot(trait: str, y: str, points: Callable[[Shapes], list[tuple[float, float]]]) -> Plot:
        return Plot(
            key=f"{selection.kind}-{trait}",
            title=_titled(selection, f"chart-{trait}"),
            x=Axis(title=say(f"calibration.axis-{trait}"), log=trait in ("size", "timing")),
            y=Axis(title=say(f"calibration.{y}"), share=True, log=trait == "size"),
            series=[Series(name=say(f"calibration.{k}"), points=points(pools[k])) for k in pools],
        )

    for trait in traits(selection):
        # Beyond the rarest that the history could show, there is nothing to compare.
        yield plot(trait, "axis-at-least", partial(_tail, trait, 1 / len(sample.shapes)))
    yield plot("timing", "axis-within", _timing)


def constants_listing(constants: Sequence[Constant]) -> Listing:
    medians = Mechanism()._asdict()
    rows: list[list[Wording | str]] = []
    for each in constants:
        before = medians[each.name] * np.exp(DOUBTS[each.name] * np.array([0, -_Z90, _Z90]))
        before = before.clip(max=1) if each.name.endswith("digging") else before
        after = np.quantile(each.draws, [0.5, 0.05, 0.95])
        verdict = say("calibration.narrowed" if each.narrowed else "calibration.not-narrowed")
        rows.append([each.name, _ranged(before), _ranged(after), verdict])
    return Listing(
        title=say("calibration.constants"),
        head=[say(f"calibration.head-{key}") for key in ("constant", "before", "after", "data")],
        rows=rows,
    )


def _ranged(values: Floats) -> Wording:
    mean, low, high = (shown(value, "number", 10 * values[0]) for value in values)
    return say("frame.range", mean=mean, low=low, high=high)


def _titled(selection: Selection, key: str) -> Wording:
    return say(f"calibration.{key}", kind=kind_name(selection.kind))


def _mean(pool: Pool, trait: str) -> Range:
    chosen = np.flatnonzero(pool.shapes["size"] > (trait == "prompt"))
    shapes = pool.shapes[chosen]
    values = shapes["since_first"][:, WAITS.index(60)] if trait == "prompt" else shapes[trait]
    groups = [str(pool.groups[at]) for at in chosen.tolist()]
    found = [resampled(lambda at: float(values[at].mean()), groups)]
    if len(set(groups)) < _FEWEST_GROUPS:  # So few events may agree by luck.
        found.append(resampled(lambda at: float(values[at].mean()), range(len(values))))
    ends = [end for each in found for end in (each.low, each.high) if end is not None]
    return Range(mean=found[0].mean, low=min(ends, default=None), high=max(ends, default=None))


def _distance(real: Sequence[Floats], others: Sequence[Floats]) -> Range:
    """Kolmogorov's, the widest gap between two cumulative shares, as a mean over the folds."""
    steps, places = np.unique(np.concatenate(real).round(9), return_inverse=True)
    folds = np.repeat(np.arange(len(real)), [len(each) for each in real])
    theirs = {
        side: [
            np.sort(each.round(9)).searchsorted(steps, side) / max(1, len(each)) for each in others
        ]
        for side in _SIDES
    }

    def mean_gap(at: NDArray[np.intp]) -> float:
        counts = np.zeros((len(real), len(steps)))
        np.add.at(counts, (folds[at], places[at]), 1)
        shares = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
        up_to = shares.cumsum(axis=1)
        gaps = np.maximum(abs(up_to - theirs["right"]), abs(up_to - shares - theirs["left"]))
        return float(np.average(gaps.max(axis=1), weights=counts.sum(axis=1)))

    found = resampled(mean_gap, range(len(places)))
    # Resampling adds gaps of its own, so its whole range may lie above a small distance.
    return found.model_copy(update={"low": min(found.mean, found.low or 0)})


def _tail(trait: str, rarest: float, shapes: Shapes) -> list[tuple[float, float]]:
    steps, counts = np.unique(shapes[trait].round(1), return_counts=True)
    shares = counts[::-1].cumsum()[::-1] / max(1, len(shapes))
    return [(x, y) for x, y in zip(steps.tolist(), shares.tolist(), strict=True) if y >= rarest]


def _timing(shapes: Shapes) -> list[tuple[float, float]]:
    shares = shapes["since_first"][shapes["size"] > 1]
    return list(zip(WAITS, shares.mean(axis=0).tolist(), strict=True)) if len(shares) else []
