"""Fit a name tagger by penalised maximum likelihood."""

from collections import Counter

import numpy as np
from scipy import optimize, sparse

from folkmoot.models.local.tagging import MAY_CLOSE, MAY_OPEN, TAGS, Tagger, weigh_paths

_LEAST_CUE_COUNT = 3
_STATE_SCALE = 0.2
_PENALTY = 5.0
_ITERATIONS = 80
# While fitting, calling a name's word "outside" scores this much extra, which favours recall.
_MISS_MARGIN = 1.0


def fit_tagger(cases, readings):
    cases, readings = zip(
        *((c, r) for c, r in zip(cases, readings, strict=True) if r.spans), strict=True
    )
    states = np.concatenate([words.states for words in readings])
    centre, scale = states.mean(axis=0), _STATE_SCALE / states.std(axis=0)
    states = (states - centre) * scale
    cues, present = _cue_matrix([["", *cues] for words in readings for cues in words.cues])
    tags = np.concatenate([_tags(c, r.spans) for c, r in zip(cases, readings, strict=True)])
    lengths = np.array([len(words.spans) for words in readings])
    ends = np.cumsum(lengths)
    truth = np.eye(len(TAGS))[tags]
    following = np.setdiff1d(np.arange(len(tags)), ends - lengths)
    true_pairs = truth[following - 1].T @ truth[following]
    handicap = np.zeros_like(truth)
    handicap[tags > 0, 0] = _MISS_MARGIN
    handicap[np.ix_(ends - lengths, ~MAY_OPEN)] = handicap[np.ix_(ends - 1, ~MAY_CLOSE)] = -np.inf

    def unpack(flat):
        return np.split(flat.reshape(-1, len(TAGS)), [len(centre), len(centre) + len(cues)])

    def loss(flat):
        weights, cue_weights, transitions = unpack(flat)
        scores = states @ weights.astype(np.float32) + present @ cue_weights
        paths = weigh_paths(scores + handicap, transitions, lengths)
        true_score = (scores * truth).sum() + (transitions * true_pairs).sum()
        excess = paths.tags - truth
        by_state = (excess.astype(np.float32).T @ states).T
        slope = np.vstack([by_state, present.T @ excess, paths.transitions - true_pairs]).ravel()
        return paths.log_total - true_score + _PENALTY / 2 * flat @ flat, slope + _PENALTY * flat

    start = np.zeros((len(centre) + len(cues) + len(TAGS)) * len(TAGS))
    best = optimize.minimize(
        loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS}
    )
    weights, cue_weights, transitions = unpack(best.x.astype(np.float32))
    weights = weights.T * scale
    return {
        "weights": weights,
        "bias": cue_weights[0] - weights @ centre,
        "cues": np.array(cues[1:]),
        "cue_weights": cue_weights[1:],
        "transitions": transitions,
    }


def cross_validate_tagger(cases, readings, folds):
    """Each case's mentions, from a tagger that was fitted without its fold."""
    taggers = {}
    for fold in set(folds):
        kept = [place for place, own in enumerate(folds) if own != fold]
        head = fit_tagger([cases[p] for p in kept], [readings[p] for p in kept])
        taggers[fold] = Tagger(head)
    return [taggers[fold].tag(words) for fold, words in zip(folds, readings, strict=True)]


def _cue_matrix(rows):
    counts = Counter(cue for row in rows for cue in row)
    cues = sorted(cue for cue, count in counts.items() if count >= _LEAST_CUE_COUNT)
    columns = {cue: column for column, cue in enumerate(cues)}
    cells = [(n, columns[cue]) for n, row in enumerate(rows) for cue in row if cue in columns]
    places = tuple(zip(*cells, strict=True))
    return cues, sparse.csr_array((np.ones(len(cells)), places), shape=(len(rows), len(cues)))


def _tags(case, spans):
    tags = np.zeros(len(spans), int)
    for start, end, kind in sorted(case.names):
        inside = [n for n, (left, right) in enumerate(spans) if left < end and right > start]
        parts = ["first", *["middle"] * (len(inside) - 2), "last"] if inside[1:] else ["only"]
        tags[inside] = [TAGS.index((part, kind)) for part in parts]
    return tags
