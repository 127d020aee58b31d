"""Names in English text, read from the last layer of a model that was trained to find them."""

import re
from collections.abc import Iterator

import numpy as np

from folkmoot.core.language import HAN
from folkmoot.core.tasks import Mention
from folkmoot.models.local.encoder import Encoder
from folkmoot.models.local.tagging import Tagger, Words, word_shape

_WORD = re.compile(rf"[^\W_{HAN}]+|\S")
# Only after a lower-case word, so that no title or initial is parted from its name.
_SENTENCE_END = re.compile(r"\b[a-z]{2,}[.!?][\"'”’)]*\s+(?=[\"'“‘(]*[A-Z])")
_NEVER_A_NAME = frozenset(
    re.findall(
        r"\w+",
        """A After All An And As At But By For From He Her His How However I If In It Its My No Not
        Of Oh On Our She That The Their Then There These They This Those To We What When Which
        While Why With Yes You Your""",
    )
)
# The model was trained on plain quotation marks, and misreads what curled ones touch.
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


def find_english_names(encoder: Encoder, tagger: Tagger, text: str) -> list[Mention]:
    return tagger.tag(read_english(encoder, text))


def read_english(encoder: Encoder, text: str) -> Words:
    """Each word that may bear on a name, with the state of its first token."""
    text = text.translate(_PLAIN_QUOTES)
    tokens: list[int] = []
    spans, firsts = [], []
    for word in _words_worth_reading(text):
        if pieces := encoder.tokenize(word[0]):
            spans.append(word.span())
            firsts.append(len(tokens))
            tokens += pieces
    states = encoder.read_whole(tokens)[np.array(firsts, np.intp)]
    shapes = ["^", *(word_shape(text[start:end]) for start, end in spans), "$"]
    cues = [
        [f"shape{step:+} {shapes[at + step]}" for step in (-1, 0, 1)]
        for at in range(1, len(spans) + 1)
    ]
    return Words(spans, states, cues)


def _words_worth_reading(text: str) -> Iterator[re.Match[str]]:
    """Passes over sentences with no telling capital: the model finds no names in those."""
    start = 0
    for end in [*(stop.end() for stop in _SENTENCE_END.finditer(text)), len(text)]:
        words = list(_WORD.finditer(text, start, end))
        if any(w[0] != w[0].lower() and w[0] not in _NEVER_A_NAME for w in words):
            yield from words
        start = end
