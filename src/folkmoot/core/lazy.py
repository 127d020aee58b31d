"""A package's public names, listed once in its `__init__.pyi` and imported at first use."""

import re
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

_IMPORT = re.compile(r"^from ([\w.]+) import \(?\s*(\w+) as \2\b", re.MULTILINE)


def public_names(
    file: str, package: str
) -> tuple[list[str], Callable[[str], object], Callable[[], list[str]]]:
    """Its `__all__`, `__getattr__` and `__dir__`. Type checkers read the same stub."""
    stub = Path(file).with_suffix(".pyi").read_text("utf-8")
    homes = {name: home for home, name in _IMPORT.findall(stub)}

    def load(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        if homes[name] == package:
            return import_module(f"{package}.{name}")
        return getattr(import_module(homes[name]), name)

    return sorted(homes), load, lambda: sorted(homes)
