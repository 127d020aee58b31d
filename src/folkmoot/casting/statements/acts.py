"""The catalogue of what sentences do, and the words that give each act away."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from folkmoot.casting.catalogue import Words
from folkmoot.core.language import is_traditional
from folkmoot.core.phrases import load_phrases
from folkmoot.core.roles.appraiser import RULES, Act
from folkmoot.core.tables import load_table
from folkmoot.worlds.platforms.scenario import Scenario

TERMS: tuple[Act, ...] = ("benefit", "easing", "burden", "decree", "reason", *RULES)
"""The acts of a policy, whose worth depends on what is given or taken."""
IMPOSITIONS: tuple[Act, ...] = ("burden", *RULES)
CLEAR_ACT = 0.5
"""Assumed: the strength from which a sentence is said to do a thing."""

# A negation reaches a few words on, and never past a comma or into another clause.
_NEGATION = re.compile(
    r"(?:\b(?:not|no|nobody|never|nor|cannot|without|refuses? to|declines? to|unable to)|n['’]t)"
    r"(?! (?:only|just|hesitat|matter|doubt|question|cost|charge|need|wait|delay|later))"
    r"(?: (?!and\b|but\b|so\b|until\b|will\b|we\b)[\w'’-]+){0,5} $|"
    r"(?:不(?![仅但少同断良幸便适安足当合慎起满得]|[会再]?[推回逃]|计|惜|论|管|收|[需用]|低于|超过)|"
    r"没有|无法|无意|拒绝|未(?![来成])|并非|无需)(?:(?![并将都]|[即便均也就]可)[^，。；！、,]){0,6}$",
    re.IGNORECASE,
)
_PARTY = "(?:(?<=[人者户民员生长主商家店东客方场厂])|(?<=企业|单位|机构|平台|车辆))"


@dataclass(frozen=True)
class ActEntry:
    effect: float
    meets: frozenset[str]
    spares: frozenset[str]
    sours: bool
    words: Words
    negated: Act | None
    rivals: tuple[Act, ...]


@cache
def acts() -> dict[Act, ActEntry]:
    tables: dict[Any, Any] = load_table(__package__, "acts")
    return {
        act: ActEntry(
            table["effect"],
            frozenset(table["meets"]),
            frozenset(table.get("spares", ())),
            table.get("sours", False),
            _words(table["words"]),
            table.get("negated"),
            tuple(table.get("rivals", ())),
        )
        for act, table in tables.items()
    }


def _words(cues: str | list[str]) -> Words:
    return Words(cues if isinstance(cues, str) else "|".join(cues).replace("{party}", _PARTY))


def worth_of(strengths: Mapping[Act, float]) -> float:
    return sum(strength * acts()[act].effect for act, strength in strengths.items())


def is_negated(before: str) -> bool:
    """Whether a cue is, given the Simplified text that leads up to it."""
    return bool(_NEGATION.search(before))


def phrases_of(scenario: Scenario) -> Mapping[str, str]:
    return load_phrases(__package__, scenario.language, is_traditional(scenario.question))
