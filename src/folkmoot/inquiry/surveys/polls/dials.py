"""A question's shares as free numbers, which can be added and regressed, and back again.

Each cut of a scale has a dial: how far the middle person stands above it, in standard deviations.
Each other option has one too, as if it were a yes or no of its own.
"""

import numpy as np

from folkmoot.core.numerics.normal import normal_below, normal_quantile
from folkmoot.inquiry.respondents.minds import Floats
from folkmoot.inquiry.surveys.gauges import cuts_between, evenly, respond, spaced
from folkmoot.inquiry.surveys.polls.scales import Scale

SPREAD = 0.55
"""The standard deviation of a public's places, on a study's scale of -1 to 1 (assumed)."""
_DECLINING = 0.04
"""The share that picks each way of not answering (assumed)."""
_RAREST = 0.002
_WORDED_RUNGS = 5
_PEOPLE = 10_000
_PLACES = normal_quantile((np.arange(_PEOPLE) + 0.5) / _PEOPLE)


def to_dials(shares: Floats, scale: Scale) -> Floats:
    """Of [..., options]."""
    on_scale = shares[..., list(scale.rungs)] + 1e-9
    above = 1 - np.cumsum(on_scale, axis=-1)[..., :-1] / on_scale.sum(axis=-1, keepdims=True)
    chances = np.concatenate([above, shares[..., [*scale.choices, *scale.asides]]], axis=-1)
    return np.asarray(normal_quantile(np.clip(chances, _RAREST, 1 - _RAREST)))


def to_shares(dials: Floats, scale: Scale) -> Floats:
    """Of [..., dials]. People answer a scale as a study's crowd does, by their places."""
    cuts, loose = max(len(scale.rungs) - 1, 0), [*scale.choices, *scale.asides]
    shares = np.zeros((*dials.shape[:-1], len(scale.rungs) + len(loose)))
    shares[..., loose] = normal_below(dials[..., cuts:])
    if cuts:
        left = np.maximum(1 - shares.sum(axis=-1, keepdims=True), _RAREST)
        shares[..., list(scale.rungs)] = left * respond(_PLACES, np.sort(-dials[..., :cuts]))
    return np.asarray(shares / shares.sum(axis=-1, keepdims=True))


def even_dials(scale: Scale) -> Floats:
    """Of a public that leans neither way, with the cuts of a study's survey."""
    count = len(scale.rungs)
    steps = np.arange(count) - (count - 1) / 2
    positions = (
        [p or 0 for p in spaced(steps.tolist())] if count <= _WORDED_RUNGS else evenly(count)
    )
    answering = max(1 - _DECLINING * len(scale.asides), _DECLINING)
    chances = [answering / len(scale.choices) for _ in scale.choices]
    chances += [_DECLINING] * len(scale.asides)
    return np.concatenate([-cuts_between(positions) / SPREAD, normal_quantile(chances)])
