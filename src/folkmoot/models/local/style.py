"""A text as an encoder's inner layers hold it. They keep the manner that the last one drops."""

from itertools import islice

import numpy as np

from folkmoot.models.local.encoder import Encoder
from folkmoot.models.local.tensors import Floats

_MOST_TOKENS = 126


def pool_layers(encoder: Encoder, text: str, deepest: int) -> Floats:
    """The mean state of the text's opening, at every second layer from the fourth."""
    layers = encoder.encode_by_layer(encoder.tokenize(text)[:_MOST_TOKENS])
    return np.concatenate([states.mean(axis=0) for states in islice(layers, 3, deepest, 2)])
