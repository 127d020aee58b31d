"""The product's own words, from TOML files named for their language."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from folkmoot.core.language import Language, to_traditional

_CORNER_QUOTES = str.maketrans("“”", "「」")


@cache
def load_phrases(package: str, language: Language, traditional: bool = False) -> Mapping[str, str]:
    """The templates of a package's `phrases/[TOPIC.]LANGUAGE.toml`, each under `table.key`."""
    templates: dict[str, str] = {}
    for file in (files(package) / "phrases").iterdir():
        if file.name.split(".")[-2:] != [language, "toml"]:
            continue
        text = file.read_text("utf-8")
        if traditional:
            text = to_traditional(text).translate(_CORNER_QUOTES)
        for table, entries in tomllib.loads(text).items():
            templates |= {f"{table}.{key}": template for key, template in entries.items()}
    return templates
