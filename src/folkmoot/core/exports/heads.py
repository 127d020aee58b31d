"""Which column is which, whatever its spelling."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from folkmoot.core.text import fold

Columns = Mapping[str, str]
"""For each key, its other names with `|` between them. An earlier name wins over a later one."""

_ASIDE = re.compile(r"\(.*\)|\[.*\]")


class Heads:
    """The names of a record's cells, and the places of those that are wanted."""

    def __init__(self, names: Sequence[str], columns: Columns) -> None:
        self.names = names
        self.places: dict[str, int] = {}
        self.twins: list[str] = []
        """Heads that name one column equally well."""
        spellings = [_spellings(name) for name in names]
        wanted = [(key, [key, *filter(None, others.split("|"))]) for key, others in columns.items()]
        # A key's own name is claimed first, so that another key's synonym cannot take it.
        for key, synonyms in [*((key, [key]) for key in columns), *wanted]:
            for synonym in synonyms if key not in self.places else ():
                bare, taken = _spellings(synonym)[0], self.places.values()
                free = [at for at, each in enumerate(spellings) if bare in each and at not in taken]
                if found := [at for at in free if spellings[at][0] == bare] or free:
                    self.places[key] = found[0]
                    self.twins += [names[at] for at in found] if len(found) > 1 else []
                    break

    def unread(self) -> list[int]:
        return [at for at, name in enumerate(self.names) if name and at not in self.places.values()]


@lru_cache(maxsize=4096)
def _spellings(head: str) -> tuple[str, str]:
    """Whole, and without a unit in brackets."""
    folded = fold(head).strip()
    whole, short = (re.sub(r"[\W_]", "", each) for each in (folded, _ASIDE.sub("", folded)))
    return whole or folded, short or folded
