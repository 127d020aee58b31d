"""The posts of a live event so far, from a table, a bare list of times, or cascades."""

from pathlib import Path

import numpy as np

from folkmoot.core.errors import InputError
from folkmoot.core.exports import Cell, Table, read_table
from folkmoot.worlds.platforms.scenario import Observed

_COLUMNS = {
    "time": "time|times|timestamp|created at|created utc|created|posted at|published at|"
    "datetime|date|minutes|minute|时间|发布时间|发帖时间|创建时间|日期|分钟"
}
_PARTS = 6
_FEWEST_POSTS = 3


def read_posts_so_far(path: Path, audience: int | None) -> Observed:
    if audience is not None and not 1 <= audience <= 10**12:
        raise InputError(f"--audience is {audience}. Give the number of people, 1 or more.")
    table = read_table(path, _COLUMNS, needs=("time",), example="time", unheaded=("time",))
    minutes = np.array(_minutes(table))
    if len(minutes) < _FEWEST_POSTS or not np.ptp(minutes) >= 1:
        raise InputError(
            f"{path} holds too little to narrow a study. Give the times of at least "
            f"{_FEWEST_POSTS} posts, over a minute or more."
        )
    if np.ptp(minutes) > 1e9:
        raise InputError(f"{path} spans centuries. Give times as dates, or as minutes.")
    return Observed(
        source=path.name,
        minutes=round(float(np.ptp(minutes)), 2),
        posts=tuple(np.histogram(minutes, _PARTS)[0].tolist()),
        audience=audience,
    )


def _minutes(table: Table) -> list[float]:
    cells: list[Cell] = []
    for row in table.rows:
        listed = isinstance(row["time"].raw, list)
        cells += row["time"].items() if listed else [row["time"]]
    dated = [cell.is_moment() for cell in cells]
    if any(dated):  # Then a cell that is no date is refused by its line.
        return [cell.moment().timestamp() / 60 for cell in cells]
    return [cell.minutes() for cell in cells]
