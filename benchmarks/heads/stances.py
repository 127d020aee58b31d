"""Fit the read-outs of stance: ridge regressions, scaled into probabilities."""

from dataclasses import replace

import numpy as np
from scipy import optimize

from folkmoot.models.local.stance import weigh_reading
from heads.cases import folds

REACTIONS = "news reactions"
_PENALTY = 0.7
_CALIBRATION_FOLDS = 10


def unrelated_pairs(cases):
    """Every fourth argument beside the claim of another debate, to which it is beside the point."""
    others = np.random.default_rng(0).permutation(len(cases))
    return [
        replace(case, source="unrelated", claim=cases[other].claim, side=0)
        for case, other in zip(cases[::4], others, strict=False)
        if case.story != cases[other].story
    ]


def fit_stance(cases, readings):
    centre, spread = readings.mean(axis=0), readings.std(axis=0)
    standard = (readings - centre) / spread
    sides = np.array([case.side for case in cases])
    fold = np.array(folds(cases, _CALIBRATION_FOLDS))
    sided = sides != 0
    reported = np.array([case.source == REACTIONS for case in cases])
    public = np.array([case.source.startswith("perspectrum") for case in cases])
    read_outs = [
        _read_out(standard, np.where(sided, 1, -1), fold, shifted=True),
        _read_out(standard, np.where(reported, 1, -1), fold, shifted=True),
        *(
            _read_out(standard[kept], sides[kept], fold[kept], shifted=False)
            for kept in (sided & ~reported, sided & ~public)
        ),
    ]
    weights, bias = (np.array(part) for part in zip(*read_outs, strict=True))
    weights /= spread
    return {"weights": weights.astype("f4"), "bias": (bias - weights @ centre).astype("f4")}


def cross_validate_stance(cases, readings, folds):
    """Each case's verdict, from a head that was fitted without its fold."""
    heads = {}
    for fold in set(folds):
        kept = [place for place, own in enumerate(folds) if own != fold]
        heads[fold] = fit_stance([cases[place] for place in kept], readings[kept])
    return [weigh_reading(heads[fold], row) for fold, row in zip(folds, readings, strict=True)]


def _read_out(rows, labels, fold, shifted):
    """Scores become log odds by a scale (Platt's method) that is fitted on unseen stories."""
    likeness = (rows @ rows.T).astype(float) / rows.shape[1] + 1

    def solve(kept):
        system = likeness[np.ix_(kept, kept)] + _PENALTY * np.eye(kept.sum())
        return np.linalg.solve(system, labels[kept])

    unseen = np.zeros(len(labels))
    for held in (fold == number for number in np.unique(fold)):
        unseen[held] = likeness[np.ix_(held, ~held)] @ solve(~held)
    slope, shift = optimize.minimize(
        lambda line: np.logaddexp(0, -labels * (line[0] * unseen + shifted * line[1])).sum(), [1, 0]
    ).x
    shares = solve(np.ones(len(labels), bool))
    return slope * shares @ rows / rows.shape[1], slope * shares.sum() + shift
