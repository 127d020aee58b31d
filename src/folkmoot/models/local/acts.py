"""What a sentence of a statement does.

The inference model reads the sentence beside two opposite frames, which draws out what it concedes
and what it withholds, negation included. Fitted read-outs of its last layers then score each act.
"""

from itertools import islice

import numpy as np

from folkmoot.models.local.encoder import Encoder
from folkmoot.models.local.fitted import Head
from folkmoot.models.local.tensors import Floats, project

_FRAMES = ("We admit our fault and will help you.", "We refuse to help, and it is not our fault.")
_SKIPPED_LAYERS = 7
_TEXT_TOKENS = 400


def score_acts(encoder: Encoder, head: Head, text: str) -> list[float]:
    """This model's part of the log odds of each act, and last of how good the text is as news."""
    weights = head["weights"].astype(np.float32)
    return [float(score) for score in project(read_acts(encoder, text), weights, head["bias"])]


def read_acts(encoder: Encoder, text: str) -> Floats:
    """What the read-outs see. The frames stay in English, so that one fit serves both languages."""
    tokens = encoder.tokenize(text)[:_TEXT_TOKENS] or encoder.tokenize(".")
    end = 1 + len(tokens)
    pooled = []
    for frame in map(encoder.tokenize, _FRAMES):
        for states in islice(encoder.encode_by_layer(tokens, frame), _SKIPPED_LAYERS, None):
            own = states[1:end]
            pooled += [own.mean(axis=0), own.max(axis=0), states[end + 1 :].mean(axis=0)]
    return np.concatenate(pooled)
