"""The types of entity and of relation, and the word lists, as their data files give them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from folkmoot.core.graph import EntityType, Kind
from folkmoot.core.language import has_han
from folkmoot.core.tables import load_table


@dataclass(frozen=True)
class KnownType:
    type: EntityType
    chinese: str
    heads: frozenset[str]
    hints: frozenset[str]


@dataclass(frozen=True)
class RelationType:
    name: str
    en: str
    zh: str
    source: str
    target: str
    forward: str
    backward: str = ""
    closing: str = ""


@cache
def known_types() -> dict[str, KnownType]:
    return {
        name: KnownType(
            EntityType(name, entry["kind"], entry["description"]),
            entry["zh"],
            _split(entry.get("heads", "")),
            _split(entry.get("hints", "")),
        )
        for name, entry in load_table(__package__, "catalogue").items()
    }


@cache
def heads(kind: Kind) -> dict[str, str]:
    """The name of the type for each head word of this kind."""
    fitting = [known for known in known_types().values() if known.type.kind == kind]
    return {word: known.type.name for known in fitting for word in sorted(known.heads)}


@cache
def relation_types() -> dict[str, RelationType]:
    return {
        name: RelationType(name, **entry)
        for name, entry in load_table(__package__, "relations").items()
    }


@cache
def words(name: str) -> frozenset[str]:
    """One list of `lexicon.toml`."""
    return _split(load_table(__package__, "lexicon")[name])


def any_of(choices: Iterable[str], *, chinese: bool) -> str:
    """A pattern for the choices that are in one language, trying the longest first."""
    fitting = sorted((c for c in choices if has_han(c) == chinese), key=lambda c: (-len(c), c))
    return f"(?:{'|'.join(map(re.escape, fitting))})"


def _split(listed: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in listed.split())
