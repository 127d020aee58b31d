"""What Markdown and HTML do alike with text."""

import re
from itertools import groupby

from folkmoot.core.language import HAN
from folkmoot.report.record import Phrase, Style, plain

# Control characters, and those that reorder the text around them.
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069]")
_BREAK_IN_CHINESE = re.compile(f"(?<=[{HAN}，。、；：])\n(?=[{HAN}])")
_SPACE = re.compile(r"[^\S\u00a0\u3000]+")


def one_line(text: str) -> str:
    return _SPACE.sub(" ", _BREAK_IN_CHINESE.sub("", _UNSEEN.sub("", text)))


def spans(phrase: Phrase) -> list[tuple[Style, str]]:
    """The text in stretches of one style."""
    return [(style, plain(tuple(parts))) for style, parts in groupby(phrase, lambda p: p.style)]
