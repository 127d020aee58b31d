"""Segments from a spreadsheet, as people really save one."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from folkmoot.core.errors import InputError
from folkmoot.core.language import to_simplified
from folkmoot.core.progress import Progress
from folkmoot.evidence.reading.blocks import UnreadableError
from folkmoot.evidence.reading.encoding import decode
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
_FIELDS = {head: key for key, heads in _HEADS.items() for head in heads.split("|")}
_NUMBERS = ("share", "leaning", "doubt", "engagement", "forum_share")
_RHYTHMS = {"清晨": "early", "白天": "daytime", "晚间": "evening", "深夜": "late", "全天": "steady"}
_DELIMITERS = ",;\t，；"
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.])\d{3}(?:\1\d{3})*")
_MOST_FAULTS = 10


def read_segment_table(path: Path, progress: Progress) -> tuple[Row, ...]:
    (_, heads), *records = _records(path)
    keys = [_key(head) for head in heads]
    _check_heads(path, heads, keys)
    if unread := [head for head, key in zip(heads, keys, strict=True) if head and not key]:
        progress.note(f"{path}: these columns are not read: {', '.join(unread)}.")
    rows: dict[str, Row] = {}
    faults = []
    for number, cells in records:
        try:
            row = _row(heads, cells)
            if rows.setdefault(row.get("id") or as_id(row["name"].casefold()), row) is not row:
                raise ValueError(f"{row['name']} is listed twice; merge the rows, or rename one")
        except ValueError as fault:
            faults.append(f"  row {number}: {fault}")
    if faults:
        raise InputError("\n".join([f"Cannot use {path}:", *faults[:_MOST_FAULTS]]))
    if not rows:
        raise InputError(f"{path} has only its header. Add a row for each segment.")
    return tuple(rows.values())


def _records(path: Path) -> list[tuple[int, list[str]]]:
    """The rows that hold anything, numbered as a spreadsheet shows them."""
    try:
        text = decode(path.read_bytes()).removeprefix("\ufeff")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Give a CSV file.") from None
    except UnreadableError as error:
        raise InputError(f"{path} {error} Save the segments as CSV.") from None
    text = re.sub(r"\Asep=.\s*\n", "", re.sub(r"\r\n?", "\n", text))
    try:
        readings = [list(_numbered(text, delimiter)) for delimiter in _DELIMITERS]
    except csv.Error as error:
        raise InputError(f"{path} is not a table ({error}). Save it as CSV.") from None
    if not all(readings):
        raise InputError(f"{path} is empty. Start it with the header: name,share,leaning")
    return max(readings, key=lambda records: sum(map(bool, map(_key, records[0][1]))))


def _numbered(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    for number, record in enumerate(reader, start=1):
        if any(cells := [" ".join(cell.split()) for cell in record]):
            yield number, cells


def _key(head: str) -> str | None:
    plain = to_simplified(unicodedata.normalize("NFKC", head)).casefold().replace("_", " ")
    return _FIELDS.get(re.sub(r"\(.*\)|(?<=.)%$", "", plain).strip())


def _check_heads(path: Path, heads: Sequence[str], keys: Sequence[str | None]) -> None:
    for key in _HEADS:
        if keys.count(key) > 1:
            both = " and ".join(h for h, k in zip(heads, keys, strict=True) if k == key)
            raise InputError(f"{path} gives the {key} twice, as {both}. Keep one of the columns.")
    if missing := [key for key in ("name", "share") if key not in keys]:
        raise InputError(
            f"{path} has no column for the {' or the '.join(missing)}. Its first row must name "
            "the columns, as in name,share,leaning or 名称,占比,倾向."
        )


def _row(heads: Sequence[str], cells: Sequence[str]) -> Row:
    if any(cells[len(heads) :]):
        raise ValueError("has more cells than the header; put quotes around a cell with a comma")
    row: Row = {}
    for head, cell in zip(heads, cells, strict=False):
        if cell and (key := _key(head)):
            row[key] = _value(
                key, cell, percent=bool(re.search("[%％]|percent|百分", head.lower()))
            )
    if missing := [key for key in ("name", "share") if key not in row]:
        raise ValueError(f"has no {missing[0]}; fill it in")
    try:
        Segment.model_validate({"id": as_id(row["name"])} | row)
    except ValidationError as error:
        fault = error.errors()[0]
        wanted = fault["msg"].removeprefix("Input ")
        if fault["loc"][0] == "id":
            wanted = "takes only letters, digits, _ and -"
        raise ValueError(f"the {fault['loc'][0]} {wanted}, not {fault['input']}") from None
    return row


def _value(key: str, cell: str, *, percent: bool) -> object:
    if key in _NUMBERS:
        return _number(key, cell, percent=percent)
    if key == "concerns":
        return dict(
            _weighted(part) for part in re.split(r"[;；|、，]|,(?!\d)", cell) if part.strip()
        )
    return _RHYTHMS.get(to_simplified(cell), cell.lower()) if key == "rhythm" else cell


def _weighted(part: str) -> tuple[str, float]:
    name, *weight = re.split(r"[=:：]", part, maxsplit=1)
    return name.strip(), _number("weight", weight[0], percent=False) if weight else 1.0


def _number(key: str, cell: str, *, percent: bool) -> float:
    digits = re.sub(r"[\s'’]", "", unicodedata.normalize("NFKC", cell))
    digits = re.sub("^[−–]", "-", digits)
    percent, digits = percent or digits.endswith("%"), digits.removesuffix("%")
    if key == "share" and not percent and _THOUSANDS.fullmatch(digits):
        digits = re.sub("[,.]", "", digits)  # A head count.
    if not re.fullmatch(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?", digits):
        raise ValueError(f'the {key} is "{cell}"; write a number, such as 0.25 or 25%')
    return round(float(digits.replace(",", ".")) / (100 if percent else 1), 12)
