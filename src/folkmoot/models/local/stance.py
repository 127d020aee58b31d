"""Whether a text argues for a claim or against it.

Plain inference calls most arguments "neither", since an argument seldom restates its claim. So
fitted read-outs look at the inference model's last layers: does the text take a side, and which?
A debater's argument and a reaction in a news story show their sides differently, so each has its
own read-out, and another says which of the two the text resembles.
"""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from folkmoot.core.numerics.odds import logistic
from folkmoot.core.tasks import Verdict
from folkmoot.models.local.encoder import Encoder
from folkmoot.models.local.fitted import Head
from folkmoot.models.local.tensors import Floats, project
from folkmoot.models.local.windows import overlapping_windows

_SKIPPED_LAYERS = 8
_CLAIM_TOKENS = 200
_TEXT_TOKENS = 280


def judge_stance(encoder: Encoder, head: Head, text: str, claim: str) -> Verdict:
    """Of a long text, the verdict on the part that most clearly takes a side."""
    verdicts = [weigh_reading(head, reading) for reading in read_stance(encoder, text, claim)]
    return max(verdicts, key=lambda verdict: verdict.yes + verdict.no, default=Verdict(0.0, 0.0))


def weigh_reading(head: Head, reading: Floats) -> Verdict:
    scores = project(reading, head["weights"], head["bias"])
    takes_side, reported, as_argument, as_reaction = logistic(scores).tolist()
    in_favour = (1 - reported) * as_argument + reported * as_reaction
    return Verdict(takes_side * in_favour, takes_side * (1 - in_favour))


def read_stance(encoder: Encoder, text: str, claim: str) -> list[Floats]:
    """What the read-outs see of each window of the text.

    The frames stay in English for Chinese too: the model crosses languages well, and one fit
    then serves both.
    """
    tokens = encoder.tokenize(text)
    support = encoder.tokenize(f"I support this: {claim}")[:_CLAIM_TOKENS]
    proposal = encoder.tokenize(f"Proposal: {claim.rstrip('.。:')}.")[:_CLAIM_TOKENS]
    proposal += encoder.tokenize("Comment:")
    supports = encoder.tokenize("The comment supports the proposal.")
    return [
        np.concatenate(
            _pool(encoder, tokens[read], support)
            + _pool(encoder, proposal + tokens[read], supports)
        )
        for read, _ in overlapping_windows(len(tokens), _TEXT_TOKENS, margin=24)
    ]


def _pool(encoder: Encoder, premise: Sequence[int], hypothesis: Sequence[int]) -> list[Floats]:
    end = 1 + len(premise)
    layers = islice(encoder.encode_by_layer(premise, hypothesis), _SKIPPED_LAYERS, None)
    return [
        part.mean(axis=0)
        for states in layers
        for part in (states[:1], states[1:end], states[end + 1 :])
    ]
