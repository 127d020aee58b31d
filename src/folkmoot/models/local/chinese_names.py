"""Names in Chinese text."""

import rjieba

from folkmoot.core.graph import Kind
from folkmoot.core.tasks import Mention
from folkmoot.models.local.encoder import Encoder

_KINDS: dict[str, Kind] = {
    "nr": "person",
    "nrt": "person",
    "nrfg": "person",
    "nt": "organization",
    "ns": "place",
}


class ChineseNames:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    def find(self, text: str) -> list[Mention]:
        mentions, start = [], 0
        for word, tag in rjieba.tag(text):
            if tag in _KINDS and len(word) > 1:
                mentions.append(Mention(start, start + len(word), _KINDS[tag], 0.5))
            start += len(word)
        return mentions
