"""Rows that a spreadsheet sets around the data: units under the header, and totals."""

import re
from collections.abc import Sequence
from contextlib import suppress
from math import isclose

from folkmoot.core.exports import numbers
from folkmoot.core.exports.table import Row, Table
from folkmoot.core.text import fold

_TOTAL = re.compile(
    r"(?:(?:grand |sub[- ]?)?totals?|sum|[合总總小共][计計]|[总總][和数數]|[汇匯][总總])[ :：]*",
    re.I,
)
_FIGURE = re.compile(r"[-+—–]?[\d.,%％ '’]*")
_BRACKETED = re.compile(r"\(([^\d()]*)\)|\[([^\d\[\]]*)\]")
_UNIT = re.compile(
    r"%|#|percent|pct|share|n|no\.?|count|number|people|persons|users|clicks|views|times|units?"
    r"|text|string|id|date|utc|(?:yy|mm|dd|hh)[-ymdhs/:. ]+|百分比|人数?|次数?|个|单位|文本"
)
_NO_UNIT = re.compile(r"[-—–/:]*|n/a")
_MULTIPLE = re.compile(r"thousands?|millions?|'?000s?|k|[千万亿][人次个]?")


def take_units(table: Table) -> None:
    """A row of units joins the header, so that "time" over "s" is read as "time (s)"."""
    if len(table.rows) < 2:
        return
    row, below = table.rows[:2]
    units = {at: fold(cell).strip() for at, cell in enumerate(row.cells)}
    units = {at: unit for at, unit in units.items() if not _NO_UNIT.fullmatch(unit)}
    # Bare words are units only where the next row shows a figure in their place.
    over_figures = any(
        re.match(r"[-+\[]?\d", cell) for at, cell in enumerate(below.cells) if at in units
    )
    bracketed = all(map(_BRACKETED.fullmatch, units.values()))
    if not (bracketed or (over_figures and all(map(_is_unit, units.values())))):
        return
    names = list(row.heads.names)
    for at, unit in units.items():
        if _MULTIPLE.fullmatch(bare := unit.strip("()[]")):
            raise row.fault(f'"{bare}" scales a column. Write its numbers in full.')
        if at in row.heads.places.values():
            names[at] += f" ({bare})"
    row.heads.names = names
    del table.rows[0]


def drop_totals(table: Table) -> None:
    """The closing row, if it is labelled as a total; any other, if it also adds up."""
    rows, dropped, start = table.rows if table.delimiter else [], set(), 0
    labelled = (at for at, row in enumerate(rows) if any(map(is_total, row.cells[:3])))
    for at in labelled:
        cells = rows[at].cells
        label = next(place for place, cell in enumerate(cells) if is_total(cell))
        if not all(is_total(cell) or _FIGURE.fullmatch(cell) for cell in cells[label:]):
            continue
        closing = at == len(rows) - 1 and not any(cells[:label])
        if closing or _adds_up(rows[at], rows[start:at], label):
            dropped.add(at)
        start = at + 1
    if dropped:
        table.rows = [row for at, row in enumerate(rows) if at not in dropped]


def _is_unit(word: str) -> bool:
    bare = word.strip("()[]")
    known = _BRACKETED.fullmatch(word) or _UNIT.fullmatch(bare) or _MULTIPLE.fullmatch(bare)
    return bool(known) or (bare.isalpha() and numbers.unit_of(bare) is not None)


def is_total(cell: str) -> bool:
    return _TOTAL.fullmatch(cell) is not None


def _adds_up(total: Row, above: Sequence[Row], label: int) -> bool:
    for at in range(label + 1, len(total.cells)) if len(above) > 1 else ():
        with suppress(ValueError, IndexError):
            own, *parts = (_figure(row.cells[at]) for row in (total, *above))
            if own and isclose(own, sum(parts)):
                return True
    return False


def _figure(cell: str) -> float:
    return numbers.number_of(cell, lambda mark: "." if mark == "," else ",")[0]
