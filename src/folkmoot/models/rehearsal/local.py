"""The local judge, with guesses in place of its encoders."""

import json
from collections.abc import Sequence
from dataclasses import astuple

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.progress import Silent
from folkmoot.core.roles.appraiser import FITTED_ACTS
from folkmoot.models.local.judge import VECTOR_WIDTH, LocalJudge
from folkmoot.models.local.methods import Item, Method
from folkmoot.models.mock import MockJudge
from folkmoot.models.rehearsal.tally import Bounds, Tally
from folkmoot.store.ledger import Entry, Ledger

# Rounded well outward from what benchmarks/dry_run.py finds.
_SPREAD: Bounds = (0.65, 1.5)
_SPREADS: dict[str, Bounds] = {"embed": (0.8, 1.25), "read_acts": (1, 1), "read_style": (1, 1)}
# In evidence the counts follow the names, and the mock takes any capitalised words for one.
_STAGE_SPREADS: dict[tuple[str, str], Bounds] = {
    ("evidence", "embed"): (0.25, 1.8),
    ("evidence", "entail"): (0, 2),
    ("statements", "entail"): (0, 1),
}
_UNLIKELY = -3.0  # Log odds.
_MOST_PROBES = 4
"""Pairs that a clause of a statement may lead to. Whether it does hangs on its acts."""


class RehearsedJudge(LocalJudge):
    """Its guesses go into the ledger, which must therefore be a copy."""

    def __init__(self, ledger: Ledger, tally: Tally | None, guesser: MockJudge) -> None:
        super().__init__(ledger, Silent())
        self._tally = tally
        self._guesser = guesser

    def _answer(self, method: Method, misses: dict[str, Item], heard: object) -> dict[str, bytes]:
        if self._tally:
            self._count(self._tally, method.task, len(misses))
        replies = dict(zip(misses, self._guess(method, list(misses.values())), strict=True))
        self._ledger.record([Entry(key, method.task, reply) for key, reply in replies.items()])
        return replies

    def read_states(self, method: Method, texts: Sequence[str]) -> NDArray[np.float32]:
        """Counted, and then all guessed: a guess is not as wide as a real reply in the ledger."""
        self._ask(method, [(text,) for text in texts])
        return np.ones((len(texts), VECTOR_WIDTH), np.float32)

    def _count(self, tally: Tally, task: str, calls: int) -> None:
        usual = _SPREADS.get(task, _SPREAD)
        tally.add(task, calls, _STAGE_SPREADS.get((self._ledger.current_stage, task), usual))
        if task == "read_acts":
            tally.allow(0, _MOST_PROBES * calls)

    def _guess(self, method: Method, items: list[Item]) -> list[bytes]:
        texts = [item[0] for item in items]
        guesses: list[object]
        match method.task:
            case "embed":
                vectors = self._guesser.embed(texts)
                padded = np.pad(vectors, ((0, 0), (0, VECTOR_WIDTH - vectors.shape[1])))
                return [vector.astype("<f4").tobytes() for vector in padded]
            case "find_mentions":
                found = self._guesser.find_mentions(texts)
                guesses = [[astuple(name) for name in names or ()] for names in found]
            case "entail" | "judge_stance":
                verdicts = getattr(self._guesser, method.task)(items)
                guesses = [astuple(verdict) for verdict in verdicts]
            case _:
                guesses = [[_UNLIKELY] * (len(FITTED_ACTS) + 1)] * len(items)
        return [json.dumps(guess).encode() for guess in guesses]
