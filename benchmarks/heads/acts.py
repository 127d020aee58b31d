"""Fit the read-outs of what a sentence does: one ridge regression for each act."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import optimize

from folkmoot.casting.statements.acts import acts as act_entries
from folkmoot.core.roles.appraiser import FITTED_ACTS

LABELLED = Path(__file__).parents[1] / "labelled"
MEANING_WIDTH = 384
_PENALTY = 0.3
_MEANING_SHARE = 0.2


@dataclass(frozen=True)
class ActCase:
    text: str
    acts: frozenset[str]
    is_news: bool


def act_cases(name):
    cases, acts = [], frozenset()
    for line in (LABELLED / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            acts = frozenset(line.strip("[]").split())
        elif line and not line.startswith("#"):
            cases.append(ActCase(line, acts, name == "news.txt"))
    return cases


def fit_acts(cases, readings):
    """A reading is the inference model's states, followed by the sentence's vector.

    There is a read-out for each act, and a last one for whether news is good or bad.
    """
    centre, scale = readings.mean(axis=0), 1 / readings.std(axis=0)
    scale[:-MEANING_WIDTH] *= np.sqrt((1 - _MEANING_SHARE) / (len(scale) - MEANING_WIDTH))
    scale[-MEANING_WIDTH:] *= np.sqrt(_MEANING_SHARE / MEANING_WIDTH)
    rows = ((readings - centre) * scale).astype(float)
    news = np.array([case.is_news for case in cases])
    labels = np.array([[act in case.acts for act in FITTED_ACTS] for case in cases], float)[~news]
    tidings = np.array([[("good" in c.acts) - ("bad" in c.acts)] for c in cases], float)[news]
    shares = np.zeros((len(cases), len(FITTED_ACTS) + 1))
    own, unseen = _ridge(rows[~news], labels)
    mixing, shift = _calibration(unseen, labels)
    shares[~news, :-1] = own @ mixing
    shares[news, -1:], _ = _ridge(rows[news], tidings)
    weights = (shares.T @ rows * scale).astype("f2")
    bias = shares.sum(axis=0) - weights.astype(float) @ centre
    bias[:-1] += shift
    return {
        "weights": weights[:, :-MEANING_WIDTH],
        "meaning": weights[:, -MEANING_WIDTH:].astype("f4"),
        "bias": bias.astype("f4"),
    }


def _ridge(rows, labels):
    """Each case's share in the weights, and its scores when it is left out."""
    inverse = np.linalg.inv(rows @ rows.T + 1 + _PENALTY * np.eye(len(rows)))
    shares = inverse @ labels
    return shares, labels - shares / np.diag(inverse)[:, np.newaxis]


def _calibration(unseen, labels):
    """Log odds from an act's own score and those of its kin and its opposites, when left out."""
    welcome = np.array([act_entries()[act].effect > 0 for act in FITTED_ACTS])
    kin = np.equal.outer(welcome, welcome)
    parts = np.array([np.eye(len(FITTED_ACTS)), kin, ~kin], float)

    def loss(line):
        odds = unseen @ np.tensordot(line[:-1], parts, 1) + line[-1]
        return np.logaddexp(0, (1 - 2 * labels) * odds).sum()

    *mix, shift = optimize.minimize(loss, [10, 0, 0, -4]).x
    return np.tensordot(mix, parts, 1), shift
