"""Opening a table, in whichever form it comes."""

import os
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from folkmoot.core.errors import InputError, UnreadableError
from folkmoot.core.exports.heads import Columns, Heads
from folkmoot.core.exports.margins import drop_totals, take_units
from folkmoot.core.exports.records import (
    COMMENT,
    LineError,
    Positions,
    delimited,
    is_json,
    json_values,
)
from folkmoot.core.exports.table import Row, Table
from folkmoot.core.opening import read_rows_text
from folkmoot.core.pasted import straightened, unfenced

Source = str | os.PathLike[str] | Iterable[Mapping[str, Any]]
"""A file, `-` for stdin, or the records themselves."""
_BARE_ARRAYS = re.compile(r"\s*\[[^\[\]{}]+\][ \t,]*\n\s*\[")
"""JSON Lines in which each line is an array of cells."""


def read_table(
    source: Source,
    columns: Columns,
    *,
    needs: Sequence[str] = (),
    example: str = "",
    unheaded: Sequence[str] = (),
    totals: bool = False,
) -> Table:
    """`example` is a header for errors to show. `unheaded` names the cells of a file with none.

    Rows of totals are left out, unless `totals` are wanted.
    """
    if isinstance(source, str | os.PathLike):
        table = Table("stdin" if source == "-" else os.fspath(source), columns)
        text = _text(source, table.name)
        if unheaded and _BARE_ARRAYS.match(text):
            text = f"[{text.rstrip()}]"
        try:
            if is_json(bare := COMMENT.sub("", text)):
                _add_records(
                    table, _unwrapped([*json_values(straightened(bare))], columns), unheaded
                )
            else:
                _add_rows(table, text, unheaded)
                if not totals:
                    drop_totals(table)
        except LineError as error:
            raise table.fault(str(error), error.line) from None
    else:
        table = Table("the cases", columns)
        table.place = "case"
        _add_records(table, enumerate(source, start=1), unheaded)

    if table.delimiter and (names := [*filter(None, table.heads[0].names)]):
        missing = [key for key in needs if not table.has(key)]
        if missing or not table.heads[0].places:
            raise InputError(
                f"{table.name} has no column for {' or '.join(missing) or 'anything needed'}; its "
                f"header seems to be: {', '.join(names)[:120]}. Name the columns in the first "
                f"row, as in {example or ','.join(needs or columns)}"
            )
    for row in () if table.delimiter else table.rows:
        if missing := [key for key in needs if key not in row.heads.places]:
            raise row.fault(f'"{missing[0]}" is missing. Add it.')
    return table


def _text(file: str | os.PathLike[str], name: str) -> str:
    try:
        return unfenced(read_rows_text(file, "CSV or JSON Lines"))
    except UnreadableError as error:
        raise InputError(f"{name} {error}") from error


def _unwrapped(values: list[tuple[int, Any]], columns: Columns) -> list[tuple[int, Any]]:
    """An API's export often puts its list under one name, as in {"data": [...]}."""
    if len(values) == 1 and isinstance(outer := values[0][1], dict):
        lists = [v for v in outer.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        if len(lists) == 1 and not Heads(list(outer), columns).places:
            return [(values[0][0], record) for record in lists[0]]
    return values


def _add_records(table: Table, values: Iterable[tuple[int, Any]], unheaded: Sequence[str]) -> None:
    for line, value in values:
        if unheaded and isinstance(value, list | tuple):
            value = dict(zip(unheaded, value, strict=False))
        if not isinstance(value, Mapping):
            raise table.fault("this is not an object in braces. Write each case as one.", line)
        table.rows.append(table.record(line, value, table.columns))


def _add_rows(table: Table, text: str, unheaded: Sequence[str]) -> None:
    text = unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\0", "")
    heads, rows, table.delimiter = delimited(text, table.columns, unheaded)
    table.heads.append(table.checked(heads))
    table.rows = [Row(table, line, heads, cells) for line, cells in rows]
    width = max((at + 1 for at, name in enumerate(heads.names) if name), default=0)
    if heads.places and not isinstance(heads, Positions) and _has_row_numbers(table.rows, heads):
        for row in table.rows:
            row.cells = row.cells[1:]
    take_units(table)
    for row in table.rows if heads.places and not isinstance(heads, Positions) else ():
        if any(row.cells[width:]):
            raise row.fault(
                "there are more cells than the header names. Put quotes around a cell that "
                "holds the separator, or give each column a name."
            )


def _has_row_numbers(rows: list[Row], heads: Heads) -> bool:
    """R writes them as a first column, and leaves that column out of the header."""
    return len(rows) > 1 and all(
        len(row.cells) == len(heads.names) + 1 and row.cells[0] == str(number)
        for number, row in enumerate(rows, 1)
    )
