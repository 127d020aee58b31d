"""Folkmoot's own notes on a run.

A run records them in English, so that it does not depend on the language of any report. A report
finds each one's template again, and says it in its own language.
"""

import re
from functools import cache
from string import Formatter

from folkmoot.core.language import Language
from folkmoot.core.phrases import load_phrases


def remark(key: str, **values: object) -> str:
    return load_phrases(__package__, "en")[key].format(**values)


def key_of(note: str) -> str | None:
    """`None` for a note in a module's own words."""
    return next((key for key, shape in _shapes().items() if shape.fullmatch(note)), None)


def translated(note: str, language: Language) -> str:
    """A module's own words stay as they are."""
    for key, shape in _shapes().items():
        if found := shape.fullmatch(note):
            return load_phrases(__package__, language)[key].format(**found.groupdict())
    return note


@cache
def _shapes() -> dict[str, re.Pattern[str]]:
    return {key: _shape(template) for key, template in load_phrases(__package__, "en").items()}


def _shape(template: str) -> re.Pattern[str]:
    parts = (
        re.escape(words) + (f"(?P<{name}>.*?)" if name else "")
        for words, name, *_ in Formatter().parse(template)
    )
    return re.compile("".join(parts), re.DOTALL)
