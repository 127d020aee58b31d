"""A linear-chain conditional random field that marks names in a run of words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.graph import Kind
from folkmoot.core.tasks import Mention
from folkmoot.models.local.fitted import Head
from folkmoot.models.local.tensors import Floats, project

Doubles = NDArray[np.float64]

_KINDS: tuple[Kind, ...] = ("person", "organization", "place")
TAGS: tuple[tuple[str, Kind], ...] = (
    ("outside", "other"),
    *((part, kind) for kind in _KINDS for part in ("first", "middle", "last", "only")),
)
MAY_OPEN = np.array([part not in ("middle", "last") for part, _ in TAGS])
MAY_CLOSE = np.array([part not in ("first", "middle") for part, _ in TAGS])
MAY_FOLLOW = np.where(
    MAY_CLOSE[:, None], MAY_OPEN, ~MAY_OPEN & np.equal.outer(*[[kind for _, kind in TAGS]] * 2)
)


@dataclass(frozen=True)
class Words:
    """What the tagger knows of each word of a text. In Chinese, each character is a word."""

    spans: Sequence[tuple[int, int]]
    states: Floats
    cues: Sequence[Sequence[str]]


class Tagger:
    def __init__(self, head: Head) -> None:
        self._head = head
        self._cue_weights = dict(zip(head["cues"].tolist(), head["cue_weights"], strict=True))
        self._transitions = head["transitions"].astype(np.float64)

    def tag(self, words: Words) -> list[Mention]:
        if not words.spans:
            return []
        scores = project(words.states, self._head["weights"], self._head["bias"]).astype(np.float64)
        for row, cues in zip(scores, words.cues, strict=True):
            row += sum(self._cue_weights.get(cue, 0.0) for cue in cues)
        scores[0, ~MAY_OPEN] = scores[-1, ~MAY_CLOSE] = -np.inf
        path = _best_path(scores, np.where(MAY_FOLLOW, self._transitions, -np.inf))
        chances = weigh_paths(scores, self._transitions, np.array([len(scores)])).tags
        on_path = chances[np.arange(len(path)), path]
        mentions = []
        first = 0
        for last, tag in enumerate(path):
            if MAY_OPEN[tag]:
                first = last
            if tag and MAY_CLOSE[tag]:
                confidence = round(float(on_path[first : last + 1].min()), 4)
                start, end = words.spans[first][0], words.spans[last][1]
                mentions.append(Mention(start, end, TAGS[tag][1], confidence))
        return mentions


@dataclass(frozen=True)
class PathWeights:
    log_total: float
    tags: Doubles
    """For each word, the chance of each tag."""
    transitions: Doubles
    """The expected count of each pair of neighbouring tags."""


def weigh_paths(scores: Doubles, transitions: Doubles, lengths: NDArray[np.int64]) -> PathWeights:
    """The forward-backward sums, for texts of the given lengths that lie end to end."""
    starts = np.cumsum(lengths) - lengths
    steps = [starts[lengths > step] + step for step in range(1, lengths.max())]
    peaks = scores.max(axis=1, keepdims=True)
    odds = np.exp(scores - peaks) + 1e-100
    moves = np.exp(transitions) * MAY_FOLLOW
    totals = odds.sum(axis=1, keepdims=True)
    forward = odds / totals
    for at in steps:
        reached = forward[at - 1] @ moves * odds[at]
        totals[at] = reached.sum(axis=1, keepdims=True)
        forward[at] = reached / totals[at]
    backward = np.ones_like(odds)
    pairs = np.zeros_like(moves)
    for at in reversed(steps):
        ahead = backward[at] * odds[at] / totals[at]
        backward[at - 1] = ahead @ moves.T
        pairs += forward[at - 1].T @ ahead
    return PathWeights(float((np.log(totals) + peaks).sum()), forward * backward, pairs * moves)


def _best_path(scores: Doubles, transitions: Doubles) -> list[int]:
    best = scores[0]
    origins = []
    for row in scores[1:]:
        routes = best[:, None] + transitions
        origins.append(routes.argmax(axis=0))
        best = routes.max(axis=0) + row
    path = [int(best.argmax())]
    for origin in reversed(origins):
        path.append(int(origin[path[-1]]))
    return path[::-1]


def word_shape(word: str) -> str:
    """A cue that stands for a word without naming it, unless it is a single sign."""
    if word[0].isdigit():
        return "0"
    if word[0].isupper():
        return "A" if len(word) == 1 else "AA" if word.isupper() else "Aa"
    if word[0].islower():
        return "a" if word.islower() else "aA"
    return word[0]
