"""`scenario.toml`: reading it, writing it for a person to edit, and overriding its values."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path

import tomlkit
from pydantic import BaseModel

from folkmoot.core.errors import InputError
from folkmoot.core.language import Language
from folkmoot.evidence.reading.blocks import UnreadableError
from folkmoot.evidence.reading.encoding import decode
from folkmoot.worlds.platforms.scenario import Scenario
from folkmoot.worlds.platforms.scenario_comments import HEADER, SECTIONS, field_comment
from folkmoot.worlds.platforms.scenario_faults import checked


def load_scenario(path: Path | str) -> Scenario:
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}. Give the path of a scenario.toml."
        ) from None
    try:
        text = decode(data)
    except UnreadableError as error:
        raise InputError(f"{path} {error}") from None
    return parse_scenario(text, str(path))


def parse_scenario(text: str, name: str = "scenario.toml") -> Scenario:
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"{name} is not valid TOML: {error}. Mend that line: each key stands once, "
            'text goes in straight "quotes", and a number is written like 0.5.'
        ) from None
    return checked(tables, name)


def adjust(
    scenario: Scenario, size: Mapping[str, int], settings: Mapping[str, str | float]
) -> Scenario:
    """The scenario with some of its size and settings replaced."""
    tables = scenario.model_dump()
    tables["size"] |= size
    tables["settings"] |= {
        key.strip(): unicodedata.normalize("NFKC", value) if isinstance(value, str) else value
        for key, value in settings.items()
    }
    return checked(tables, "these options")


def dump_scenario(scenario: Scenario) -> str:
    """The text of a commented file, from which `parse_scenario` gives the same scenario."""
    header = [f"# {line}".rstrip() for line in HEADER[scenario.language].splitlines()]
    return "\n".join([*header, "", *_lines(scenario, "", scenario.language, set())]) + "\n"


def _lines(table: BaseModel, path: str, language: Language, explained: set[str]) -> Iterator[str]:
    sections = {}
    for key, value in sorted(table, key=lambda field: field[0] == "cites"):
        if isinstance(value, BaseModel) or (
            isinstance(value, tuple) and value and isinstance(value[0], BaseModel)
        ):
            sections[key] = value
        # An empty `posts = []` would clash with a [[posts]] that the reader adds below.
        elif value is not None and (value != () or key.endswith(("cites", "follows"))):
            comment = field_comment(type(table), key, language)
            if comment and path + key not in explained:
                explained.add(path + key)
                yield f"# {comment}"
            yield f"{key} = {_written(value)}"

    for key, section in sections.items():
        if not path:
            yield from ("", "", f"# {SECTIONS[language][key]}")
        if isinstance(section, BaseModel):
            yield from (
                "",
                f"[{path}{key}]",
                *_lines(section, f"{path}{key}.", language, explained),
            )
            continue
        for entry in section:
            yield from ("", f"[[{path}{key}]]")
            yield from _lines(entry, f"{path}{key}.", language, explained)


def _written(value: object) -> str:
    if isinstance(value, str):
        # JSON's escapes are TOML 1.0's. tomlkit writes \e, which only TOML 1.1 reads.
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, tuple):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {_written(value[key])}" for key in value)
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    return str(tomlkit.item(value).as_string())
