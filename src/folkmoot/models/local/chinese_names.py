"""Names in Chinese text, read from the middle of the multilingual inference model."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import rjieba
from rapidfuzz.distance import Levenshtein

from folkmoot.core.tasks import Mention
from folkmoot.models.local.encoder import Encoder
from folkmoot.models.local.tagging import Tagger, Words, word_shape

# Later layers have traded what they knew of names for what inference needs.
_DEPTH = 8
_WORD = re.compile(r"[A-Za-z0-9\u00c0-\u024f]+|\S")
# A sentence, or as many clauses of a long one as the sentences that the tagger was fitted on.
_SENTENCE = re.compile(
    r"(?=[^。！？\s])(?:[^。！？]{1,90}(?:[。！？]+|\Z)|[^。！？]{20,90}[，；]|[^。！？，；]*[^。！？][。！？]*)"
)
_SURE = 0.5


def find_chinese_names(encoder: Encoder, tagger: Tagger, text: str) -> list[Mention]:
    names = [
        replace(name, start=name.start + sentence.start(), end=name.end + sentence.start())
        for sentence in _SENTENCE.finditer(text)
        for name in tagger.tag(read_chinese(encoder, sentence[0]))
    ]
    return _with_repeats(text, names)


def _with_repeats(text: str, names: Sequence[Mention]) -> list[Mention]:
    """A name that is sure in one place is a name elsewhere in the text too.

    Names of two characters are left alone: they turn up by chance across two words.
    """
    found = list(names)
    taken = np.zeros(len(text), bool)
    sure: dict[str, Mention] = {}
    for name in names:
        taken[name.start : name.end] = True
        if name.confidence >= _SURE and name.end - name.start > 2:
            sure.setdefault(text[name.start : name.end], name)
    for written in sorted(sure, key=len, reverse=True):
        apart = rf"(?<![A-Za-z]){re.escape(written)}(?![A-Za-z])"
        for repeat in re.finditer(apart if written.isascii() else re.escape(written), text):
            start, end = repeat.span()
            if not taken[start:end].any():
                taken[start:end] = True
                found.append(replace(sure[written], start=start, end=end))
    return sorted(found, key=lambda name: name.start)


def read_chinese(encoder: Encoder, text: str) -> Words:
    """Each character, or run of Latin letters, with the state of the token that holds it."""
    tokens = encoder.tokenize(text)
    holders = _token_of_each_character(text, [encoder.spell(token) for token in tokens])
    spans = [word.span() for word in _WORD.finditer(text) if word.start() in holders]
    held_by = [holders[start] for start, _ in spans]
    states = encoder.read_whole(tokens, _DEPTH)[np.array(held_by, np.intp)]
    return Words(spans, states, _cues(text, spans, held_by))


def _token_of_each_character(text: str, pieces: Sequence[str]) -> dict[int, int]:
    """The tokenizer gives no offsets, and it respells some signs, so the two are aligned."""
    written = [
        (place, sign)
        for place, character in enumerate(text)
        if character.isprintable()
        for sign in unicodedata.normalize("NFKC", character).strip()
    ]
    read = [
        (number, sign)
        for number, piece in enumerate(pieces)
        for sign in piece.replace("[UNK]", "\ufffd").replace("▁", "")
    ]
    if not read:
        return {}
    holders: dict[int, int] = {}
    for edit in Levenshtein.opcodes(*("".join(s for _, s in signs) for signs in (written, read))):
        for step, (place, _) in enumerate(written[edit.src_start : edit.src_end]):
            match = edit.dest_start + (0 if edit.tag == "delete" else step)
            holders.setdefault(place, read[min(match, len(read) - 1)][0])
    return holders


def _cues(text: str, spans: Sequence[tuple[int, int]], held_by: Sequence[int]) -> list[list[str]]:
    """The characters around each one, and its place in a token and in a dictionary word."""
    cut = [
        (tag, _place(index == 0, index == len(word) - 1), word[-1])
        for word, tag in rjieba.tag(text)
        for index in range(len(word))
    ]
    shapes = ["^", *(word_shape(text[start:end]) for start, end in spans), "$"]
    roles = ["^", *(" ".join(cut[start][:2]) for start, _ in spans), "$"]
    tokens = [-1, *held_by, -1]
    cues = []
    for at, (start, _) in enumerate(spans, start=1):
        tag, place, ending = cut[start]
        cues.append(
            [
                *(f"sign{step:+} {shapes[at + step]}" for step in (-1, 0, 1)),
                *(f"role{step:+} {roles[at + step]}" for step in (-1, 0, 1)),
                f"tag {tag}",
                f"word {place}",
                f"ending {ending} {place}",
                f"token {_place(tokens[at - 1] != tokens[at], tokens[at + 1] != tokens[at])}",
            ]
        )
    return cues


def _place(opens: bool, closes: bool) -> str:
    return ("middle", "last", "first", "only")[2 * opens + closes]
