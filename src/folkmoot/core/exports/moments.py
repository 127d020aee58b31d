"""Dates and times, in their usual spellings. A `ValueError` says what is wrong."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone

from folkmoot.core.text import fold

SERIAL_DAYS = (36_526, 62_000)
"""How a spreadsheet counts the days from the year 2000 to about 2070."""
UNIX_FROM = 1e8

_MEND = "Write it as 2024-03-05 14:30."
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_MONTH = f"({_MONTHS.replace(' ', '|')})[a-z]*"
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "北京时间": 8, "hkt": 8, "cet": 1, "cest": 2}
_ZONES |= {"est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_CLOCK = re.compile(
    r"(?P<before>上午|早上|凌晨|中午|下午|晚上)?\s*(?<!\d)(?P<hour>\d\d?)"
    r"(?:[:点时](?P<minute>\d\d?|半)?(?:[:分](?:(?P<second>\d\d?(?:[.,]\d+)?)秒?)?)?"
    r"|(?=\s*[ap]\.?m\b))\s*(?:(?P<after>[ap])\.?m\b\.?)?"
    rf"\s*\(?(?P<zone>{'|'.join(_ZONES)})?\s*(?:(?P<hours>[-+]\d\d?):?(?P<minutes>\d\d)?)?\)?"
)
_FILLER = re.compile(
    r"\b(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|at|of)\b|(?<=\d)(?:st|nd|rd|th|t)\b"
    r"|(?:星期|周)[一二三四五六日天]|[(),]"
)
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?[日号]?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?![\d.])")
_DAY_NAMED = re.compile(rf"(\d\d?)[-./ ]*{_MONTH}[-./ ]*(\d{{4}}|\d\d)")
_NAMED_DAY = re.compile(rf"{_MONTH}[-./ ]*(\d\d?)[-./ ]+(\d{{4}}|\d\d)")
_DATED = re.compile(rf"\d[-/.]\d\d?[-/.]\d|\d ?[年月]|{_MONTH}|\d{{8}}t\d")


def looks_dated(text: str) -> bool:
    return _DATED.search(text.lower() if text.isascii() else fold(text)) is not None


def day_orders(texts: Iterable[str]) -> set[bool]:
    """Whether the day comes first, as the dates that can be read in only one way have it."""
    dates = filter(None, (_YEAR_LAST.match(text.strip()) for text in texts))
    return {int(d[1]) > 12 for d in dates if max(int(d[1]), int(d[3])) > 12}


def moment_of_number(value: float) -> datetime:
    """Unix time from seconds down to nanoseconds, 20240305, or a spreadsheet's count of days."""
    if SERIAL_DAYS[0] <= value <= SERIAL_DAYS[1]:
        return datetime(1899, 12, 30, tzinfo=UTC) + timedelta(seconds=round(value * 86_400))
    for digits, form in ((8, "%Y%m%d"), (14, "%Y%m%d%H%M%S")):
        if 19 <= value / 10 ** (digits - 2) < 21:
            with suppress(ValueError):
                return datetime.strptime(str(int(value)), form).replace(tzinfo=UTC)
    for scale in (1, 1e3, 1e6, 1e9):
        if UNIX_FROM <= value / scale < 1e10:
            return datetime.fromtimestamp(value / scale, UTC)
    raise ValueError(f"is not a date or a Unix time. {_MEND}")


def moment_of(text: str, day_first: Callable[[], bool | None]) -> datetime:
    """With no zone, if the text names none."""
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    spelt = fold(text)
    clock = _CLOCK.search(spelt)
    rest = spelt.replace(clock[0], " ", 1) if clock else spelt
    year, month, day = _date(" ".join(_FILLER.sub(" ", rest).split()), day_first)
    try:
        date = datetime(year + (2000 if year < 69 else 1900 if year < 100 else 0), month, day)
        return _at(date, clock) if clock else date
    except ValueError:
        raise ValueError(f"is no real date and time. {_MEND}") from None


def _date(text: str, day_first: Callable[[], bool | None]) -> tuple[int, int, int]:
    if found := _YEAR_FIRST.fullmatch(text):
        return int(found[1]), int(found[2]), int(found[3])
    if found := _DAY_NAMED.fullmatch(text):
        return int(found[3]), _MONTHS.split().index(found[2]) + 1, int(found[1])
    if found := _NAMED_DAY.fullmatch(text):
        return int(found[3]), _MONTHS.split().index(found[1]) + 1, int(found[2])
    if not (found := _YEAR_LAST.fullmatch(text)):
        raise ValueError(f"is not a date with its year, in a known zone. {_MEND}")
    first, second, order = int(found[1]), int(found[3]), day_first()
    if order is None and first != second:
        if found[2] != "." and max(first, second) <= 12:
            raise ValueError(f"may have the day or the month first. {_MEND}")
        order = second <= 12
    return (int(found[4]), second, first) if order else (int(found[4]), first, second)


def _at(date: datetime, clock: re.Match[str]) -> datetime:
    hour, half = int(clock["hour"]), clock["after"] or clock["before"]
    if half in ("a", "上午", "凌晨") and hour == 12:
        hour = 0
    elif half == "晚上" and hour == 12:
        date, hour = date + timedelta(days=1), 0
    elif (half in ("p", "下午", "晚上") and hour < 12) or (half == "中午" and hour < 3):
        hour += 12
    second = float((clock["second"] or "0").replace(",", "."))
    minute = 30 if clock["minute"] == "半" else int(clock["minute"] or 0)
    moment = date.replace(hour=hour, minute=minute, second=int(second))
    moment += timedelta(seconds=second % 1)
    if clock["hours"]:
        minutes = int(clock["hours"][0] + (clock["minutes"] or "0"))
        offset = timedelta(hours=int(clock["hours"]), minutes=minutes)
        return moment.replace(tzinfo=timezone(offset))
    if clock["zone"]:
        return moment.replace(tzinfo=timezone(timedelta(hours=_ZONES[clock["zone"]])))
    return moment
