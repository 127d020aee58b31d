"""From a file's text to its records, each with its line and its heads."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from folkmoot.core import sizes
from folkmoot.core.exports.heads import Columns, Heads

Lines = list[tuple[int, list[str]]]

_DELIMITERS = "\t,;|，；"
_SNIFFED = 40
"""Rows in which the header is looked for. Those above it are a title."""
_JSON = re.compile(r"""\s*(?:\{\s*["“'}]|\[\s*(?:[\[{\]]|$))""")
_BETWEEN = re.compile("[\\s,\ufeff\x1a\x1e]*")
COMMENT = re.compile(r"^[ \t]*(?:#(?![A-Z/0]+[?!]|N/A)|%|//).*", re.MULTILINE)
"""Not a spreadsheet's error, such as #NAME?, which must be seen."""
_LONG_LINE = re.compile(f"^.{{{sizes.LINE_CHARACTERS + 1}}}", re.MULTILINE)
_NO_NAME = re.compile(r"weight|count|time(?:stamp)?|date|rating|value|权重|次数|时间|日期", re.I)
_NO_TIME = re.compile(r"(?:\w+[ _])?id|post|index|row|count|likes|序号|编号", re.I)
_NUMERIC = re.compile(r"[-+]?\d[\d.,:/ -]*")


class LineError(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def is_json(text: str) -> bool:
    return _JSON.match(text) is not None


def json_values(text: str) -> Iterator[tuple[int, Any]]:
    """One value on each line, values spread over lines, or the items of one array."""
    decoder = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
    at, end, line, counted = 0, len(text.rstrip().rstrip("\x1a")), 1, 0
    if opened := re.match(r"\s*\[", text):
        if text[end - 1] != "]":
            raise LineError(text.count("\n", 0, end) + 1, "the array is cut off. Export it again.")
        at, end = opened.end(), end - 1
    count = 0
    while (gap := _BETWEEN.match(text, at)) and (at := gap.end()) < end:
        line, counted = line + text.count("\n", counted, at), at
        mend = "Write each case as one whole JSON object."
        try:
            value, at = decoder.raw_decode(text, start := at)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, " * (error.lineno != line) + f"column {error.colno}"
            cause = error.msg.removesuffix(" at")
            raise LineError(line, f"this is not JSON ({cause} at {place}). {mend}") from None
        except (RecursionError, ValueError):
            cause = f"this is {sizes.TOO_DEEP}, or a number is too long"
            raise LineError(line, f"{cause}. {mend}") from None
        if text.count("[", start, at) + text.count(
            "{", start, at
        ) > sizes.DEPTH and sizes.is_too_deep(value):
            raise LineError(line, f"this is {sizes.TOO_DEEP}. Flatten it.")
        if (count := count + 1) > sizes.TABLE_LINES:
            raise LineError(
                line, f"there are over {sizes.TABLE_LINES:,} cases. Give a part of them."
            )
        yield line, value


def delimited(text: str, columns: Columns, unheaded: Sequence[str]) -> tuple[Heads, Lines, str]:
    """The header, the rows below it that hold anything, and the separator."""
    delimiters = _DELIMITERS + " " * bool(unheaded)
    if declared := re.match(r'\s*"?sep=(.)"?[,;\t]*$', text, re.IGNORECASE | re.MULTILINE):
        delimiters, text = declared[1], "\n" * declared[0].count("\n") + text[declared.end() :]
    if unheaded:
        text = COMMENT.sub("", text)
    if long := _LONG_LINE.search(text):
        cause = f"this is longer than {sizes.LINE_CHARACTERS:,} characters. Shorten it."
        raise LineError(text.count("\n", 0, long.start()) + 1, cause)
    usual = csv.field_size_limit(sizes.LINE_CHARACTERS)
    try:
        samples = {each: list(islice(_rows(text, each), _SNIFFED)) for each in delimiters}
        line, heads, delimiter = _header(samples, columns)
        if unheaded and len(heads.places) < len(unheaded):
            line, heads, delimiter = _no_header(samples, columns, unheaded)
        # Files that were joined together repeat their header.
        rows = [row for row in _all_rows(text, delimiter) if row[0] > line]
        return heads, [row for row in rows if not line or row[1] != heads.names], delimiter
    finally:
        csv.field_size_limit(usual)


def _header(samples: dict[str, Lines], columns: Columns) -> tuple[int, Heads, str]:
    """The row with the most known names in it."""
    for line, cells in (lines[0] for lines in samples.values() if lines):
        if len(cells) > sizes.TABLE_COLUMNS:
            raise LineError(line, f"there are over {sizes.TABLE_COLUMNS:,} columns. Give fewer.")
    rows = [
        (line, Heads(cells, columns), d)
        for d in samples
        for line, cells in samples[d]
        if len(cells) <= sizes.TABLE_COLUMNS
    ]
    if not rows:
        return 0, Heads([], columns), ","
    return max(
        rows,
        key=lambda r: (len(r[1].places), sum(map(bool, r[1].names)) * (r[2] != " "), -r[0]),
    )


def _no_header(
    samples: dict[str, Lines], columns: Columns, unheaded: Sequence[str]
) -> tuple[int, Heads, str]:
    """The line above the first row, which is 0 if nothing stands there."""
    width = len(unheaded)
    full = {d: [row for row in samples[d] if len(row[1]) >= width] for d in samples}
    delimiter = max(full, key=lambda d: (2 * len(full[d]) > len(samples[d]), d != " "))
    rows = full[delimiter]
    worded = [line for line, cells in rows if not any(map(_NUMERIC.fullmatch, cells[:width]))]
    above = rows[0][0] - 1 if rows else 0
    if worded == [line for line, _ in rows[: len(worded)]] and 0 < len(worded) < len(rows):
        above = worded[-1]  # Words over nothing but numbers are a title or a header.
        if _lacks_a_column(named := Heads(rows[len(worded) - 1][1], columns), unheaded):
            return above, named, delimiter
    elif rows and (named := Heads(rows[0][1], columns)).places and rows[0][0] in worded:
        return rows[0][0], named, delimiter
    return above, Positions(unheaded, columns), delimiter


def _lacks_a_column(heads: Heads, unheaded: Sequence[str]) -> bool:
    """Whether a header belies taking the columns by their places, as "followed,weight" does."""
    moved = any(heads.places.get(key, at) != at for at, key in enumerate(unheaded))
    others = (heads.names[at] for at in heads.unread() if at < len(unheaded))
    return moved or any(map((_NO_TIME if len(unheaded) == 1 else _NO_NAME).fullmatch, others))


class Positions(Heads):
    """Of a file with no header, whose rows may hold further cells."""


def _all_rows(text: str, delimiter: str) -> Lines:
    with suppress(LineError):
        return list(_rows(text, delimiter, strict=True))
    if delimiter == "\t":  # Tab-separated text often leaves its quotation marks bare.
        return list(_rows(text, delimiter, quoting=csv.QUOTE_NONE))
    unpadded = re.sub(rf'"[ \t]+(?={re.escape(delimiter)}|$)', '"', text, flags=re.MULTILINE)
    return list(_rows(unpadded, delimiter, strict=True))


def _rows(text: str, delimiter: str, **dialect: Any) -> Iterator[tuple[int, list[str]]]:
    if delimiter == " ":
        text = re.sub(r"^ +", "", text.replace("\t", " "), flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, **dialect)
    line = 1
    try:
        for record in reader:
            if any(cells := [cell.strip() for cell in record]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise LineError(
            line,
            "a quotation mark opens a cell but does not close it. Put quotes around the whole "
            "cell, and double each one inside it.",
        ) from None
