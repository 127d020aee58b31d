"""How a column writes what could be read in two ways."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from folkmoot.core.exports import moments, numbers

LISTED = re.compile(r"[;|；\n]")
"""Parts the items of a list that is written in one cell."""


@dataclass(frozen=True)
class Habits:
    cells: Callable[[], list[Any]]
    table: "Habits | None"
    """Those of the whole table, for what the column does not show."""
    usual_mark: str | None

    @cached_property
    def values(self) -> list[Any]:
        return [*_leaves(self.cells())]

    @cached_property
    def texts(self) -> list[str]:
        return [value for value in self.values if isinstance(value, str)]

    @cached_property
    def decimal_mark(self) -> str | None:
        if len(marks := numbers.decimal_marks(self.texts)) == 1:
            return marks.pop()
        return self.table.decimal_mark if self.table else self.usual_mark

    @cached_property
    def thousands_marks(self) -> set[str]:
        """If the column holds counts, which have no fractions."""
        grouped = filter(None, map(numbers.GROUPED.fullmatch, map(numbers.digits_of, self.texts)))
        return {each[1] for each in grouped if each[1] == "," or not each[0].endswith("000")}

    @cached_property
    def day_first(self) -> bool | None:
        if len(orders := moments.day_orders(self.texts)) > 1:
            raise ValueError(
                "stands among dates with the day first and dates with the month first. "
                "Write them all as 2024-03-05."
            )
        return orders.pop() if orders else self.table.day_first if self.table else None

    @cached_property
    def zoned(self) -> bool:
        """Whether any time names a zone other than UTC."""
        for text in self.texts:
            with suppress(ValueError):
                if moments.moment_of(text, lambda: None).utcoffset():
                    return True
        return False

    @cached_property
    def serial_days(self) -> bool:
        low, high = moments.SERIAL_DAYS
        whole = (re.match(r"\d+", str(value)) for value in self.values)
        return all(low <= float(each[0]) <= high for each in whole if each)


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, str):
        yield from LISTED.split(value)
    elif isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _leaves(item)
    else:
        yield value
