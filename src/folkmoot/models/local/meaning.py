"""Sentence vectors."""

import numpy as np

from folkmoot.models.local.encoder import Encoder
from folkmoot.models.local.tensors import Floats
from folkmoot.models.local.windows import even_parts

# The model was trained on 128 tokens, two of which open and close the text.
_WINDOW = 126


def embed_text(encoder: Encoder, text: str) -> Floats:
    """The mean state of all the tokens, at unit length."""
    parts = even_parts(encoder.tokenize(text), _WINDOW)
    total = np.concatenate([encoder.encode(part) for part in parts]).sum(axis=0)
    vector: Floats = total / np.sqrt(np.square(total).sum())
    return vector
