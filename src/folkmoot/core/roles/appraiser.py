"""Reads a statement as its audience would."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol, get_args

from folkmoot.core.language import Language

Act = Literal[
    "apology",
    "responsibility",
    "remedy",
    "correction",
    "information",
    "empathy",
    "listening",
    "benefit",
    "easing",
    "reason",
    "self_praise",
    "burden",
    "decree",
    "excuse",
    "evasion",
    "non_apology",
    "minimising",
    "refusal",
    "denial",
    "blame",
    "threat",
    "restriction",
    "duty",
    "penalty",
    "monitoring",
]
"""What a sentence can do. docs/comparing.md defines each."""
ACTS: tuple[Act, ...] = get_args(Act)
RULES: tuple[Act, ...] = ("restriction", "duty", "penalty", "monitoring")
"""Those of a regulation, whose drafters use set words."""
FITTED_ACTS = tuple(act for act in ACTS if act not in RULES)
"""Those that the local head scores, in its order."""


@dataclass(frozen=True)
class Hope:
    """A concern, as an appraiser is told of it."""

    id: str
    want: str
    fear: str


@dataclass(frozen=True)
class Draft:
    parts: tuple[str, ...]
    """Its sentences or clauses, in order and word for word."""
    proposal: str
    hopes: tuple[Hope, ...]
    language: Language
    """That of the report, in which objections are worded."""


@dataclass(frozen=True)
class Reading:
    """Of one part of a draft. An appraiser that cannot write gives only the acts."""

    acts: Mapping[Act, float]
    """How likely it is to do each, from 0 to 1."""
    meets: Mapping[str, float] = field(default_factory=dict)
    """By concern: from raising the fear (-1) to holding out the want (1)."""
    objection: str = ""
    """What a critical reader would say back."""
    span: str = ""
    """The words that draw the objection, verbatim."""
    tidings: float = 0.0
    """Taken as news, from bad (-1) to good (1). Only an appraiser that cannot write gives it."""
    shortfalls: Mapping[str, str] = field(default_factory=dict)
    """The terms that lessen its remedy, each with its words. Code finds them, and no appraiser."""


class Appraiser(Protocol):
    def read_draft(self, draft: Draft) -> list[Reading | None]:
        """One reading for each part."""
