"""The catalogue of what sentences do, and the words that give each act away."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from folkmoot.casting.catalogue import Words
from folkmoot.core.language import is_traditional, to_simplified
from folkmoot.core.phrases import load_phrases
from folkmoot.core.roles.appraiser import FITTED_ACTS, RULES, Act
from folkmoot.core.tables import load_table
from folkmoot.worlds.platforms.scenario import Scenario

TERMS: tuple[Act, ...] = ("benefit", "easing", "burden", "decree", "reason", *RULES)
"""The acts of a policy, whose worth depends on what is given or taken."""

# A negation reaches a few words on, and never past a comma or into another clause.
_NEGATION = re.compile(
    r"(?:\b(?:not|no|nobody|never|nor|cannot|without|refuses? to|declines? to|unable to)|n['’]t)"
    r"(?! (?:only|just|hesitat|matter|doubt|question|cost|charge|need|wait|delay|later))"
    r"(?: (?!and\b|but\b|so\b|until\b|will\b|we\b)[\w'’-]+){0,5} $|"
    r"(?:不(?![仅但少同断良幸便适安足当合慎起满得]|[会再]?[推回逃]|计|惜|论|管|收|[需用]|低于|超过)|"
    r"没有|无法|无意|拒绝|未(?![来成])|并非|无需)(?:(?![并将都])[^，。；！、,]){0,6}$",
    re.IGNORECASE,
)
_BESIDE_A_RULE: tuple[Act, ...] = ("correction", "reason", "decree")
_CANNOT_SAY_ENOUGH = re.compile(r"\benough\b|how (?:\w+ )?sorry|more sorry|(?:表达|言表|弥补)")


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
            Words(table["words"]),
            table.get("negated"),
            tuple(table.get("rivals", ())),
        )
        for act, table in tables.items()
    }


def worth_of(strengths: Mapping[Act, float]) -> float:
    return sum(strength * acts()[act].effect for act, strength in strengths.items())


def cues_in(text: str, *, makes_rules: bool = True) -> dict[Act, int]:
    """Above 0 for each act that the words show, and below 0 for each that they cancel."""
    simplified = to_simplified(text)
    cues: dict[Act, int] = {}
    for act, entry in acts().items():
        for match in entry.words.find(text) if makes_rules or act not in RULES else ():
            if not _NEGATION.search(simplified[: match.start()]):
                cues[act] = 1
            elif not _CANNOT_SAY_ENOUGH.search(simplified):
                cues.setdefault(act, -1)
                if entry.negated:
                    cues[entry.negated] = 1
    # These are worded with their rivals' own words: "sorry if", "refunds will not be given".
    if cues.get("non_apology") == 1:
        cues["apology"] = -1
    if cues.get("refusal") == 1 and "remedy" in cues:
        cues["remedy"] = -1
    # The head takes any sum of money for a charge, whichever way it flows.
    if cues.get("benefit") == 1:
        cues["burden"] = -1
    # It knows no rules, and takes one for the nearest thing that it does know.
    if any(cues.get(rule) == 1 for rule in RULES):
        cues |= {act: -2 for act in FITTED_ACTS if act not in (*_BESIDE_A_RULE, *cues)}
    if cues.get("burden") == 1:
        cues["burden"] = 2
        cues.setdefault("benefit", -1)
        cues.setdefault("remedy", -1)
    return cues


def phrases_of(scenario: Scenario) -> Mapping[str, str]:
    return load_phrases(__package__, scenario.language, is_traditional(scenario.question))
