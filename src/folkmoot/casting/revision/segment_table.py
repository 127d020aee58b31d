"""Segments from a spreadsheet, as people really save one."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from folkmoot.core import exports
from folkmoot.core.errors import InputError
from folkmoot.core.exports.heads import Heads
from folkmoot.core.language import to_simplified
from folkmoot.core.progress import Progress
from folkmoot.worlds.platforms.references import as_id
from folkmoot.worlds.platforms.scenario import Segment

Row = dict[str, Any]
"""The fields of a segment that one row gives. Its concerns are as the row spells them."""

_HEADS = {
    "name": "name|segment|segment name|group|audience|名称|名字|群体|群体名称|人群|分组",
    "id": "id|编号",
    "share": "share|size|percent|percentage|proportion|weight|count|population|people|%|"
    "占比|比例|份额|比重|百分比|人数|规模",
    "leaning": "leaning|lean|stance|opinion|倾向|立场|态度|初始态度",
    "doubt": "doubt|uncertainty|偏差|不确定度",
    "concerns": "concerns|concern|关切|关注点",
    "engagement": "engagement|关注度|关注程度|参与度",
    "rhythm": "rhythm|上网时段|时段",
    "forum_share": "forum share|论坛占比",
    "why": "why|reason|理由|原因",
}
_NUMBERS = ("share", "leaning", "doubt", "engagement", "forum_share")
_RHYTHMS = {"清晨": "early", "白天": "daytime", "晚间": "evening", "深夜": "late", "全天": "steady"}
_MOST_FAULTS = 10


def read_segment_table(path: Path, progress: Progress) -> tuple[Row, ...]:
    example = "name,share,leaning or 名称,占比,倾向"
    table = exports.read_table(path, _HEADS, needs=("name", "share"), example=example, totals=True)
    if not table.has("name"):
        raise InputError(f"{path} is empty. Start it with the header: name,share,leaning")
    for key, place in Heads(table.unread, _HEADS).places.items():
        twins = f"{table.head(key)} and {table.unread[place]}"
        raise InputError(f"{path} gives the {key} twice, as {twins}. Keep one of the columns.")
    if table.unread:
        progress.note(f"{path}: these columns are not read: {', '.join(table.unread)}.")
    signed = any(_has_percent_sign(record["share"]) for record in table.rows)
    rows: dict[str, Row] = {}
    faults = []
    for record in table.rows:
        if exports.is_total(str(next(filter(None, record.cells), ""))):
            progress.note(f"{path}: line {record.line} is a total, and is not read as a segment.")
            continue
        try:
            row = _row(record, signed)
            if rows.setdefault(row.get("id") or as_id(row["name"].casefold()), row) is not row:
                raise record.fault(f"{row['name']} is listed twice. Merge the rows, or rename one.")
        except InputError as fault:
            faults.append(str(fault))
    if faults:
        raise InputError("\n".join(faults[:_MOST_FAULTS]))
    if not rows:
        raise InputError(f"{path} has only its header. Add a row for each segment.")
    return tuple(rows.values())


def _row(record: exports.Row, signed: bool) -> Row:
    given = (key for key in _HEADS if key in ("name", "share") or not record[key].blank)
    row: Row = {key: _value(key, record[key]) for key in given}
    if row["share"] > 1 and signed:
        raise record.fault("the share is over 100%. If the others have a % sign, give it one too.")
    try:
        Segment.model_validate({"id": as_id(row["name"])} | row)
    except ValidationError as error:
        fault = error.errors()[0]
        wanted = fault["msg"].removeprefix("Input ")
        if fault["loc"][0] == "id":
            wanted = "takes only letters, digits, _ and -"
        raise record.fault(f"the {fault['loc'][0]} {wanted}, not {fault['input']}.") from None
    return row


def _value(key: str, cell: exports.Cell) -> object:
    if key in _NUMBERS:
        by_head = re.search("[%％]|percent|百分", cell.head.lower()) and not _has_percent_sign(cell)
        return round(cell.number() / (100 if by_head else 1), 12)
    text = " ".join(cell.text().split())
    if key == "concerns":
        parts = [re.split("[=:：]", part) for part in re.split(r"[;；|、，]|,(?!\d)", text)]
        return {
            name.strip(): replace(cell, raw=weight[0]).number() if weight else 1.0
            for name, *weight in parts
            if name.strip()
        }
    return _RHYTHMS.get(to_simplified(text), text.lower()) if key == "rhythm" else text


def _has_percent_sign(cell: exports.Cell) -> bool:
    return str(cell.raw).endswith(("%", "％"))
