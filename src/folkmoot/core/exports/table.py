"""A table's rows and cells. Whatever cannot be read is refused with its file and its line."""

import ast
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from math import isfinite
from numbers import Real
from typing import Any, TypeVar

from folkmoot.core.errors import InputError
from folkmoot.core.exports import moments, numbers
from folkmoot.core.exports.habits import LISTED, Habits
from folkmoot.core.exports.heads import Columns, Heads
from folkmoot.core.exports.numbers import Mark
from folkmoot.core.sizes import is_too_deep
from folkmoot.core.text import fold, storable

_Value = TypeVar("_Value")

_NOTHING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "\\n", "-", "--", "—"}
_FLAGS = dict.fromkeys(["true", "yes", "y", "t", "1", "是", "真"], True)
_FLAGS |= dict.fromkeys(["false", "no", "n", "f", "0", "否", "假"], False)
_SPREADSHEET_ERRORS = {"#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"}
_PERCENT = re.compile("[%％]|percent|pct|百分", re.IGNORECASE)


class Table:
    def __init__(self, name: str, columns: Columns) -> None:
        self.name = name
        self.rows: list[Row] = []
        self.delimiter: str | None = None
        """None unless it is CSV or TSV."""
        self.columns = columns
        self.heads: list[Heads] = []
        self._known: dict[object, Heads] = {}
        self._habits: dict[str | None, Habits] = {}
        self.place = "line"

    def has(self, key: str) -> bool:
        return any(key in heads.places for heads in self.heads)

    def head(self, key: str) -> str:
        """As the file spells it."""
        return next((h.names[h.places[key]] for h in self.heads if key in h.places), key)

    @property
    def unread(self) -> list[str]:
        return list(dict.fromkeys(h.names[at] for h in self.heads for at in h.unread()))

    def texts(self, key: str) -> list[str]:
        return [
            raw if self.delimiter and (raw := row.raw(key)) and raw[0] != "#" else row[key].text()
            for row in self.rows
        ]

    def fault(self, cause: str, line: int | None = None) -> InputError:
        place = "" if line is None else f", {self.place} {line}"
        return InputError(f"{self.name}{place}: {cause}")

    def record(self, line: int, record: Mapping[Any, Any], columns: Columns) -> "Row":
        shape = (tuple(record), tuple(columns.items()))
        if shape not in self._known:
            self._known[shape] = self.checked(Heads([*map(str, record)], columns), line)
            self.heads += [self._known[shape]] if columns is self.columns else []
        return Row(self, line, self._known[shape], list(record.values()))

    def checked(self, heads: Heads, line: int | None = None) -> Heads:
        if heads.twins:
            twins = " and ".join(f'"{head}"' for head in heads.twins[:2])
            raise self.fault(f"{twins} name the same thing. Keep one of them.", line)
        return heads

    def _habits_of(self, head: str | None) -> Habits:
        def cells() -> list[Any]:
            rows = (zip(row.heads.names, row.cells, strict=False) for row in self.rows)
            return [cell for row in rows for name, cell in row if head in (None, name)]

        if head not in self._habits:
            usual = "." if self.delimiter in (None, ",") else None
            self._habits[head] = Habits(
                cells, self._habits_of(None) if head is not None else None, usual
            )
        return self._habits[head]


@dataclass(slots=True)
class Row:
    table: Table
    line: int
    heads: Heads
    cells: Sequence[Any]
    column: str | None = None
    """The table's column that holds it, if it is an object inside a cell."""

    def raw(self, key: str) -> Any:
        at = self.heads.places.get(key, len(self.cells))
        return self.cells[at] if at < len(self.cells) else None

    def __getitem__(self, key: str) -> "Cell":
        head = self.heads.names[self.heads.places[key]] if key in self.heads.places else key
        return Cell(self.raw(key), head, self.line, self.table, self.column or head)

    def others(self) -> dict[str, "Cell"]:
        cells = [*self.cells, *[None] * len(self.heads.names)]
        named = ((self.heads.names[at], cells[at]) for at in self.heads.unread())
        return {h: Cell(raw, h, self.line, self.table, self.column or h) for h, raw in named}

    def fault(self, cause: str) -> InputError:
        return self.table.fault(cause, self.line)


