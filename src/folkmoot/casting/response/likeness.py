"""How alike two messages are, in three respects. Each likeness is 1 for a message and itself."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import fsum, log
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from folkmoot.casting.response.reading import Message

Respect = Literal["style", "words", "form"]
Matrix = NDArray[np.float32]
Messages = Sequence[Message]
Likeness = Callable[[Messages, Messages], Matrix]

_FEW = 20
"""With about this many messages, a feature's own spread counts as much as the common one."""
_UNLIKE = 10
"""Messages that differ in this many habits are as unlike as two on different subjects."""


def likeness_in(respect: Respect, tested: Messages) -> Likeness:
    """The tested messages alone set the scale, so no forecast depends on the others asked for."""
    if respect == "words":
        return _by_words(tested)
    if respect == "form":
        return _by_form
    parts = [_by_states(tested, encoder) for encoder in range(len(tested[0].states))]
    return lambda these, those: np.mean([part(these, those) for part in parts], axis=0)


def _by_form(these: Messages, those: Messages) -> Matrix:
    """On a fixed scale, or a slight difference that few tests share would look large."""
    ours, theirs = (np.array([message.form for message in side]) for side in (these, those))
    # Taken from their centre, so that the squares below lose no digits.
    ours, theirs = ours - ours.mean(axis=0), theirs - ours.mean(axis=0)
    alike: Matrix = ours @ (2 * theirs.T)
    alike -= (ours**2).sum(axis=1, keepdims=True)
    alike -= (theirs**2).sum(axis=1)
    alike /= _UNLIKE
    return np.exp(alike, out=alike)


def _by_states(tested: Messages, encoder: int) -> Likeness:
    """A radial kernel over standardised states, at unit length."""
    table = np.array([message.states[encoder] for message in tested])
    centre, spread, count = table.mean(axis=0), table.var(axis=0), len(table)
    scale = np.sqrt((count * spread + _FEW * spread.mean()) / (count + _FEW)) + 1e-6

    def placed(messages: Messages) -> Matrix:
        rows = (np.array([message.states[encoder] for message in messages]) - centre) / scale
        places: Matrix = rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)
        return places

    def likeness(these: Messages, those: Messages) -> Matrix:
        ours = placed(these)
        alike: Matrix = np.exp(ours @ (ours if those is these else placed(those)).T - 1)
        return alike

    return likeness


def _by_words(tested: Messages) -> Likeness:
    """The cosine of TF-IDF vectors."""
    known = _holders(tested)

    def weight(gram: str) -> float:
        return (1 + log((1 + len(tested)) / (1 + len(known.get(gram, ()))))) ** 2

    def lengths(messages: Messages) -> NDArray[np.float64]:
        return np.sqrt([fsum(map(weight, message.words)) or 1 for message in messages])

    tested_lengths = lengths(tested)

    def likeness(these: Messages, those: Messages) -> Matrix:
        holders, ours = (
            (known, tested_lengths) if these is tested else (_holders(these), lengths(these))
        )
        alike = np.zeros((len(those), len(these)), np.float32)
        for row, message, length in zip(alike, those, lengths(those), strict=True):
            if shared := sorted(gram for gram in message.words if gram in holders):
                places = [holders[gram] for gram in shared]
                weights = np.repeat([*map(weight, shared)], [*map(len, places)])
                row[:] = np.bincount(np.concatenate(places), weights, len(these)) / (ours * length)
        return alike if those is these else alike.T

    return likeness


def _holders(messages: Messages) -> dict[str, NDArray[np.intp]]:
    """For each word or pair of words, the places of the messages that have it."""
    places = defaultdict(list)
    for place, message in enumerate(messages):
        for gram in message.words:
            places[gram].append(place)
    return {gram: np.array(own) for gram, own in places.items()}
