"""Estimates over runs. The run is the unit: each quantity is one value for each run.

Published reports refer to quantities by name, so a name keeps its meaning for good.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.numerics.normal import normal_quantile
from folkmoot.study import secrecy
from folkmoot.study.runs import Runs
from folkmoot.worlds.platforms.scenario import Narrative, Principal, Segment

Values = NDArray[np.float64]
Side = Literal["support", "opposition"]

COUNTS = (
    "actions",
    "carried",
    "crossings",
    "views",
    "principal-posts",
    "voiced-turns",
    "failed-turns",
)
NET = ("margin", "counter-margin", "poster-margin", "poster-tilt")
"""Differences of two shares. Any quantity that is none of these, a count or a time is a share."""

PERCENTILES = (5, 95)
_AGAINST, _FOR = 0, 2  # Places on the last axis of `Outcome.posters`.


@dataclass(frozen=True)
class Estimate:
    """`low` and `high` are the 5th and 95th percentiles of `values`."""

    arm: str
    quantity: str
    subject: str
    mean: float
    low: float
    high: float
    values: Values

    @property
    def id(self) -> str:
        return "est-" + ".".join(filter(None, (self.arm, self.quantity, self.subject)))


@dataclass(frozen=True)
class Band:
    """An estimate for the start and for the end of each round."""

    mean: Values
    low: Values
    high: Values


def summarise(arm: str, quantity: str, subject: str, values: Values) -> Estimate:
    low, high = np.percentile(values, PERCENTILES).tolist()
    return Estimate(arm, quantity, subject, float(values.mean()), low, high, values)


def band_over(curves: Values) -> Band:
    """`curves` has a row for each run. A point that a run lacks is NaN, and is left out."""
    gaps = np.isnan(curves).any()
    low, high = (np.nanpercentile if gaps else np.percentile)(curves, PERCENTILES, axis=0)
    return Band(np.nanmean(curves, axis=0), low, high)


def estimate(runs: Runs, quantity: str, subject: str = "") -> Estimate:
    """`subject` is the id of a segment, narrative or principal, or two joined by a dot."""
    if quantity == "set-by-start":
        return _set_by_start(runs)
    values = np.asarray(_QUANTITIES[quantity](runs, subject), dtype=np.float64)
    return summarise(runs.arm, quantity, subject, values)


def find_estimate(runs: Runs, estimate_id: str) -> Estimate:
    _, quantity, *subject = estimate_id.split(".", 2)
    return estimate(runs, quantity, *subject)


def band(runs: Runs, side: Side | Literal["knows"], *subjects: str) -> Band:
    """Of a side, in the crowd or a segment; or of knowing a secret, in the crowd or a principal."""
    subject = ".".join(subjects)
    shares = secrecy.knowing(runs, subject) if side == "knows" else _by_round(runs, side, subject)
    return band_over(shares)


def drawn(runs: Runs, assumption: str) -> Values:
    return np.array([outcome.assumptions[assumption] for outcome in runs.outcomes])


def correlation(first: Values, second: Values) -> float:
    """0 where either does not vary."""
    if not np.ptp(first) or not np.ptp(second):
        return 0.0
    return float(np.corrcoef(first, second)[0, 1])


def _set_by_start(runs: Runs) -> Estimate:
    """The share of the variance in final support that its start explains.

    This is one figure for all the runs, so its 90% interval is Fisher's, not a percentile.
    """
    start = _start(runs, "support", "")
    centre = np.arctanh(np.clip(correlation(start, _end(runs, "support", "")), 0, 1 - 1e-12))
    margin = normal_quantile(0.95) / np.sqrt(max(len(start) - 3, 1))
    shares = np.tanh(np.maximum([centre, centre - margin, centre + margin], 0)) ** 2
    mean, low, high = shares.tolist()
    return Estimate(runs.arm, "set-by-start", "", mean, low, high, start)


def _stack(runs: Runs, field: str) -> Values:
    return np.array([getattr(outcome, field) for outcome in runs.outcomes], dtype=np.float64)


def _place(rows: Sequence[Segment | Narrative | Principal], row_id: str) -> int:
    return [row.id for row in rows].index(row_id)


def _metric(runs: Runs, name: str) -> Values:
    return np.array([outcome.metrics[name] for outcome in runs.outcomes])


def _by_round(runs: Runs, side: Side, segment: str) -> Values:
    if segment:
        place = _place(runs.scenario.segments, segment)
        return np.array([getattr(outcome, side)[:, place] for outcome in runs.outcomes])
    return np.array(
        [np.average(getattr(o, side), axis=1, weights=o.segment_sizes) for o in runs.outcomes]
    )


def _start(runs: Runs, side: Side, segment: str) -> Values:
    return _by_round(runs, side, segment)[:, 0]


def _end(runs: Runs, side: Side, segment: str) -> Values:
    return _by_round(runs, side, segment)[:, -1] if segment else _metric(runs, side)


def _change(runs: Runs, side: Side, segment: str) -> Values:
    return _end(runs, side, segment) - _start(runs, side, segment)


def _margin(runs: Runs, segment: str) -> Values:
    return _end(runs, "support", segment) - _end(runs, "opposition", segment)


def _gap(runs: Runs, pair: str) -> Values:
    first, second = pair.split(".")
    return _end(runs, "support", first) - _end(runs, "support", second)


def _of_narrative(runs: Runs, field: str, narrative: str) -> Values:
    return _stack(runs, field)[:, _place(runs.scenario.narratives, narrative)]


def _reach(runs: Runs, narrative: str) -> Values:
    if narrative:
        return _of_narrative(runs, "narrative_reach", narrative)
    return _metric(runs, "reach")


def _carrier_share(runs: Runs, pair: str) -> Values:
    narrative, segment = pair.split(".")
    carriers = _of_narrative(runs, "narrative_carriers", narrative)
    own = carriers[:, _place(runs.scenario.segments, segment)]
    return np.asarray(own / np.maximum(carriers.sum(axis=1), 1))


def _talk(runs: Runs, direction: int) -> Values:
    """The share of the crowd's posts whose narrative pulls one way."""
    carried = _stack(runs, "narrative_carriers").sum(axis=2)
    pulls = [narrative.stance * direction > 0 for narrative in runs.scenario.narratives]
    side = "for" if direction > 0 else "against"
    ours = carried[:, pulls].sum(axis=1) + [o.live_carriers.get(side, 0) for o in runs.outcomes]
    whole = carried.sum(axis=1) + [sum(o.live_carriers.values()) for o in runs.outcomes]
    return np.asarray(ours / np.maximum(whole, 1))


