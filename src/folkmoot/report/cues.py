"""Words that show what a question asks or a sentence claims, in both languages."""

import re
import tomllib
from functools import cache
from importlib.resources import files

_CLAUSE_BREAK = re.compile(
    r"[;；。，、]|,(?!\d)|\. | (?:and|but|while|whereas|against(?= \d)) |而|但"
)
_STRONG_BREAK = re.compile(r"[;；。]|\. |, and | (?:but|while|whereas) |而|但")


@cache
def _patterns() -> dict[str, dict[str, str]]:
    return tomllib.loads((files("folkmoot.report") / "cues.toml").read_text("utf-8"))


@cache
def cue(name: str) -> re.Pattern[str]:
    """For text in simplified script. English matches whole words only."""
    english, chinese = (re.sub(r"\n\s*", "", _patterns()[name][key]) for key in ("en", "zh"))
    return re.compile(rf"(?<![a-z])(?:{english})(?![a-z])|{chinese}", re.IGNORECASE)


def cue_names() -> list[str]:
    return list(_patterns())


def clause_around(text: str, position: int, *, strong: bool = False) -> tuple[int, int]:
    """With `strong`, a mere comma does not end it."""
    breaks = list((_STRONG_BREAK if strong else _CLAUSE_BREAK).finditer(text))
    start = max((each.end() for each in breaks if each.end() <= position), default=0)
    return start, min(
        (each.start() for each in breaks if each.start() > position), default=len(text)
    )
