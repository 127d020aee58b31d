"""Data that ships with a package, as TOML."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def load_table(package: str, name: str) -> dict[str, Any]:
    """The package's `NAME.toml`. Every caller gets the same object, so none may change it."""
    return tomllib.loads((files(package) / f"{name}.toml").read_text("utf-8"))
