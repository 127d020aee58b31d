"""Say where a text or a JSON value differs from what it should be."""

import math
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

_AROUND = 30  # Characters shown on each side of a difference.
_MOST_LINES = 5
_ABSENT = object()


def text_differences(file: str, found: str, published: str) -> Iterator[str]:
    """Line ends, and blank lines at the end, do not count."""
    ours, theirs = _lines(published), _lines(found)
    differing = [
        (number, expected, actual)
        for number, (expected, actual) in enumerate(zip_longest(ours, theirs, fillvalue=""), 1)
        if expected != actual
    ]
    # After a line is added or dropped, every later one differs too.
    for number, expected, actual in differing[: _MOST_LINES if len(ours) == len(theirs) else 1]:
        at = next(n for n, (a, b) in enumerate(zip_longest(expected, actual)) if a != b)
        window = slice(max(at - _AROUND, 0), at + _AROUND)
        yield (
            f"{file}, line {number}: reads {actual[window]!r}, but was published as "
            f"{expected[window]!r}"
        )


def _lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n").split("\n")


def value_differences(
    found: Any, expected: Any, place: str = "", *, recomputed: bool = False
) -> Iterator[str]:
    """A `recomputed` value may have more fields, and may differ in the last bits of a float."""
    if isinstance(found, dict) and isinstance(expected, dict):
        keys = [key for key in found if key in expected] if recomputed else {**expected, **found}
        for key in keys:
            yield from value_differences(
                found.get(key, _ABSENT),
                expected.get(key, _ABSENT),
                f"{place}.{key}" if place else key,
                recomputed=recomputed,
            )
    elif isinstance(found, list | tuple) and isinstance(expected, list | tuple):
        if len(found) != len(expected):
            yield f"{place} has {len(found)} entries, not {len(expected)}"
            return
        for index, pair in enumerate(zip(found, expected, strict=True)):
            yield from value_differences(*pair, f"{place}[{index}]", recomputed=recomputed)
    elif not _same(found, expected, recomputed):
        yield f"{place or 'the whole'} is {_shown(found)}, not {_shown(expected)}"


def _same(found: Any, expected: Any, recomputed: bool) -> bool:
    if recomputed and isinstance(found, float) and isinstance(expected, float):
        return math.isclose(found, expected, rel_tol=1e-9, abs_tol=1e-12)
    return bool(found == expected) and isinstance(found, bool) == isinstance(expected, bool)


def _shown(value: Any) -> str:
    if value is _ABSENT:
        return "absent"
    text = repr(value)
    return text if len(text) <= 200 else f"{text[:200]}…"
