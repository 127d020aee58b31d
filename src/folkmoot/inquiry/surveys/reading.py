"""A question and its options, read as a gauge of what the simulation holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from folkmoot.inquiry.respondents.cues import (
    RELATED,
    closeness,
    concern_closeness,
    content_words,
    cue,
    plain,
)
from folkmoot.inquiry.respondents.minds import Flags, Floats, Minds, concern_appeals
from folkmoot.inquiry.respondents.wording import Wording, unended
from folkmoot.inquiry.surveys.gauges import INDIRECT, Axis, Gauge, Pick, evenly, spaced
from folkmoot.inquiry.surveys.sides import Sense, option_number, option_sense, own_words
from folkmoot.inquiry.surveys.topics import Bearing, Question, Topic, find_topic

_CLEAR_LEAN = 0.3
"""The least that the judge must lean for an option in free words to take a side (assumed)."""
_END = r"(?<![\d.]){}\s*分?\s*(?:=|:|is|means|being|表示|代表|为|\()\s*([^,;()。?\d]+)"


@dataclass(frozen=True)
class Reading:
    gauge: Gauge | None
    """None where the simulation has no bearing on the question."""
    bearing: Bearing
    summary: str
    read_as: tuple[str, ...]
    cites: tuple[str, ...] = ()
    recorded: bool = False
    """Whether the answers are facts of the runs, which no model need judge."""
    unread: tuple[str, ...] = ()


def read_survey(question: Question, options: Sequence[str], say: Wording) -> Reading:
    reading = _as_pick(question, options, say) or _as_axis(question, options, say)
    return reading or no_bearing(len(options), say)


def no_bearing(options: int, say: Wording, key: str = "reading.none") -> Reading:
    return Reading(None, "none", say(key), (say("reading.unread"),) * options)


def _as_axis(question: Question, options: Sequence[str], say: Wording) -> Reading | None:
    def senses(texts: Sequence[str], sided: bool) -> list[Sense]:
        proposal, judge = question.proposal, question.judge
        return [option_sense(text, question.text, proposal, judge, sided) for text in texts]

    numbers = [number for option in options if (number := option_number(option)) is not None]
    is_scale = len(set(numbers)) == len(options) and any(o.strip("+-").isdigit() for o in options)
    labels = _ends(question, options, numbers) if is_scale else options
    first = senses(labels, sided=True)
    takes_sides = {np.sign(s.value) for s in first if s.kind in ("side", "course")} >= {-1, 1}
    compare = sum(bool(cue("sides.comparing").search(plain(label))) for label in labels) > 1
    topic = find_topic(question, takes_sides, compare)
    if topic.bearing == "none":
        lacks_statement = topic.kind == "statement"
        return no_bearing(len(options), say, "reading.no-statement") if lacks_statement else None
    read = first if topic.sided else senses(labels, sided=False)
    if topic.kind in ("stance", "party") and any(sense.kind == "unread" for sense in read):
        read, topic = _by_judge(question, labels, read), replace(topic, bearing="indirect")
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
        return ~(minds.met_statement if topic.kind == "statement" else minds.met.any(axis=1))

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


def _by_judge(question: Question, options: Sequence[str], read: Sequence[Sense]) -> list[Sense]:
    """Options in free words, such as "About time too", take the side that the judge hears."""
    free = [
        option
        for option, sense in zip(options, read, strict=True)
        if sense.kind == "unread" and content_words(option) and not _is_other(option)
    ]
    verdicts = question.judge.judge_stance([(option, question.proposal) for option in free])
    heard = {
        option: Sense("course", 2 * float(np.sign(verdict.lean)))
        for option, verdict in zip(free, verdicts, strict=True)
        if verdict is not None and abs(verdict.lean) >= _CLEAR_LEAN
    }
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


def _is_other(option: str) -> bool:
    return any(cue(name).search(plain(option)) for name in ("sides.other", "sides.middle"))


def _as_pick(question: Question, options: Sequence[str], say: Wording) -> Reading | None:
    """Where the options are things to choose among: people, concerns or arguments."""
    real = [option for option in options if not _is_other(option)]
    if len(real) > 1 and all(question.roster.named_in(option) for option in real):
        return _among_principals(question, options, say)
    things = [o for o in real if own_words(cue("words.worry").sub(" ", plain(o)))]
    if 2 * len(things) <= len(real) or len(real) < 2:
        return None
    if question.has("words.worry") or question.has("sides.reasons"):
        return _among_concerns(question, options, say)
    return None


def _among_principals(question: Question, options: Sequence[str], say: Wording) -> Reading | None:
    blames = question.has("sides.bad") or bool(
        re.search("least|responsible|fault|责任|最不", question.text)
    )
    if not (blames or question.has("sides.good") or question.has("sides.normative")):
        return None
    named = [next((p for p, _ in question.roster.named_in(option)), None) for option in options]
    stances = np.array([principal.stance if principal else 0 for principal in named])

    def scores(minds: Minds) -> Floats:
        accord = np.outer(np.clip(2 * minds.opinion, -1, 1), -stances if blames else stances)
        # Between those of one side, the simulation says nothing.
        return np.where([principal is not None for principal in named], (1 + accord) / 2, np.nan)

    return Reading(
        Pick(scores, doubtful=True),
        "indirect",
        say("reading.blamed" if blames else "reading.principals"),
        tuple(principal.name if principal else say("reading.rest") for principal in named),
        tuple(f"scn-principal.{principal.id}" for principal in named if principal),
    )


def _among_concerns(question: Question, options: Sequence[str], say: Wording) -> Reading | None:
    """An option is a concern, or else an argument, which stands for the concerns that it serves."""
    scenario, judge = question.moment.scenario, question.judge
    if not scenario.concerns:
        return None
    by_appeal = not question.has("words.worry")
    served = np.maximum(concern_appeals(scenario), 0)
    texts = [text for row in scenario.narratives for text in (row.name, row.text)]
    mixes, arguments = np.zeros((len(options), len(scenario.concerns))), {}
    read_as, cites, unread = [], [], []
    for place, option in enumerate(options):
        words = [] if _is_other(option) else content_words(option)
        concerns = concern_closeness(words, scenario.concerns, judge)
        points = closeness(words, texts, judge).reshape(-1, 2).max(axis=1) * served.any(axis=1)
        concern, point = int(concerns.argmax()), int(points.argmax())
        if points[point] >= RELATED and (by_appeal or concerns[concern] < RELATED):
            row, arguments[place] = scenario.narratives[point], point
            mixes[place] = served[point] / served[point].sum()
            read_as.append(say("reading.an-argument", name=row.name))
            cites += question.moment.narrative_cites(row.id)
        elif concerns[concern] >= RELATED:
            mixes[place, concern] = 1
            read_as.append(say("reading.a-concern", name=scenario.concerns[concern].name))
            cites.append(f"scn-concern.{scenario.concerns[concern].id}")
        elif words:
            mixes[place] = np.nan
            read_as.append(say("reading.unread"))
            unread.append(option)
        else:
            read_as.append(say("reading.rest"))
    if not np.nansum(mixes):
        return None
    reverse = bool(re.search("least|最不", question.text))

    def scores(minds: Minds) -> Floats:
        table: Floats = minds.worry @ mixes.T
        for place, point in arguments.items() if by_appeal else ():
            table[:, place] = np.maximum(minds.warmth[:, point], 0)
        return np.clip(1 - table, 0, 1) * mixes.any(axis=1) if reverse else table

    return Reading(
        Pick(scores),
        "indirect" if unread else "direct",
        say("reading.arguments" if by_appeal else "reading.concerns"),
        tuple(read_as),
        tuple(cites),
        unread=tuple(unread),
    )