def _posters(runs: Runs, camp: int) -> Values:
    """The share of those who post that end in a camp; 0 in a run where nobody posts."""
    posters = _stack(runs, "posters").sum(axis=1)
    return np.asarray(posters[:, camp] / np.maximum(posters.sum(axis=1), 1))


def _poster_margin(runs: Runs) -> Values:
    return _posters(runs, _FOR) - _posters(runs, _AGAINST)


def _principal_posts(runs: Runs, pair: str) -> Values:
    principal, narrative = pair.split(".")
    posts = _stack(runs, "principal_posts")[:, _place(runs.scenario.principals, principal)]
    return posts[:, _place(runs.scenario.narratives, narrative)]


def _views(runs: Runs, principal: str) -> Values:
    return _stack(runs, "principal_views")[:, _place(runs.scenario.principals, principal)]


def _support_when(runs: Runs, assumption: str, direction: int) -> Values:
    """Support in the third of the runs that drew the assumption lowest (-1) or highest (1)."""
    order = np.argsort(-direction * drawn(runs, assumption), kind="stable")
    return _metric(runs, "support")[order[: max(len(order) // 3, 1)]]


_QUANTITIES: dict[str, Callable[[Runs, str], Values]] = {
    "support": lambda runs, segment: _end(runs, "support", segment),
    "opposition": lambda runs, segment: _end(runs, "opposition", segment),
    "undecided": lambda runs, s: 1 - _end(runs, "support", s) - _end(runs, "opposition", s),
    "start-support": lambda runs, segment: _start(runs, "support", segment),
    "start-opposition": lambda runs, segment: _start(runs, "opposition", segment),
    "support-change": lambda runs, segment: _change(runs, "support", segment),
    "opposition-change": lambda runs, segment: _change(runs, "opposition", segment),
    "margin": _margin,
    "counter-margin": lambda runs, segment: 0.0 - _margin(runs, segment),
    "posters": lambda runs, _: _stack(runs, "posters").sum(axis=(1, 2)) / runs.scenario.size.crowd,
    "poster-support": lambda runs, _: _posters(runs, _FOR),
    "poster-opposition": lambda runs, _: _posters(runs, _AGAINST),
    "poster-margin": lambda runs, _: _poster_margin(runs),
    "poster-tilt": lambda runs, _: _poster_margin(runs) - _margin(runs, ""),
    "margin-change": lambda runs, s: _change(runs, "support", s) - _change(runs, "opposition", s),
    "gap": _gap,
    "reach": _reach,
    "polarisation": lambda runs, _: _metric(runs, "polarisation"),
    "actions": lambda runs, _: _metric(runs, "actions"),
    "carried": lambda runs, n: _of_narrative(runs, "narrative_carriers", n).sum(axis=1),
    "carrier-share": _carrier_share,
    "crossings": lambda runs, _: _stack(runs, "narrative_crossings").sum(axis=1),
    "talk-for": lambda runs, _: _talk(runs, 1),
    "talk-against": lambda runs, _: _talk(runs, -1),
    "principal-posts": _principal_posts,
    "views": _views,
    "voiced-turns": lambda runs, _: _stack(runs, "voiced_turns"),
    "failed-turns": lambda runs, _: _stack(runs, "failed_turns"),
    "support-when-low": lambda runs, assumption: _support_when(runs, assumption, -1),
    "support-when-high": lambda runs, assumption: _support_when(runs, assumption, 1),
    **secrecy.QUANTITIES,
}
