"""Reads the JSON and YAML files of an experiment."""

import json
import math
import re
from collections import Counter
from pathlib import Path
from typing import Any, NoReturn

from folkmoot.core import opening
from folkmoot.core.errors import UnreadableError
from folkmoot.core.pasted import straightened, unfenced
from folkmoot.core.sizes import TOO_DEEP, is_too_deep
from folkmoot.worlds.modules.config.faults import Fault, FaultsError

# A string is matched first, so that what it holds is left alone.
_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'
_COMMENT = re.compile(_STRING + r"|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA = re.compile(_STRING + r"|,(?=\s*[\]}])|[\xa0\u3000]")


def refuse(path: Path, cause: str, place: str = "") -> NoReturn:
    raise FaultsError([Fault(str(path), place, cause)]) from None


def read_text(path: Path, kind: str) -> str:
    try:
        return opening.read_text(path, kind)
    except UnreadableError as error:
        refuse(path, str(error))


def read_object(path: Path) -> dict[str, Any]:
    """A JSON object. Comments, a code fence, curly quotes and a last comma do no harm."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, count in Counter(key for key, _ in pairs).items():
            if count > 1:
                refuse(path, f'gives "{key}" {count} times in one object. Keep one.')
        return dict(pairs)

    def finite(written: str) -> float:
        if not math.isfinite(number := float(written)):
            refuse(path, f"holds {written}, which is no finite number. Give one, or null.")
        return number

    text = straightened(unfenced(read_text(path, "JSON")))
    for pattern in (_COMMENT, _LAST_COMMA):  # Blanked, so that lines and columns stay true.
        text = pattern.sub(lambda found: found[1] or re.sub(".", " ", found[0]), text)
    if not text.strip():
        refuse(path, "is empty. It should hold a JSON object in braces.")
    try:
        value = json.loads(
            text, object_pairs_hook=without_repeats, parse_float=finite, parse_constant=finite
        )
    except json.JSONDecodeError as error:
        found = text[error.pos : error.pos + 20].partition("\n")[0]
        at = f"at {found!r}" if found else "at the end"
        place = f"line {error.lineno}, column {error.colno}"
        refuse(path, f"is not JSON: {error.msg.removesuffix(' at')} {at}. Mend it there.", place)
    except (RecursionError, ValueError):
        refuse(path, f"is {TOO_DEEP}, or holds too long a number. Make it plainer.")
    if is_too_deep(value):
        refuse(path, f"is {TOO_DEEP}. Make it plainer.")
    if not isinstance(value, dict):
        refuse(path, "should hold one JSON object in braces.")
    return value
