"""From an encoder's chances to the acts that a statement is taken to do.

Three witnesses are added up as log odds: the fitted head, the cue words, and the rest of the
statement. "Thieves got in through an open server" is a confession among apologies, and an excuse
among denials.
"""

from collections.abc import Mapping, Sequence
from math import exp, log, tanh

from folkmoot.casting.statements.acts import TERMS, acts, worth_of
from folkmoot.casting.statements.cues import cues_in
from folkmoot.casting.statements.parts import Clause
from folkmoot.core.roles.appraiser import ACTS, Act, Reading

# All assumed, and in log odds.
_CUE = 3.5
_IN_KEEPING, _OUT_OF_KEEPING = 0.6, 1.4
_SUREST = 0.985
_UNREAD = dict.fromkeys(ACTS, 0.08)
"""The chance of an act that no head has scored, and that cues alone must show."""
# Faint chances are dropped, or a long text would add them up to acts that it never does.
_UNLIKELY, _LIKELY = 0.2, 0.7


def settled(
    parts: Sequence[Clause], chances: Sequence[Mapping[Act, float]], *, makes_rules: bool
) -> list[Reading]:
    odds = [
        _with_cues(cues_in(part, makes_rules=makes_rules), {**_UNREAD, **own})
        for part, own in zip(parts, chances, strict=True)
    ]
    worths = [
        worth_of({a: s for a, s in _strengths(own).items() if a not in TERMS}) for own in odds
    ]
    return [
        Reading(_strengths(_in_context(own, tanh(2 * (sum(worths) - worth)))))
        for own, worth in zip(odds, worths, strict=True)
    ]


def _with_cues(cues: Mapping[Act, int], chances: Mapping[Act, float]) -> dict[Act, float]:
    bounded = {act: min(max(chance, 1 - _SUREST), _SUREST) for act, chance in chances.items()}
    return {act: log(p / (1 - p)) + _CUE * cues.get(act, 0) for act, p in bounded.items()}


def _in_context(odds: Mapping[Act, float], tone: float) -> dict[Act, float]:
    """`tone` is that of the other parts, from defensive (-1) to accommodating (1)."""

    def shift(act: Act) -> float:
        agreement = tone if acts()[act].effect > 0 else -tone
        return agreement * (_IN_KEEPING if agreement > 0 else _OUT_OF_KEEPING)

    return {act: own + (0 if act in TERMS else shift(act)) for act, own in odds.items()}


def _strengths(odds: Mapping[Act, float]) -> dict[Act, float]:
    """Rival acts share one chance between them, so a toss-up between two counts for little."""
    strengths = {}
    for act, own in odds.items():
        rivals = [o for o in odds if o in acts()[act].rivals or act in acts()[o].rivals]
        chance = exp(own) / (1 + exp(own) + sum(exp(odds[rival]) for rival in rivals))
        if chance > _UNLIKELY:
            strengths[act] = min((chance - _UNLIKELY) / (_LIKELY - _UNLIKELY), 1.0)
    return strengths
