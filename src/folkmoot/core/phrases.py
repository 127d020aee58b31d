"""The product's own words, from TOML files named for their language."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from folkmoot.core.language import Language, to_traditional

_CORNER_QUOTES = str.maketrans("“”", "「」")


def in_script(template: str, traditional: bool) -> str:
    return to_traditional(template).translate(_CORNER_QUOTES) if traditional else template


@cache
def load_phrases(package: str, language: Language, traditional: bool = False) -> Mapping[str, str]:
    """The templates of a package's `phrases/[TOPIC.]LANGUAGE.toml`, each under `table.key`."""
    templates: dict[str, str] = {}
    for file in (files(package) / "phrases").iterdir():
        if file.name.split(".")[-2:] != [language, "toml"]:
            continue
        text = in_script(file.read_text("utf-8"), traditional)
        for table, entries in tomllib.loads(text).items():
            templates |= {f"{table}.{key}": template for key, template in entries.items()}
    return templates
