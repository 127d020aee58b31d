"""`scenario.toml`: reading it, writing it for a person to edit, and overriding its values."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path

import tomlkit
from pydantic import BaseModel

from folkmoot.core.errors import InputError, UnreadableError
from folkmoot.core.language import Language
from folkmoot.core.opening import plain_lines, read_text
from folkmoot.core.pasted import straightened, unfenced
from folkmoot.core.sizes import DEPTH, TOO_DEEP, is_too_deep
from folkmoot.worlds.platforms.scenario import Scenario, Voice
from folkmoot.worlds.platforms.scenario_comments import HEADER, SECTIONS, field_comment
from folkmoot.worlds.platforms.scenario_faults import checked, spelled_as_option

_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.){0,200}+"|'[^'\n]{0,200}+'"""
# The parser's memory grows with the square of the number of parts in a key.
_ENDLESS_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{DEPTH}}}", re.ASCII)


def load_scenario(path: Path | str) -> Scenario:
    return parse_scenario(read_scenario_text(path), str(path))


def read_scenario_text(path: Path | str) -> str:
    try:
        return straightened(unfenced(read_text(Path(path), "TOML")))
    except UnreadableError as error:
        raise InputError(f"{path} {error}") from None


def parse_scenario(text: str, name: str = "scenario.toml") -> Scenario:
    too_deep = InputError(f"{name} is {TOO_DEEP}. Flatten it.")
    if _ENDLESS_KEY.search(text):
        raise too_deep
    try:
        tables = tomllib.loads(plain_lines(text))
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"{name} is not valid TOML: {error}. Mend that line: each key stands once, "
            'text goes in straight "quotes", and a number is written like 0.5.'
        ) from None
    except ValueError:
        raise InputError(f"{name} holds too long a number. Shorten it, or quote it.") from None
    if is_too_deep(tables):
        raise too_deep
    return checked(tables, name)


def adjust(
    scenario: Scenario,
    size: Mapping[str, object],
    settings: Mapping[str, str | float],
    voice: Voice | None = None,
) -> Scenario:
    """The scenario with some of its size and settings replaced."""
    tables = scenario.model_dump(exclude_unset=True)
    tables["voice"] = voice or scenario.voice
    tables["size"] = tables.get("size", {}) | dict(size)
    tables["settings"] = tables.get("settings", {}) | typed_settings(settings)
    return checked(tables, "these options", spelled_as_option)


def typed_settings(settings: Mapping[str, str | float]) -> dict[str, str | float]:
    """As a keyboard gives them: with stray spaces, or in full-width digits."""
    return {
        key.strip(): unicodedata.normalize("NFKC", value) if isinstance(value, str) else value
        for key, value in settings.items()
    }


def dump_scenario(scenario: Scenario) -> str:
    """The text of a commented file, from which `parse_scenario` gives the same scenario."""
    header = [f"# {line}".rstrip() for line in HEADER[scenario.language].splitlines()]
    return "\n".join([*header, "", *table_lines(scenario, "", scenario.language, set())]) + "\n"


def table_lines(
    table: BaseModel, path: str, language: Language, explained: set[str]
) -> Iterator[str]:
    sections = {}
    for key, value in sorted(table, key=lambda field: field[0] == "cites"):
        if is_section(value):
            sections[key] = value
        elif key in ("concerns", "appeal") and key not in table.model_fields_set:
            continue  # Left out, they are for a model to fill in.
        # An empty `posts = []` would clash with a [[posts]] that the reader adds below.
        elif value is not None and (value != () or key.endswith(("cites", "follows"))):
            comment = field_comment(type(table), key, language)
            if comment and path + key not in explained:
                explained.add(path + key)
                yield f"# {comment}"
            yield f"{key} = {written(value)}"

    for key, section in sections.items():
        if not path:
            yield from ("", "", f"# {SECTIONS[language][key]}")
        if isinstance(section, BaseModel):
            yield from (
                "",
                f"[{path}{key}]",
                *table_lines(section, f"{path}{key}.", language, explained),
            )
            continue
        for entry in section:
            yield from ("", f"[[{path}{key}]]")
            yield from table_lines(entry, f"{path}{key}.", language, explained)


def is_section(value: object) -> bool:
    """Whether it is written under headers of its own, and not after a key."""
    first = value[0] if isinstance(value, tuple) and value else value
    return isinstance(first, BaseModel)


def written(value: object) -> str:
    if isinstance(value, str):
        # JSON's escapes are TOML 1.0's. tomlkit writes \e, which only TOML 1.1 reads.
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {written(value[key])}" for key in value)
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    return str(tomlkit.item(value).as_string())
