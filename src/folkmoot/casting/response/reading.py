"""All that a model is asked about a message, and the response expected of it with no tests."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from folkmoot.casting import catalogue
from folkmoot.casting.rating import fit_to_concerns
from folkmoot.casting.response.wording import form, general_draw, plain, word_grams
from folkmoot.core.roles.stylist import Styles
from folkmoot.core.tasks import Backend, Judge
from folkmoot.worlds.platforms.kernel import constants as c

_GRID = 41


@dataclass(frozen=True, eq=False)
class Message:
    appeal: float
    """The logarithm of the reactions that its appeal brings from a general public."""
    draw: float
    """The logarithm of what its wording adds, before any fit."""
    words: frozenset[str]
    form: NDArray[np.float32]
    states: tuple[NDArray[np.float32], ...]
    """One for each encoder that read it."""


def read_messages(texts: Iterable[str], backend: Backend, *, to_fit: bool) -> dict[str, Message]:
    """The inner layers cost more, and are read only where there are tests `to_fit`."""
    if not (distinct := list(dict.fromkeys(texts))):
        return {}
    plains = [plain(text) for text in distinct]
    if to_fit and backend.stylist:
        styles = backend.stylist.read_styles(plains)
    else:
        meanings = backend.judge.embed(plains)
        styles = Styles(meanings, (meanings,))
    appeals = _general_appeal(plains, styles.meanings, backend.judge).tolist()
    draws, forms = general_draw(distinct).tolist(), form(distinct).astype(np.float32)
    return {
        text: Message(
            appeals[at], draws[at], word_grams(text), forms[at], tuple(s[at] for s in styles.states)
        )
        for at, text in enumerate(distinct)
    }


def _general_appeal(
    texts: Sequence[str], meanings: NDArray[np.float32], judge: Judge
) -> NDArray[np.float64]:
    """To a public in which each concern of the catalogue is held by as many as any other."""
    concerns = list(catalogue.concerns().values())
    # The encoder crosses languages, and one wording of the concerns keeps one scale.
    appeals = fit_to_concerns(judge, texts, concerns, "en", meanings).mean(axis=0)
    levels = np.linspace(0, 1, _GRID)
    urges: NDArray[np.float64] = np.interp(appeals, levels, _urge(levels)).mean(axis=1)
    return np.log(urges)


def _urge(appeals: NDArray[np.float64]) -> NDArray[np.float64]:
    """The kernel's urge to react at a first reading, over all tastes and both sides."""
    tastes = c.APPEAL_SPREAD * np.linspace(-1, 1, _GRID)
    leans = np.concatenate([tastes - c.LOYALTY, tastes + c.LOYALTY])
    urges: NDArray[np.float64] = np.abs(np.add.outer(appeals, leans).clip(-1, 1)).mean(axis=1)
    return urges
