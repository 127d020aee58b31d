"""A closed question, and the answers that real people gave to one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from folkmoot.core.text import fold

_EVERYONE = re.compile(
    r"(?:all|total|overall|topline|everyone|everybody|national)"
    r"(?: (?:adults|respondents|people|sample|asked))?"
    r"|总[体计]|合计|整体|全[体部](?:受访者)?|所有人"
)
_STEM = re.compile(r"(.*[?？:：])\s*(\w.*)", re.DOTALL)


@dataclass(frozen=True)
class Asked:
    question: str
    options: tuple[str, ...]
    segments: tuple[str, ...] = ()
    topline: tuple[float, ...] | None = None
    """Everyone's shares, where they are known."""
    id: Any = None


@dataclass(frozen=True)
class Answers:
    shares: tuple[float, ...]
    people: float | None = None


@dataclass(frozen=True)
class Poll:
    question: str
    options: tuple[str, ...]
    topline: Answers
    segments: Mapping[str, Answers] = field(default_factory=dict)
    id: Any = None


def is_everyone(name: str) -> bool:
    return _EVERYONE.fullmatch(" ".join(fold(name).split())) is not None


def stem_and_item(question: str) -> tuple[str, str]:
    """A battery asks one stem of many items: "How good are these? The buses". Else it is both."""
    found = _STEM.fullmatch(question.strip())
    return (found[1], found[2]) if found else (question, question)
