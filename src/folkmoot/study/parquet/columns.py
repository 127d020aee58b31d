"""A part of a table, as the kernel holds it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

NONE = -1


@dataclass(frozen=True)
class Column:
    """Numbers, or places in `names`. An empty cell is `NONE`."""

    values: NDArray[Any]
    names: Sequence[str] | None = None

    def __getitem__(self, row: int) -> Any:
        value = int(self.values[row])
        return None if value == NONE else value if self.names is None else self.names[value]

    def used(self) -> list[str]:
        """The names that some cell holds, in the order of their first rows."""
        _, rows = np.unique(self.values, return_index=True)
        return [name for row in sorted(rows) if (name := self[row]) is not None]

    def places(self, names: Sequence[str]) -> NDArray[np.int32]:
        """Where each cell's name stands in `names`, or `NONE`."""
        found = {name: place for place, name in enumerate(names)}
        moved = [found.get(name, NONE) for name in self.names or ()]
        return np.array([*moved, NONE], np.int32).take(self.values)


Part = Mapping[str, Column]
