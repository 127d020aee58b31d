"""The wordings that tell of noticing, leaving, moving and mending, in both languages."""

from __future__ import annotations

import re
from functools import cache

from folkmoot.core.tables import load_table


@cache
def cue(name: str) -> re.Pattern[str]:
    tables = load_table(__package__, "cues")
    english, chinese = (tables[each][name].replace("\n", "|") for each in ("en", "zh"))
    english = english.replace("~", r"\w*")
    # A cue that ends in a space stops just before the person whom it is about.
    whole_words = rf"(?<![a-z])(?:{english})(?:(?<= )|(?![a-z]))"
    return re.compile(f"{whole_words}|{chinese}", re.IGNORECASE)


def has(name: str, text: str) -> bool:
    return cue(name).search(text) is not None


def count(name: str, text: str) -> int:
    return len(cue(name).findall(text))
