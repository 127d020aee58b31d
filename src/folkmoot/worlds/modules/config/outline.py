"""The top-level keys of an `init_config.json`."""

from collections.abc import Iterator
from typing import Any

from folkmoot.worlds.modules.config.faults import Fault, shown
from folkmoot.worlds.modules.config.shapes import InitConfig
from folkmoot.worlds.modules.registry.names import nearest, suggestion

_LONGEST_TITLE = 300
_MOST_EXPECTED = 200
_FOR_THE_REPORT = {"title", "expected"}


def listed_under(given: dict[str, Any], key: str) -> list[Any]:
    value = given.get(key)
    return value if isinstance(value, list) else []


def outline_faults(given: dict[str, Any], file: str) -> tuple[list[Fault], list[Fault]]:
    """Faults, and doubts."""
    absent = InitConfig.model_fields.keys() - given.keys()
    # A remark such as "experiment" is no slip for "expected".
    meant = {
        key: nearest(key, sorted(absent - _FOR_THE_REPORT)) or nearest(key, sorted(absent), 0.8)
        for key in given
        if key not in InitConfig.model_fields
    }
    causes = [(k, f"unknown key. {suggestion(k, [near])}") for k, near in meant.items() if near]
    if (key := "env_modules") in absent and key not in meant.values():
        causes.append((key, "is missing. Add it; folkmoot modules config writes a whole file."))
    faults = [Fault(file, *each) for each in (*causes, *_misshapen(given))]
    return faults, [Fault(file, key, "is not read.") for key, near in meant.items() if not near]


def _misshapen(given: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if (key := "env_modules") in given and not listed_under(given, key):
        yield key, f"should be a list of at least one, not {shown(given[key])}."
    for key in ("agents", "expected"):
        if not isinstance(given.get(key), list | None):
            yield key, f"should be a list in brackets, not {shown(given[key])}."
    if len(listed_under(given, "expected")) > _MOST_EXPECTED:
        yield "expected", f"has over {_MOST_EXPECTED} entries. Keep it to that."
    title = given.get("title")
    if not isinstance(title, str | None) or len(title or "") > _LONGEST_TITLE:
        yield "title", f"should be a text of up to {_LONGEST_TITLE} characters, not {shown(title)}."
