"""Turns plain tables into a scenario, or says where each fault is and how to mend it."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from folkmoot.core.errors import InputError
from folkmoot.worlds.platforms.references import Place, broken_references, suggestion
from folkmoot.worlds.platforms.scenario import Scenario

FORMAT: int = Scenario.model_fields["format"].default

_MENDS = {
    "missing": "is missing; add it",
    "string_pattern_mismatch": "an id takes only letters, digits, _ and -",
    "string_too_short": "is empty; write something",
    "too_short": "is empty; add at least one",
    "too_long": "has over 1,000 entries; merge some",
    "tuple_type": "should be a list: [a, b] for values, or a [[double bracket]] for each table",
    "model_type": "should be a table of key = value lines",
    "dict_type": "should be a table, such as { name = 0.5 }",
}


def checked(tables: Mapping[str, Any], source: str) -> Scenario:
    version = tables.get("format", FORMAT)
    if isinstance(version, int) and version > FORMAT:
        raise InputError(
            f"{source} has format {version}, and this Folkmoot reads format {FORMAT}. "
            "Upgrade Folkmoot to open it."
        )
    try:
        return Scenario.model_validate(tables)
    except ValidationError as error:
        faults = [*_field_faults(error, tables), *broken_references(tables)]
        lines = [f"  {_spelled(place, tables)}: {fault}" for place, fault in faults]
        raise InputError("\n".join([f"Cannot use {source}:", *map(_printable, lines)])) from None


def _field_faults(error: ValidationError, tables: Mapping[str, Any]) -> Iterator[tuple[Place, str]]:
    for fault in error.errors():
        place, kind = tuple(step for step in fault["loc"] if step != "[key]"), fault["type"]
        if not place:
            continue  # The references, which the caller lists one by one.
        if kind == "too_short" and tables.get(str(place[0])):
            continue  # Pydantic counts only the entries that passed.
        if kind == "extra_forbidden":
            yield place, f"unknown key; {suggestion(str(place[-1]), _keys_at(place[:-1]))}"
        elif kind in _MENDS:
            yield place, _MENDS[kind]
        else:
            given = json.dumps(fault["input"], ensure_ascii=False, default=str)[:60]
            wanted = fault["msg"].removeprefix("Input ").removeprefix("Value error, ")
            yield place, f"{wanted.split(', unable')[0]}, not {given}"


def _keys_at(place: Place) -> list[str]:
    model: type[BaseModel] = Scenario
    for key in place:
        if isinstance(key, str):
            annotation: Any = model.model_fields[key].annotation
            model = (get_args(annotation) or (annotation,))[0]
    return list(model.model_fields)


def _spelled(place: Place, tables: Mapping[str, Any]) -> str:
    """Such as `segments["older"].share`, or `posts[2].author`, counting from 1."""
    spelled = ""
    value: Any = tables
    for step in place:
        if isinstance(step, int):
            value = value[step] if isinstance(value, list | tuple) else None
            name = value.get("id") if isinstance(value, Mapping) else None
            spelled += f'["{name}"]' if isinstance(name, str) else f"[{step + 1}]"
        else:
            value = value.get(step) if isinstance(value, Mapping) else None
            spelled += f".{step}"
    return spelled.removeprefix(".")


def _printable(line: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)
