"""A question and its options, read as a gauge of what the simulation holds."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from folkmoot.inquiry.respondents.cues import (
    content_words,
    cue,
    plain,
)
from folkmoot.inquiry.respondents.fates import side_by_fate
from folkmoot.inquiry.respondents.minds import Flags, Minds
from folkmoot.inquiry.respondents.question import Question
from folkmoot.inquiry.respondents.sides import (
    Sense,
    attitude,
    is_other,
    option_number,
    option_sense,
    shortened,
    side_taken,
    tone,
)
from folkmoot.inquiry.respondents.topics import Topic, find_topic
from folkmoot.inquiry.respondents.wording import Wording, unended
from folkmoot.inquiry.surveys.gauges import INDIRECT, Axis, Reading, evenly, spaced
from folkmoot.inquiry.surveys.picks import as_pick

_END = r"(?<![\d.]){}\s*分?\s*(?:=|:|is|means|being|表示|代表|为|\()\s*([^,;()。?\d]+)"


def read_survey(question: Question, options: Sequence[str], say: Wording) -> Reading:
    reading = as_pick(question, options, say) or _as_axis(question, options, say)
    return reading or Reading(
        None, "none", say("reading.none"), (say("reading.unread"),) * len(options)
    )


def _as_axis(question: Question, options: Sequence[str], say: Wording) -> Reading | None:
    def senses(texts: Sequence[str], sided: bool) -> list[Sense]:
        proposal, judge = question.proposal, question.judge
        read = [option_sense(text, question.text, proposal, judge, sided) for text in texts]
        return [_by_fate(text, sense, proposal) for text, sense in zip(texts, read, strict=True)]

    numbers = [number for option in options if (number := option_number(option)) is not None]
    is_scale = len(set(numbers)) == len(options) and any(o.strip("+-").isdigit() for o in options)
    labels = _ends(question, options, numbers) if is_scale else options
    first = senses(labels, sided=True)
    takes_sides = {np.sign(s.value) for s in first if s.kind in ("side", "course")} >= {-1, 1}
    compare = sum(bool(cue("sides.comparing").search(plain(label))) for label in labels) > 1
    topic = find_topic(question, takes_sides, compare)
    if topic.bearing == "none":
        return None
    read = first if topic.sided else senses(labels, sided=False)
    if topic.kind in ("stance", "party") and (judged := _by_judge(question, labels, read)) != read:
        read, topic = judged, replace(topic, bearing="indirect")
    values = [_value(sense, topic) for sense in read]
    if is_scale:
        low, high = (value or 0 for value in values)
        direction = np.sign(high - low) or topic.thing * topic.yes
        positions: tuple[float | None, ...] = tuple(
            float(direction * evenly(len(numbers))[sorted(numbers).index(n)]) for n in numbers
        )
        read = [Sense("echo")] * len(options)
    else:
        positions = spaced(values)
    placed = {position for position in positions if position is not None}
    if len(placed) < 2:
        return None

    def knows_nothing(minds: Minds) -> Flags:
        if question.has("words.statement"):
            return ~minds.met_statement
        return ~minds.reached

    unaware = next((place for place, sense in enumerate(read) if sense.kind == "unaware"), None)
    doubt = INDIRECT if topic.bearing == "indirect" else 0
    subject = say("reading.the-statement") if topic.subject == "statement" else topic.subject
    return Reading(
        Axis(topic.place, positions, doubt, None if unaware is None else (unaware, knows_nothing)),
        topic.bearing,
        say(f"reading.{topic.kind}", subject=unended(subject)),
        tuple(_described(s, p, topic, placed, say) for s, p in zip(read, positions, strict=True)),
        topic.cites,
        topic.recorded,
        tuple(option for option, s in zip(options, read, strict=True) if s.kind == "unread"),
    )


def _ends(question: Question, options: Sequence[str], numbers: Sequence[int]) -> list[str]:
    """The labels of a scale's lowest and highest points, from the options or the question."""
    labels = []
    for number in (min(numbers), max(numbers)):
        option = options[numbers.index(number)]
        told = re.search(_END.format(number), plain(question.asked))
        labels.append(told[1].removesuffix(" and ") if told and option.isdigit() else option)
    return labels


def _value(sense: Sense, topic: Topic) -> float | None:
    if sense.kind in ("unread", "unaware"):
        return None
    turns = {"echo": topic.thing * topic.yes, "side": topic.thing}
    return sense.value * turns.get(sense.kind, 1)


def _by_fate(option: str, sense: Sense, proposal: str) -> Sense:
    """A course that keeps or ends a thing is set against what the proposal does to it."""
    text = shortened(plain(option), proposal)
    side = side_by_fate(text, proposal) if sense.kind == "course" else None
    if side is None:
        return sense
    value = side * attitude(text, proposal) * abs(sense.value)
    return Sense("course", value) if side else Sense("unread")


def _by_judge(question: Question, options: Sequence[str], read: Sequence[Sense]) -> list[Sense]:
    """Options in free words, such as "About time too", take the side that the judge hears."""
    free = [
        option
        for option, sense in zip(options, read, strict=True)
        if sense.kind == "unread" and content_words(option) and not is_other(option)
    ]
    judge, proposal = question.judge, question.proposal
    sides = {option: tone(option, judge) or side_taken(option, proposal, judge) for option in free}
    heard = {option: Sense("course", 2 * side) for option, side in sides.items() if side}
    return [heard.get(option, sense) for option, sense in zip(options, read, strict=True)]


def _described(
    sense: Sense, position: float | None, topic: Topic, placed: set[float], say: Wording
) -> str:
    if position is None:
        return say(f"reading.{sense.kind}")
    if not position:
        return say("reading.middle")
    family = "side" if topic.kind in ("stance", "party") else topic.kind
    text = say(f"reading.{family}-{'high' if position > 0 else 'low'}")
    steps = sorted(abs(other) for other in placed if other * position > 0)
    if len(steps) == 1:
        return text
    return say("reading.step", text=text, step=steps.index(abs(position)) + 1, steps=len(steps))
