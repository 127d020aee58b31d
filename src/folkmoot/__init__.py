"""Rehearse a decision on a simulated society.

The names below are the public surface. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from folkmoot.api.documents import EvidenceGraph, Reading, download, graph, read
    from folkmoot.api.lookups import Cast, cast, cite, search, verify
    from folkmoot.api.studies import run, simulate
    from folkmoot.core.errors import FolkmootError, InputError, ModelError, PausedError
    from folkmoot.core.progress import Progress
    from folkmoot.core.statement import Statement
    from folkmoot.study.results import Results

__all__ = [
    "Cast",
    "EvidenceGraph",
    "FolkmootError",
    "InputError",
    "ModelError",
    "PausedError",
    "Progress",
    "Reading",
    "Results",
    "Statement",
    "cast",
    "cite",
    "download",
    "graph",
    "read",
    "run",
    "search",
    "simulate",
    "verify",
]

# Searched in order, lightest first, so that `import folkmoot` itself costs nothing.
_HOMES = (
    "core.errors",
    "core.progress",
    "core.statement",
    "api.documents",
    "api.lookups",
    "api.studies",
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in __all__:
            for home in _HOMES:
                if found := getattr(import_module(f"folkmoot.{home}"), name, None):
                    return found
        raise AttributeError(f"module 'folkmoot' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
