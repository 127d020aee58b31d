"""A voucher counts for less than money, and a refund on conditions for less than one with none.

As with amounts, a model names the remedy, and code weighs its terms.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import prod

from folkmoot.casting.catalogue import Words
from folkmoot.casting.statements.acts import CLEAR_ACT, is_negated
from folkmoot.casting.statements.parts import Clause, phrase_at
from folkmoot.core.roles.appraiser import Act, Reading
from folkmoot.core.tables import load_table

GIFTS: tuple[Act, ...] = ("remedy", "benefit", "easing")
_LEAST_SHARE = 0.2
"""Assumed: however it is hedged, a remedy is worth something."""


@dataclass(frozen=True)
class _Shortfall:
    share: float
    is_condition: bool
    words: Words
    unless: Words


@cache
def _shortfalls() -> dict[str, _Shortfall]:
    return {
        kind: _Shortfall(
            table["share"],
            table.get("condition", False),
            Words(table["words"]),
            Words(table.get("unless", "")),
        )
        for kind, table in load_table(__package__, "shortfalls").items()
    }


def share_left(kinds: Iterable[str]) -> float:
    return max(prod(_shortfalls()[kind].share for kind in kinds), _LEAST_SHARE)


def with_shortfalls(
    clauses: Sequence[Clause], readings: Sequence[Reading], *, in_trouble: bool
) -> list[Reading]:
    """Whatever an organisation in trouble gives is a remedy, though a model may call it a gift."""
    gifts = GIFTS if in_trouble else GIFTS[:1]
    offers = [
        place
        for place, reading in enumerate(readings)
        if any(reading.acts.get(gift, 0) >= CLEAR_ACT for gift in gifts)
    ]
    found: list[dict[str, str]] = [{} for _ in clauses]
    readings = list(readings)
    for place, clause in enumerate(clauses):
        beside = [at for at in offers if clauses[at].sentence == clause.sentence]
        for kind, shortfall in _shortfalls().items():
            reach = beside or (offers if shortfall.is_condition else [])
            if reach and (words := _words_of(shortfall, clause)):
                # A condition follows its offer more often than it leads to one.
                found[min(reach, key=lambda at: (at > place, abs(at - place)))][kind] = words
                # The small print is no helpful instruction.
                done = dict(readings[place].acts)
                done.pop("information", None)
                readings[place] = replace(readings[place], acts=done)
    return [_lessened(*each, gifts) for each in zip(readings, found, strict=True)]


def _words_of(shortfall: _Shortfall, clause: Clause) -> str:
    if shortfall.unless.find(clause.sentence):
        return ""
    cues = shortfall.words.find(clause.text)
    stated = (cue for cue in cues if not is_negated(cue.string[: cue.start()]))
    return next((phrase_at(clause.text, cue.span()) for cue in stated), "")


def _lessened(reading: Reading, shortfalls: dict[str, str], gifts: Sequence[Act]) -> Reading:
    share = share_left(shortfalls)
    return replace(
        reading,
        acts={act: own * share if act in gifts else own for act, own in reading.acts.items()},
        meets={concern: min(own, own * share) for concern, own in reading.meets.items()},
        shortfalls=shortfalls,
    )
