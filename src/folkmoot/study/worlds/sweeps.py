"""The values that a sweep takes, from the ways in which people write them."""

import json
import math
import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal

from folkmoot.core.errors import InputError

MOST_POINTS = 1000

_NUMBER = r"\s*([+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,3})?)\s*"
_STEPPED = re.compile(f"{_NUMBER}:{_NUMBER}(?::{_NUMBER})?", re.A)
_DOTTED = re.compile(r"\s*([+-]?\d+(?:\.\d+)?)\s*\.\.\s*([+-]?\d+(?:\.\d+)?)\s*()", re.A)
_FORMS = "Write a list, as in 1,2,5, or a range, as in 0:1:0.25 or 1..5."


def as_text(value: object) -> str:
    """As it would be typed after `--set KEY=`."""
    if isinstance(value, str):
        return value
    try:
        return json.dumps(value, ensure_ascii=False, default=lambda array: array.tolist())
    except AttributeError:
        raise InputError(f"{value!r} cannot stand in a config. Give a JSON value.") from None


def as_number(text: str) -> float | None:
    return float(text) if re.fullmatch(_NUMBER, text) and math.isfinite(float(text)) else None


def swept_values(key: str, given: str | Iterable[object]) -> list[str]:
    if not isinstance(given, Iterable):
        raise InputError(f"The sweep of {key} is {given!r}. Give a list of values.")
    values = _read(key, given) if isinstance(given, str) else [as_text(each) for each in given]
    if len(set(values)) < len(values):
        raise InputError(f"The sweep of {key} has a value twice. Give each once.")
    if not values:
        raise InputError(f"The sweep of {key} has no values. {_FORMS}")
    return values


def _read(key: str, text: str) -> list[str]:
    if ends := _DOTTED.fullmatch(text) or _STEPPED.fullmatch(text):
        if not ends[3] and any("." in end for end in (ends[1], ends[2])):
            raise InputError(
                f"The sweep of {key}={text} needs a step. Write it as {ends[1]}:{ends[2]}:STEP."
            )
        return _range(key, Decimal(ends[1]), Decimal(ends[2]), Decimal(ends[3] or 1))
    if text.lstrip().startswith("["):
        with suppress(ValueError):
            return [as_text(each) for each in json.loads(text)]
        raise InputError(f"The sweep of {key} starts with [ but is not one JSON list. {_FORMS}")
    return [value.strip() for value in re.split("[,，、]", text) if value.strip()]


def _range(key: str, start: Decimal, stop: Decimal, step: Decimal) -> list[str]:
    """Both ends count. Decimals keep 0.1 + 0.2 at 0.3."""
    if not step or (stop - start) / step < 0:
        raise InputError(f"The sweep of {key}: steps of {step} never lead from {start} to {stop}.")
    count = int((stop - start) / step) + 1
    if count > MOST_POINTS:
        raise InputError(f"The sweep of {key} has over {MOST_POINTS} values. Take larger steps.")
    return [f"{(start + n * step).normalize():f}" for n in range(count)]
