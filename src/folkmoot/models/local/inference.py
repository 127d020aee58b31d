"""Natural language inference: does a text bear a statement out?"""

import math

import numpy as np

from folkmoot.core.numerics.odds import softmax
from folkmoot.core.tasks import Verdict
from folkmoot.models.local.encoder import Encoder
from folkmoot.models.local.tensors import Floats, project
from folkmoot.models.local.windows import overlapping_windows

_PAIR_TOKENS = 509
_STATEMENT_TOKENS = 250


class Inference:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        tensors = encoder.tensors
        self._pooler = tensors["pooler.dense.weight"], tensors["pooler.dense.bias"]
        self._classifier = tensors["classifier.weight"], tensors["classifier.bias"]

    def entail(self, text: str, statement: str) -> Verdict:
        yes, _, no = softmax(self.score(text, statement))
        return Verdict(float(yes), float(no))

    def score(self, text: str, statement: str) -> Floats:
        """Logits of entailment, neither and contradiction; of a long text, where it says most."""
        premise = self._encoder.tokenize(text)
        hypothesis = self._encoder.tokenize(statement)[:_STATEMENT_TOKENS]
        windows = overlapping_windows(len(premise), _PAIR_TOKENS - len(hypothesis), margin=32)
        parts = [premise[read] for read, _ in windows] or [premise]
        scores = [self._classify(self._encoder.encode(part, hypothesis)[0]) for part in parts]
        return min(scores, key=lambda logits: float(softmax(logits)[1]))

    def _classify(self, opening: Floats) -> Floats:
        pooled = project(opening, *self._pooler)
        gate = np.array([1 + math.erf(x) for x in (pooled / math.sqrt(2)).tolist()], np.float32)
        return project(pooled * gate / 2, *self._classifier)
