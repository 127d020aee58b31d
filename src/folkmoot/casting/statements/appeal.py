"""How far a set of readings wins over, or puts off, those who hold each concern."""

from collections.abc import Mapping, Sequence
from math import tanh

from folkmoot.casting.statements.acts import acts
from folkmoot.core.roles.appraiser import Act, Reading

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
_CRITIC_HEARING = 0.15
"""The appeal of a critic's statement to a concern that it does not touch."""


def appeal_of(readings: Sequence[Reading], kinds: Mapping[str, frozenset[str]]) -> dict[str, float]:
    strengths = strengths_of(readings)
    sourness = max((min(s, 1) for act, s in strengths.items() if acts()[act].sours), default=0)
    appeal = {}
    for concern, kind in kinds.items():
        effects = [strength * effect_on(act, kind) for act, strength in strengths.items()]
        meetings = [reading.meets.get(concern, 0.0) for reading in readings]
        effects.append(_MEETING * _together([m for m in meetings if m > 0]))
        effects.append(-_MEETING * _together([-m for m in meetings if m < 0]))
        goodwill = sum(effect for effect in effects if effect > 0) * (1 - _SOURING * sourness)
        offence = sum(effect for effect in effects if effect < 0)
        appeal[concern] = _MOST_APPEAL * tanh(goodwill + offence)
    return appeal


def critic_appeal(
    readings: Sequence[Reading], kinds: Mapping[str, frozenset[str]]
) -> dict[str, float]:
    """An argument lands with whoever holds a concern that it speaks to, in hope or in fear."""
    return {
        concern: _MOST_APPEAL
        * tanh(_CRITIC_HEARING + _together([abs(r.meets.get(concern, 0.0)) for r in readings]))
        for concern in kinds
    }


def effect_on(act: Act, kind: frozenset[str]) -> float:
    entry = acts()[act]
    if kind & entry.meets:
        return entry.effect
    return 0.0 if kind & entry.spares else _BYSTANDER * entry.effect


def strengths_of(readings: Sequence[Reading]) -> dict[Act, float]:
    done = dict.fromkeys(act for reading in readings for act in reading.acts)
    return {act: _together([reading.acts.get(act, 0.0) for reading in readings]) for act in done}


def _together(strengths: Sequence[float]) -> float:
    return sum(s * _REPEAT**rank for rank, s in enumerate(sorted(strengths, reverse=True)))


def rounded(value: float) -> float:
    return round(value, 3) + 0.0
