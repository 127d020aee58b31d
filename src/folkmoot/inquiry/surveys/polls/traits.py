"""What a segment's name says of its people."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from folkmoot.core.tasks import Judge
from folkmoot.inquiry.respondents.cues import plain, table
from folkmoot.inquiry.respondents.minds import Floats

# In years, all assumed: the usual adult, the gap that counts as a trait of 1, and how far the
# middle of an open band such as "65+" lies from its edge.
_USUAL_AGE = 47
_AGE_UNIT = 24
_OPEN_BAND = 8
_ADULT_AGES = range(13, 100)
_AGE = re.compile(
    r"(?<![a-z])aged?s?(?![a-z])|years?|岁|年龄|^(?:under |over )?\d\d(?:\D+\d\d|\+)?$"
)
_MONEY = re.compile(r"income|earn|[$€£¥]|收入|元")
_ABOVE = re.compile(r"\+|>|over|above|or more|and up|more than|older|以上")
_BELOW = re.compile(r"<|under|below|less|younger|以下")
_SAME_MEANING = 0.9
"""The closeness at which two names with no known trait are one segment (assumed)."""
_OWN_WAYS = 0.3
"""The variance of what a segment does not share with others of the same traits (assumed)."""


def key(name: str) -> str:
    """One spelling for "Age: 18–29" and "age=18-29"."""
    return " ".join(re.findall(r"[^\W_]+|[+<>]", plain(name)))


@cache
def traits(name: str) -> Floats:
    """From about -1 to 1, in the order of the lexicon; 0 where the name does not say."""
    text = plain(name).replace("_", " ")
    found = {
        trait: -1.0 if holds(words["low"], text) else float(holds(words["high"], text))
        for trait, words in table("polls")["traits"].items()
    }
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    side = bool(_ABOVE.search(text)) - bool(_BELOW.search(text))
    if numbers and _MONEY.search(text):
        # With no currency to go by, only the two open bands are known to be rich and poor.
        found["income"] = side
    elif numbers and _AGE.search(text) and all(number in _ADULT_AGES for number in numbers):
        age = float(np.mean(numbers)) + side * _OPEN_BAND * (len(numbers) == 1)
        found["age"] = (age - _USUAL_AGE) / _AGE_UNIT
    return np.array(list(found.values()), np.float64)


def holds(pattern: str, text: str) -> bool:
    return re.search(f"(?<![a-z])(?:{pattern})(?![a-z])", text) is not None


def effect(name: str, weights: Mapping[str, float]) -> float:
    return float(traits(name) @ [weights.get(trait, 0) for trait in table("polls")["traits"]])


def kin(name: str, polled: Sequence[str], judge: Judge | None) -> dict[str, float]:
    """The polled segments that speak for this one, with their weights. Empty if none does."""
    if same := [other for other in polled if key(other) == key(name)]:
        return {same[0]: 1}
    if not polled:
        return {}
    same = [other for other in polled if _value(other) == key(name) or key(other) == _value(name)]
    if len(same) == 1:
        return {same[0]: 1}
    own, others = traits(name), np.array([traits(other) for other in polled])
    twins = [other for other, its in zip(polled, others, strict=True) if (its == own).all()]
    if own.any() and len(twins) == 1:
        return {twins[0]: 1}
    if own.any():
        weights = np.linalg.solve(others @ others.T + _OWN_WAYS * np.eye(len(polled)), others @ own)
        return {
            other: w for other, w in zip(polled, weights.tolist(), strict=True) if abs(w) > 1e-9
        }
    # Names that differ by a number are close in meaning, and are still different people.
    wordy = [other for other in polled if not re.search(r"\d", other + name)]
    if not (wordy and judge):
        return {}
    vectors = judge.embed([_value(each) for each in (name, *wordy)])
    near = vectors[1:] @ vectors[0]
    return {wordy[int(near.argmax())]: 1} if near.max() >= _SAME_MEANING else {}


def _value(name: str) -> str:
    return key(re.split("[=:：]", name)[-1])
