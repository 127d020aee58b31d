"""How alike two messages are, in three respects. Each likeness is 1 for a message and itself."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.spatial.distance import cdist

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
    ours, theirs = ([message.form for message in side] for side in (these, those))
    alike: Matrix = np.exp(cdist(ours, theirs, "sqeuclidean").astype(np.float32) / -_UNLIKE)
    return alike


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
    holders = Counter(gram for message in tested for gram in message.words)

    def likeness(these: Messages, those: Messages) -> Matrix:
        grams = sorted({gram for message in (*these, *those) for gram in message.words})
        column = {gram: at for at, gram in enumerate(grams)}
        rarity = 1 + np.log((1 + len(tested)) / (1 + np.array([holders[g] for g in grams])))

        def placed(messages: Messages) -> sparse.csr_array:
            held = [sorted(column[gram] for gram in message.words) for message in messages]
            values = np.concatenate([rarity[own] / np.linalg.norm(rarity[own]) for own in held])
            starts = np.cumsum([0, *map(len, held)])
            layout = (values.astype(np.float32), np.concatenate(held), starts)
            return sparse.csr_array(layout, shape=(len(messages), len(grams)))

        alike: Matrix = (placed(these) @ placed(those).T).toarray()
        return alike

    return likeness
