"""Words that show what a question asks or a sentence claims, in both languages."""

import re
from functools import cache

from folkmoot.core.tables import load_table

_CLAUSE_BREAK = re.compile(
    r"[;；。，、]|,(?!\d)|\. | (?:and|but|while|whereas|against(?= \d)) |而|但"
)
_STRONG_BREAK = re.compile(r"[;；。]|\. |, and | (?:but|while|whereas) |而|但")


@cache
def cue(name: str) -> re.Pattern[str]:
    """For text in simplified script. English matches whole words only."""
    patterns = load_table(__package__, "cues")[name]
    english, chinese = (re.sub(r"\n\s*", "", patterns[key]) for key in ("en", "zh"))
    return re.compile(rf"(?<![a-z])(?:{english})(?![a-z])|{chinese}", re.IGNORECASE)


def cue_names() -> list[str]:
    return list(load_table(__package__, "cues"))


def clause_around(text: str, position: int, *, strong: bool = False) -> tuple[int, int]:
    """With `strong`, a mere comma does not end it."""
    breaks = list((_STRONG_BREAK if strong else _CLAUSE_BREAK).finditer(text))
    start = max((each.end() for each in breaks if each.end() <= position), default=0)
    return start, min(
        (each.start() for each in breaks if each.start() > position), default=len(text)
    )
