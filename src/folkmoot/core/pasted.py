"""What a chat or a word processor adds to JSON, TOML, YAML or CSV. Lines keep their numbers."""

import re

_OPENING_FENCE = re.compile(r"\s*+(```++|~~~++)[ \t]*+[\w-]*+[ \t]*+\n")
CURLY = r'[“”„]((?:[^“”"\n]|“[^“”"\n]*+”)*+)[”“]'
"""A text in curly quotation marks, which may hold a quotation of its own."""
# Straight strings and TOML's comments are matched first, so that what they hold is left alone.
_STRINGS = re.compile(
    r'"""(?s:.*?)(?:"""|\Z)|'
    r"'''(?s:.*?)(?:'''|\Z)|'[^'\n]*+'|"
    r'"(?:[^"\\\n]|\\.)*+"?|#.*+|' + CURLY + r"(?=[ \t]*+(?:[:,=#\]}]|$))|[“”„].*+|[\xa0\u3000]",
    re.MULTILINE,
)
_TYPESET = re.compile("[“”„\xa0\u3000]")


def unfenced(text: str) -> str:
    """Without a code fence around the whole."""
    if not (opening := _OPENING_FENCE.match(text)):
        return text
    body = text[opening.end() :].rstrip().removesuffix(opening[1])
    return "\n" * opening[0].count("\n") + body.rstrip(" \t")


def straightened(text: str) -> str:
    """JSON or TOML, with plain spaces and straight quotes around its keys and values."""
    if not _TYPESET.search(text):
        return text
    return _STRINGS.sub(_straight, text)


def _straight(found: re.Match[str]) -> str:
    if found[1] is not None:
        return f'"{found[1]}"'
    return " " if found[0].isspace() else found[0]
