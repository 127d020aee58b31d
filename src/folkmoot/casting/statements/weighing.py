"""From what the sentences do to how the statement lands. No model is asked here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import tanh
from statistics import fmean

from folkmoot.casting.rating import kinds_of
from folkmoot.casting.statements.acts import TERMS, acts, phrases_of
from folkmoot.casting.statements.reading import ReadSentence
from folkmoot.core.roles.appraiser import Act, Reading
from folkmoot.worlds.platforms.scenario import Objection, Scenario, Sentence, StatementAppraisal

# All assumed.
_BYSTANDER = 0.45
"""The part of an act's effect that reaches a concern which it does not meet."""
_MEETING = 0.45
"""The effect of holding out a want, or of raising a fear."""
_REPEAT = 0.25
"""What doing a thing again adds, as a part of the time before. Padding therefore wins little."""
_SOURING = 0.5
"""The part of the goodwill that a denial, a refusal or the like spoils."""
_MOST_APPEAL = 0.85
_CLEAR_ACT = 0.5
_MOST_OBJECTIONS = 8
_SURE, _UNSURE = 0.1, 0.2
_CRITIC_HEARING = 0.15
"""The appeal of a critic's statement to a concern that it does not touch."""
_WORDS_ONLY = 0.15
_EMPTINESS = 0.08
"""What a statement loses by asking for attention and doing nothing with it."""
_DEEDS: tuple[Act, ...] = ("remedy", "correction", "easing", "benefit")


@dataclass(frozen=True)
class _Grievance:
    kind: str
    span: str
    wording: str
    harm: Mapping[str, float]
    """By concern, above 0."""


def weigh(read: Sequence[ReadSentence], scenario: Scenario, side: int) -> StatementAppraisal:
    """With `side` at -1 the speaker is a critic, who has nothing to answer for."""
    kinds = {concern.id: kinds_of(concern) for concern in scenario.concerns}
    land = _appeal if side > 0 else _critic_appeal
    say = phrases_of(scenario)
    sentences = []
    for sentence in read:
        own = [reading for _, reading in sentence.clauses]
        done = [act for act, strength in _strengths(own).items() if strength >= _CLEAR_ACT]
        sentences.append(
            Sentence(
                text=sentence.text,
                reads_as=tuple(say[f"act.{act}"] for act in done if side > 0),
                effect=_rounded(fmean(land(own, kinds).values())),
            )
        )
    readings = [reading for sentence in read for _, reading in sentence.clauses]
    clarity = fmean(max(reading.acts.values(), default=0) for reading in readings)
    emptiness = _EMPTINESS * max(1 - sum(_strengths(readings).values()), 0) if side > 0 else 0
    appeal = land(readings, kinds)
    grievances = _grievances(read, kinds) if side > 0 else []
    return StatementAppraisal(
        stance=side,
        appeal={concern: _rounded(value - emptiness) for concern, value in appeal.items()},
        doubt=_rounded(_UNSURE + (_SURE - _UNSURE) * min(clarity, 1)),
        sentences=tuple(sentences),
        objections=tuple(_objection(grievance, say) for grievance in grievances),
    )


def _appeal(readings: Sequence[Reading], kinds: Mapping[str, frozenset[str]]) -> dict[str, float]:
    strengths = _strengths(readings)
    sourness = max((min(s, 1) for act, s in strengths.items() if acts()[act].sours), default=0)
    appeal = {}
    for concern, kind in kinds.items():
        effects = [strength * _effect(act, kind) for act, strength in strengths.items()]
        meetings = [reading.meets.get(concern, 0.0) for reading in readings]
        effects.append(_MEETING * _together([m for m in meetings if m > 0]))
        effects.append(-_MEETING * _together([-m for m in meetings if m < 0]))
        goodwill = sum(effect for effect in effects if effect > 0) * (1 - _SOURING * sourness)
        offence = sum(effect for effect in effects if effect < 0)
        appeal[concern] = _MOST_APPEAL * tanh(goodwill + offence)
    return appeal


def _critic_appeal(
    readings: Sequence[Reading], kinds: Mapping[str, frozenset[str]]
) -> dict[str, float]:
    """An argument lands with whoever holds a concern that it speaks to, in hope or in fear."""
    return {
        concern: _MOST_APPEAL
        * tanh(_CRITIC_HEARING + _together([abs(r.meets.get(concern, 0.0)) for r in readings]))
        for concern in kinds
    }


def _effect(act: Act, kind: frozenset[str]) -> float:
    entry = acts()[act]
    if kind & entry.meets:
        return entry.effect
    return 0.0 if kind & entry.spares else _BYSTANDER * entry.effect


def _strengths(readings: Sequence[Reading]) -> dict[Act, float]:
    done = dict.fromkeys(act for reading in readings for act in reading.acts)
    return {act: _together([reading.acts.get(act, 0.0) for reading in readings]) for act in done}


def _together(strengths: Sequence[float]) -> float:
    return sum(s * _REPEAT**rank for rank, s in enumerate(sorted(strengths, reverse=True)))


def _grievances(
    read: Sequence[ReadSentence], kinds: Mapping[str, frozenset[str]]
) -> list[_Grievance]:
    """The worst clause for each kind of offence, the gravest first.

    Two denials are one offence, but each of a policy's terms is objected to in its own right.
    """
    clauses = [clause for sentence in read for clause in sentence.clauses]
    found = [
        (place if grievance.kind in TERMS else None, grievance)
        for place, sentence in enumerate(read)
        for text, reading in sentence.clauses
        if (grievance := _grievance(text, reading, kinds))
    ]
    strengths = _strengths([reading for _, reading in clauses])
    sorry = [text for text, reading in clauses if reading.acts.get("apology", 0) >= _CLEAR_ACT]
    if sorry and all(strengths.get(deed, 0) < _CLEAR_ACT for deed in _DEEDS):
        harm = {
            c: _WORDS_ONLY * _effect("remedy", k) / acts()["remedy"].effect
            for c, k in kinds.items()
        }
        found.append((None, _Grievance("words_only", sorry[0], "", harm)))
    worst: dict[tuple[str, int | None], _Grievance] = {}
    for term, grievance in sorted(found, key=lambda each: -sum(each[1].harm.values())):
        worst.setdefault((grievance.kind, term), grievance)
    return list(worst.values())[:_MOST_OBJECTIONS]


def _grievance(
    text: str, reading: Reading, kinds: Mapping[str, frozenset[str]]
) -> _Grievance | None:
    offences = {
        act: strength * -acts()[act].effect
        for act, strength in reading.acts.items()
        if strength >= _CLEAR_ACT and acts()[act].effect < 0
    }
    harm = {concern: -value for concern, value in _appeal([reading], kinds).items() if value < 0}
    if not harm or not (offences or reading.objection):
        return None
    kind = max(offences, key=offences.__getitem__) if offences else "other"
    return _Grievance(kind, reading.span or text, reading.objection, harm)


def _objection(grievance: _Grievance, say: Mapping[str, str]) -> Objection:
    """The graver the offence, the more readers think of objecting, and the better it lands."""
    return Objection(
        sentence=grievance.span,
        name=say[f"objection.{grievance.kind}"],
        text=grievance.wording or say[f"retort.{grievance.kind}"],
        appeal={c: _rounded(tanh(1.5 * harm)) for c, harm in grievance.harm.items() if harm},
        familiar=_rounded(tanh(1.5 * max(grievance.harm.values()))),
    )


def _rounded(value: float) -> float:
    return round(value, 3) + 0.0
