"""Cascades from a file: a line for each cascade, or a row for each post."""

import math
import re
from collections.abc import Collection

from folkmoot.backtest.spread.cascades import Cascade, in_order
from folkmoot.backtest.spread.threads import POST_COLUMNS, labels, minutes_of, threads
from folkmoot.core.exports import Cell, Row, Source, Table, read_table
from folkmoot.core.progress import Progress, Silent

_COLUMNS = {"parents": ""} | POST_COLUMNS
_PLURAL = re.compile(r"times\b|timestamps|时间序列", re.IGNORECASE)
_UNIX_TIME = 1e8
"""As minutes this would be two centuries, so a list that starts here holds dates."""


def read_cascades(
    source: Source, *, trees: bool = True, progress: Progress | None = None
) -> list[Cascade]:
    """In the file's order. Without `trees`, lists of `parents` are left unread."""
    return cascades_of(cascade_table(source), trees=trees, progress=progress)


def cascade_table(source: Source) -> Table:
    return read_table(source, _COLUMNS, example="id,parent,time")


def cascades_of(
    table: Table, *, trees: bool = True, progress: Progress | None = None
) -> list[Cascade]:
    if not table.rows:
        return []
    if any(_is_list(row["times"]) for row in table.rows):
        return [_listed(row, trees) for row in table.rows]
    if table.has("times") and any(map(table.has, ("id", "post", "thread"))):
        return threads(table, progress or Silent())
    raise table.fault(
        'it has no lists of "times". Give a line for each cascade, as '
        '{"id": "a", "times": [0, 2.5, 9]}, or a table with a row for each post and the columns '
        "id, parent and time."
    )


def _is_list(cell: Cell) -> bool:
    if not isinstance(cell.raw, str):
        return isinstance(cell.raw, Collection)
    if cell.raw.lstrip().startswith("["):
        return True
    plural = bool(_PLURAL.match(cell.head)) and not cell.blank
    return plural and len(cell.items()) > 1 and not cell.is_moment()


def _listed(row: Row, trees: bool) -> Cascade:
    times = _times(row)
    names = (row[key] for key in ("id", "thread", "post"))
    identity = next((name.raw for name in names if not name.blank), row.line)
    if not trees or row["parents"].void:
        first = [] if 0 in times else [0.0]
        return Cascade(identity, tuple(sorted(first + times)), None, *labels([row]))
    places = [-1 if cell.void else cell.number() for cell in row["parents"].items()]
    mend = "Give the place in times of what each post answers, from 0, and -1 for the first post."
    if len(places) != len(times):
        raise row.fault(f'it has {len(times)} "times" and {len(places)} "parents". {mend}')
    if any(place % 1 for place in places):
        raise row.fault(f'"parents" should be whole numbers. {mend}')
    try:
        tree = in_order(times, [int(place) for place in places])
    except ValueError as error:
        raise row.fault(f'in "parents", {error}. {mend}') from None
    return Cascade(identity, *tree, *labels([row]))


def _times(row: Row) -> list[float]:
    cell = row["times"]
    mend = "Give the minutes since the first post, as [0, 2.5, 9]."
    if isinstance(cell.raw, list) and not cell.raw:
        return [0.0]
    if cell.blank:
        raise row.fault(f'"times" is missing. {mend}')
    if isinstance(cell.raw, list) and all(
        type(time) in (int, float) and abs(time) < _UNIX_TIME for time in cell.raw
    ):
        times = [float(time) for time in cell.raw]
    else:
        times = minutes_of(cell.items())
    if not all(0 <= time < math.inf for time in times):
        raise row.fault(f'"times" holds {min(times):g}, which is before the first post. {mend}')
    return times