@dataclass(slots=True)
class Cell:
    raw: Any
    head: str
    line: int
    table: Table
    column: str

    @property
    def blank(self) -> bool:
        return self.raw is None or (isinstance(self.raw, str) and not self.raw.strip())

    @property
    def void(self) -> bool:
        """Blank, or a word for no value, such as NA or null."""
        return self.blank or (isinstance(self.raw, str) and self.raw.strip().lower() in _NOTHING)

    def fault(self, cause: str) -> InputError:
        """The cause follows the head and the value."""
        if (
            self.raw is None
            and self.table.delimiter
            and self.column not in self.table.heads[0].names
        ):
            return self.table.fault(f"there is no column for {self.head}. Add one.")
        if self.blank:
            return self.table.fault(f'"{self.head}" is missing. Fill it in.', self.line)
        value = json.dumps(self.raw, ensure_ascii=False, default=str, skipkeys=True)
        value = value if len(value) <= 60 else f"{value[:57]}..."
        return self.table.fault(f'"{self.head}" holds {value}, which {cause}', self.line)

    def text(self) -> str:
        if self.blank or not isinstance(self.raw, str | Real):
            raise self.fault("is not text. Write it as one piece of text.")
        if self.raw in _SPREADSHEET_ERRORS:
            raise self.fault("is a spreadsheet's error. Mend the cell, and export it as text.")
        return storable(str(self.raw)).strip()

    def flag(self) -> bool:
        if (flag := _FLAGS.get(fold(self.text()))) is None:
            raise self.fault("is neither true nor false. Write one of them.")
        return flag

    def number(self) -> float:
        value, percent = self._number(lambda _: self._habits.decimal_mark)
        return round(value / 100, 14) if percent else value

    def count(self) -> int:
        def decimal_mark(mark: str) -> str | None:
            other = "," if mark == "." else "."
            usual = self._habits.decimal_mark
            return other if usual is None and mark in self._habits.thousands_marks else usual

        value, percent = self._number(decimal_mark)
        if percent or value < 0 or value % 1:
            raise self.fault("is not a count. Write a whole number, from 0 up.")
        return int(value)

    def share(self) -> float:
        value, percent = self._number(lambda mark: mark)
        if percent or _PERCENT.search(self.head):
            value = round(value / 100, 14)
        if not 0 <= value <= 1:
            raise self.fault("is not a share. Write it from 0 to 1, or with a % sign.")
        return value

    def minutes(self) -> float:
        unit = numbers.unit_of(self.head)
        if not isinstance(self.raw, str):
            return self.number() * (unit or 1)
        mark = self._habits
        return self._finite(
            self._read(lambda: numbers.minutes_of(self.raw, unit, lambda _: mark.decimal_mark))
        )

    def is_moment(self) -> bool:
        """Whether it is a date or a Unix time, and so no length of time."""
        if isinstance(self.raw, datetime):
            return True
        try:
            value = self._number(lambda mark: mark)[0]
        except InputError:
            return isinstance(self.raw, str) and moments.looks_dated(self.raw)
        if value < moments.SERIAL_DAYS[0]:
            return False
        if (unit := numbers.unit_of(self.head)) is None:
            return value >= moments.UNIX_FROM or self._habits.serial_days
        return value * min(unit * 60, 1) >= moments.UNIX_FROM

    def moment(self) -> datetime:
        """In UTC if it names no zone."""
        moment = self.raw
        if not isinstance(moment, datetime):
            text = self.text()
            if re.fullmatch(r"\d[.,]\d{1,8}[eE]\+?\d+", text):
                raise self.fault("has lost its last digits. Export the column as text.")
            if re.fullmatch(r"\d[\d,. ']*", text) and not moments.looks_dated(text):
                return self._read(lambda: moments.moment_of_number(self.number()))
            moment = self._read(lambda: moments.moment_of(text, lambda: self._habits.day_first))
        if moment.tzinfo is None and self._habits.zoned:
            raise self.fault("names no time zone, while others do. Give each its zone, or none.")
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)

    def items(self) -> list["Cell"]:
        value = self._nested()
        if isinstance(value, str):
            bare = value.strip().strip("[]{}")
            # Where a space parts the numbers, a comma is a decimal mark.
            spaced = re.fullmatch(r"[-+]?[\d.,]*[\d.]%?(?: +[-+]?[\d.,]*[\d.]%?)+", bare)
            marks = LISTED if LISTED.search(bare) else " +" if spaced else "[,，、]"
            value = [item.strip() for item in re.split(marks, bare) if item.strip()]
        elif isinstance(value, Real):
            value = [value]
        if isinstance(value, Mapping) or not isinstance(value, Iterable):
            raise self.fault("is not a list. Write it in square brackets.")
        return [Cell(item, self.head, self.line, self.table, self.column) for item in value]

    def numbers(self) -> list[float]:
        if isinstance(self.raw, list) and all(type(v) is float and isfinite(v) for v in self.raw):
            return list(self.raw)
        return [item.number() for item in self.items()]

    def fields(self, columns: Columns) -> Row:
        row = self.table.record(self.line, self._object(), columns)
        row.column = self.column
        return row

    def entries(self) -> dict[str, "Cell"]:
        named = ((storable(str(name)), raw) for name, raw in self._object().items())
        return {name: Cell(raw, name, self.line, self.table, self.column) for name, raw in named}

    @property
    def _habits(self) -> Habits:
        return self.table._habits_of(self.column)

    def _object(self) -> Mapping[Any, Any]:
        if not isinstance(value := self._nested(), Mapping):
            raise self.fault("is not an object. Write it in braces.")
        return value

    def _nested(self) -> Any:
        """A list or an object, which in CSV is written as JSON or as Python prints it."""
        if self.blank:
            raise self.fault("")
        if isinstance(self.raw, str) and self.raw.lstrip()[0] in "[{":
            parsers: tuple[Callable[[str], Any], ...] = (json.loads, ast.literal_eval)
            # Python's own parser takes hundreds of bytes for each character.
            for parse in parsers if len(self.raw) < 1_000_000 else parsers[:1]:
                with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                    if isinstance(
                        value := parse(self.raw.strip()), list | dict
                    ) and not is_too_deep(value):
                        return value
        return self.raw

    def _number(self, mark: Mark) -> tuple[float, bool]:
        if isinstance(self.raw, str):
            value, percent = self._read(lambda: numbers.number_of(self.raw, mark))
            return self._finite(value), percent
        if isinstance(self.raw, bool) or not isinstance(self.raw, Real):
            raise self.fault("is not a number. Write one, such as 12, 0.25 or 25%.")
        return self._finite(self.raw), False

    def _finite(self, value: Any) -> float:
        if not abs(value) < 1e300:
            raise self.fault("is out of range. Write an ordinary number.")
        return float(value)

    def _read(self, read: Callable[[], _Value]) -> _Value:
        try:
            return read()
        except ValueError as error:
            raise self.fault(str(error)) from None
