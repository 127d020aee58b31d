"""The local judge, with guesses in place of its encoders."""

import json
from dataclasses import astuple

import numpy as np

from folkmoot.core.progress import Silent
from folkmoot.core.roles.appraiser import ACTS
from folkmoot.models.local.judge import VECTOR_WIDTH, LocalJudge
from folkmoot.models.local.methods import Item, Method
from folkmoot.models.mock import MockJudge
from folkmoot.models.rehearsal.tally import Bounds, Tally
from folkmoot.store.ledger import Entry, Ledger

# Rounded well outward from what benchmarks/dry_run.py finds.
_SPREAD: Bounds = (0.65, 1.5)
_SPREADS: dict[str, Bounds] = {"embed": (0.8, 1.25)}
_MOST_PROBES = 4
"""Pairs that a clause of a statement may lead to, whatever acts were guessed for it."""


class RehearsedJudge(LocalJudge):
    """Its guesses go into the ledger, which must therefore be a copy."""

    def __init__(self, ledger: Ledger, tally: Tally | None, guesser: MockJudge) -> None:
        super().__init__(ledger, Silent())
        self._tally = tally
        self._guesser = guesser

    def _answer(self, method: Method, misses: dict[str, Item]) -> dict[str, bytes]:
        if self._tally:
            self._tally.add(method.task, len(misses), _SPREADS.get(method.task, _SPREAD))
            if method.task == "read_acts":
                self._tally.allow(0, _MOST_PROBES * len(misses))
        replies = dict(zip(misses, self._guess(method, list(misses.values())), strict=True))
        self._ledger.record([Entry(key, method.task, reply) for key, reply in replies.items()])
        return replies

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
                guesses = [[0.0] * (len(ACTS) + 1)] * len(items)
        return [json.dumps(guess).encode() for guess in guesses]
