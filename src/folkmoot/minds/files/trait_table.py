"""The traits and needs that Folkmoot knows, from `traits.toml`."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from folkmoot.core.language import to_simplified
from folkmoot.core.tables import load_table
from folkmoot.minds.files.keys import as_name
from folkmoot.minds.names import canonical
from folkmoot.minds.society import Need


@dataclass(frozen=True)
class Trait:
    names: list[str]
    does: list[str]
    """These two lists begin with English and then Chinese."""
    opposite: str = ""
    helps: tuple[str, ...] = ()
    watches: str = ""


@dataclass(frozen=True)
class UsualNeed:
    names: list[str]
    does: list[str]
    rises: float


def known_trait(name: str) -> Trait | None:
    row = _rows("traits").get(canonical(to_simplified(name)))
    return Trait(**row) if row else None


def usual_need(name: str) -> UsualNeed:
    if row := _rows("needs").get(canonical(to_simplified(name))):
        return UsualNeed(**row)
    does = [as_name(f"see_to_{name}"), as_name(f"满足{name}")]
    return UsualNeed([name], does, Need.model_fields["rises"].default)


@cache
def _rows(table: str) -> dict[str, dict[str, Any]]:
    return {name: row for row in load_table(__package__, "traits")[table] for name in row["names"]}
