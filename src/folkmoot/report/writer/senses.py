"""Words that turn a statement into another: up for down, $ for £, month for year."""

import re
from dataclasses import dataclass
from functools import cache

from folkmoot.core.tables import load_table
from folkmoot.core.text import fold


@dataclass(frozen=True)
class Sense:
    contrast: str
    """Such as "direction", whose senses rule each other out."""
    name: str


@cache
def _patterns() -> dict[Sense, re.Pattern[str]]:
    return {
        Sense(contrast, name): re.compile(rf"(?<![a-z])(?:{each['en']})(?![a-z])|{each['zh']}")
        for contrast, senses in load_table(__package__, "senses").items()
        for name, each in senses.items()
    }


def senses_in(text: str) -> dict[Sense, str]:
    """Each with the first word that has it. They are the same in both languages."""
    folded = fold(text)
    matches = ((sense, pattern.search(folded)) for sense, pattern in _patterns().items())
    return {sense: match[0] for sense, match in matches if match}
