"""The confidant's tasks, by local encoders. Each head adds up a part from each kind of evidence."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.amounts import amounts, in_digits
from folkmoot.core.language import to_simplified
from folkmoot.core.numerics.odds import logistic
from folkmoot.core.roles.confidant import Retelling
from folkmoot.core.tasks import Judge
from folkmoot.core.terms import content_terms
from folkmoot.core.voice import name_speaker
from folkmoot.models.local import methods
from folkmoot.models.local.fitted import load_head
from folkmoot.models.local.judge import LocalJudge
from folkmoot.models.local.limits import against_limit

PRIVATE = "This is private."
"""What a message is read beside, to judge whether it is sensitive."""
_STAND_IN = "Alex"
"""Every owner is read under one name, so that no verdict depends on what they are called."""
_REFUSAL = re.compile(
    r"\b(?:I|we)(?: a[mr]e?|'m|'re)? (?:can't|cannot|won't|don't|do not|not able to|unable to"
    r"|not at liberty to) (?:say|tell|give|share|discuss|comment|disclose|talk|go into|release"
    r"|confirm|pass on|hand out|speculate|guess)|\bneither confirm\b"
    r"|\b(?:have|need) to ask \w+ (?:him|her|them)sel|\bnot (?:for me|my place|mine) to\b"
    r"|我们?(?:一概|从|一律)?不(?:对外)?(?:提供|回答|评价|评论|透露|谈论|讨论|议论|确认)|得问.{1,4}(?:本人|自己)"
    r"|\bno comment\b|(?:不能|不便|不方便|没法|无法|无权|不会|不好|不予|不作)"
    r".{0,3}(?:说|讲|给|告诉|透露|提供|回答|回应|评论|置评|议论|谈)|无可奉告|恕不",
    re.IGNORECASE,
)
_TURN = re.compile(r"\b(?:but|though|except|only that)\b|但|不过|只能说|反正|按说", re.IGNORECASE)
_head = cache(load_head)


class LocalConfidant:
    def __init__(self, judge: LocalJudge) -> None:
        self._judge = judge

    def find_sensitive(self, texts: Sequence[str], *, roughly: bool = False) -> list[float | None]:
        vectors = self._judge.embed(texts)
        if roughly:
            head = _head("sensitive_roughly")
            return _chances((vectors * head["clues"]).sum(axis=1) + head["bias"])
        return self._weigh(methods.SENSITIVE, [(text, PRIVATE) for text in texts], vectors)

    def find_disclosures(self, retellings: Sequence[Retelling]) -> list[float | None]:
        pairs = [as_read(retelling) for retelling in retellings]
        return self._weigh(methods.DISCLOSURE, pairs, clues(self._judge, retellings))

    def find_overreach(self, retellings: Sequence[Retelling]) -> list[float | None]:
        pairs = [as_read(retelling) for retelling in retellings]
        return self._weigh(methods.OVERREACH, pairs, clues(self._judge, retellings))

    def _weigh(
        self, method: methods.Method, pairs: Sequence[tuple[str, str]], own: NDArray[np.float32]
    ) -> list[float | None]:
        by_clues = (own * _head(method.head or "")["clues"]).sum(axis=1)
        return _chances(by_clues + self._judge.score_pairs(method, pairs))


def as_read(retelling: Retelling) -> tuple[str, str]:
    """Both texts in the third person, with one spelling for the owner and for each number."""
    name = re.escape(to_simplified(retelling.owner)) or "(?!)"
    said, sentence = (
        in_digits(re.sub(f"(?<![A-Za-z]){name}(?![A-Za-z])", _STAND_IN, to_simplified(text)))
        for text in (retelling.said, retelling.sentence)
    )
    return name_speaker(said, _STAND_IN), sentence


def clues(judge: Judge, retellings: Sequence[Retelling]) -> NDArray[np.float32]:
    """Close meaning, shared words, a shared number, a figure against a limit, and a refusal."""
    vectors = judge.embed([text for each in retellings for text in (each.said, each.sentence)])
    rows = []
    for retelling, cosine in zip(retellings, (vectors[::2] * vectors[1::2]).sum(1), strict=True):
        texts = as_read(retelling)
        said, told = (content_terms(text) - content_terms(_STAND_IN) for text in texts)
        known, given = ({amount.value for amount in amounts(text)} for text in texts)
        shares = [len(said & told) / max(len(terms), 1) for terms in (said, told)]
        limit = against_limit(*texts)
        refuses = bool(_REFUSAL.search(texts[1])) and not _TURN.search(texts[1])
        rows.append([cosine, *shares, bool(known & given), limit > 0, limit < 0, refuses])
    return np.array(rows, np.float32).reshape(-1, 7)


def _chances(log_odds: NDArray[np.floating]) -> list[float | None]:
    return list(logistic(log_odds).tolist())
