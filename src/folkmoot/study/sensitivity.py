"""Which runs stand out, and which of the drawn assumptions go with the result."""

from math import sqrt

import numpy as np

from folkmoot.study.estimates import correlation, drawn, estimate
from folkmoot.study.runs import Runs

FEWEST_TO_COMPARE = 15
"""With fewer runs, no single run is explained, and no share of the variance is given."""

# In standard deviations: of the assumption, and of final support.
_UNUSUAL_DRAW = 0.75
_TELLING_PULL = 0.3


def notable_runs(runs: Runs) -> dict[str, int]:
    """The repeats that are `typical`, `lowest` and `highest` in support, where these differ."""
    support = estimate(runs, "support").values
    opposition = estimate(runs, "opposition").values
    distance = np.hypot(support - np.median(support), opposition - np.median(opposition))
    extremes = {"lowest": int(support.argmin()), "highest": int(support.argmax())}
    if len(support) < 3 or not np.ptp(support):
        return {"typical": int(distance.argmin())}
    distance[list(extremes.values())] = np.inf
    return {"typical": int(distance.argmin()), **extremes}


def correlations(runs: Runs) -> dict[str, float]:
    """Of each assumption with final support, the strongest first."""
    support = estimate(runs, "support").values
    found = {name: correlation(drawn(runs, name), support) for name in runs.outcomes[0].assumptions}
    return dict(sorted(found.items(), key=lambda pair: (-abs(pair[1]), pair[0])))


def telling_draws(runs: Runs, repeat: int) -> dict[str, bool]:
    """The unusual draws that pull a run the way it went, each with whether it was high."""
    if len(runs.outcomes) < FEWEST_TO_COMPARE:
        return {}
    support = estimate(runs, "support")
    direction = np.sign(support.values[repeat] - support.mean)
    pulls = []
    for name, tie in correlations(runs).items():
        # One run is an outlier by choice, so it must not vouch for its own explanation.
        values = drawn(runs, name)
        others = correlation(np.delete(values, repeat), np.delete(support.values, repeat))
        if not tie or abs(others) < 2 / sqrt(len(values)):
            continue
        score = (values[repeat] - values.mean()) / values.std()
        pull = score * others * direction
        if abs(score) >= _UNUSUAL_DRAW and pull >= _TELLING_PULL:
            pulls.append((-pull, name, bool(score > 0)))
    return {name: high for _, name, high in sorted(pulls)}
