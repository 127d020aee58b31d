"""Names in English text."""

import re

import numpy as np

from folkmoot.core.graph import Kind
from folkmoot.core.tasks import Mention
from folkmoot.models.local.encoder import Encoder
from folkmoot.models.local.tensors import project, softmax
from folkmoot.models.local.windows import overlapping_windows

_KINDS: tuple[Kind, ...] = ("other", "person", "organization", "place")
_WORD = re.compile(r"[^\W_]+|\S")


class EnglishNames:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._classifier = encoder.tensors["classifier.weight"], encoder.tensors["classifier.bias"]

    def find(self, text: str) -> list[Mention]:
        tokens: list[int] = []
        words = []
        for word in _WORD.finditer(text):
            if pieces := self._encoder.tokenize(word[0]):
                words.append((word.start(), word.end(), len(tokens)))
                tokens += pieces
        if not tokens:
            return []
        states = np.concatenate(
            [
                self._encoder.encode(tokens[read])[1:-1][kept]
                for read, kept in overlapping_windows(len(tokens), 256, 32)
            ]
        )
        chances = softmax(project(states, *self._classifier))
        mentions: list[Mention] = []
        previous = None
        for start, end, token in words:
            label = int(chances[token].argmax())
            kind = _KINDS[(label - 1) // 2] if label else None
            if kind and kind == previous and label % 2 == 0:
                start = mentions.pop().start
            if kind:
                mentions.append(Mention(start, end, kind, float(chances[token, label])))
            previous = kind
        return [mention for mention in mentions if mention.kind != "other"]
