"""Which of a question's options form a scale, and which way up it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from folkmoot.core.tasks import Judge
from folkmoot.inquiry.respondents.cues import cue, plain
from folkmoot.inquiry.respondents.sides import Sense, attitude, option_number, option_sense
from folkmoot.inquiry.surveys.polls.shapes import stem_and_item

_DEGREES = {"most": 3, "some": 1, "middle": 0, "less": -2}
"""On the scale of `Sense.value`."""
_IN_ORDER = 0.5
"""How closely the options' degrees must follow their places, to be a scale as written (assumed)."""


@dataclass(frozen=True)
class Scale:
    """Each option, by its place, is in one of the three."""

    rungs: tuple[int, ...]
    """From no, or least, to yes, or most. Empty if the options have no order."""
    choices: tuple[int, ...]
    """Things to choose among."""
    asides: tuple[int, ...]
    """Ways not to answer, such as "Don't know"."""
    facing: int = 1
    """-1 if to go up the scale is to think ill of the thing that is asked about."""


def read_scale(question: str, options: Sequence[str], judge: Judge) -> Scale:
    """The answer does not depend on the options' order, unless their words leave that open."""
    asides = [place for place, option in enumerate(options) if _declines(option, question)]
    if len(options) - len(asides) < 2:
        asides = []
    rest = [place for place in range(len(options)) if place not in asides]
    texts = [options[place] for place in rest]
    senses = [_sense(text, question, judge) for text in texts]
    order = _by_number(texts, senses) or _by_sense(senses) or _as_written(texts, question, judge)
    if not order:
        return Scale((), tuple(rest), tuple(asides))
    echoes = all(sense.kind in ("echo", "middle") for sense in senses)
    asking = re.split(r"(?<=[.?!])\s|(?<=[。？！])(?=.)", stem_and_item(question)[0])[-1]
    # In a question of fact, such as "Could you not pay?", a denial is part of what is asked about.
    judges = any(
        cue(f"sides.{name}").search(plain(asking)) for name in ("good", "bad", "normative")
    )
    facing = attitude(plain(asking), "") if echoes and judges else 1
    return Scale(tuple(rest[place] for place in order), (), tuple(asides), facing)


def _declines(option: str, question: str) -> bool:
    text = plain(option).strip(" .!。")
    answers_whether_known = text in ("不知道", "不清楚") and text[1:] in question
    return bool(cue("polls.declined").search(text)) and not answers_whether_known


def _sense(option: str, question: str, judge: Judge) -> Sense:
    for name, value in _DEGREES.items():
        if cue(f"polls.{name}").search(plain(option)):
            return Sense("echo", value)
    sense = option_sense(option, question, "", judge, sided=True)
    if sense.kind in ("course", "unaware"):
        return option_sense(option, question, "", judge, sided=False)
    return sense


def _by_number(options: Sequence[str], senses: Sequence[Sense]) -> list[int]:
    numbers = [number for option in options if (number := option_number(option)) is not None]
    if len(set(numbers)) < len(options) or not any(o.strip("+-").isdigit() for o in options):
        return []
    order = sorted(range(len(numbers)), key=numbers.__getitem__)
    return order[::-1] if senses[order[0]].value > senses[order[-1]].value else order


def _by_sense(senses: Sequence[Sense]) -> list[int]:
    values = [sense.value for sense in senses]
    if len(set(values)) < len(values) or any(sense.kind == "unread" for sense in senses):
        return []
    return sorted(range(len(values)), key=values.__getitem__)


def _as_written(options: Sequence[str], question: str, judge: Judge) -> list[int]:
    """Polls list a scale in order, so its words need only show which end is the top."""
    # With the option itself in the question, its degree is read whatever else it says.
    values = np.array([_sense(text, f"{question} {text}", judge).value for text in options])
    if not np.ptp(np.sign(values)) and len(set(values)) <= 2:
        return []
    places = list(range(len(options)))
    trend = np.corrcoef(values, places)[0, 1]
    # "More, less, the same" is the one usual scale that is not listed in order.
    if len(set(values)) == len(options) and (
        abs(trend) < _IN_ORDER or (set(np.sign(values)) == {-1, 0, 1} and len(options) == 3)
    ):
        return sorted(places, key=values.__getitem__)
    order = places if trend > 0 else places[::-1]
    return order if values[order[0]] < values[order[-1]] else []
