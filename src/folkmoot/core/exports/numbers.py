"""Numbers and lengths of time, in their usual spellings. A `ValueError` says what is wrong."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from folkmoot.core.numerals import HAN_NUMERALS, MULTIPLES, value_of
from folkmoot.core.text import fold

GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,.])\d{3}")
"""A number that can be read in two ways."""
_NUMBER = re.compile(
    r"(?P<digits>[-+]?(?:\d[\d.,]*|[.,]\d+)(?:e[-+]?\d+)?)"
    r"(?P<times>[kmw千万亿]|thousand|[mb]illion)?(?P<percent>%|percent)?"
)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([,.])(?:\d{2,3}\1)*\d{3}(?:(?!\1)[,.]\d*)?")
_HAN = re.compile(rf"(?:([{HAN_NUMERALS}]+)万)?([{HAN_NUMERALS}]*)(?:点([零一二三四五六七八九]+))?")
_TIMES = MULTIPLES | {"k": 1e3, "千": 1e3, "w": 1e4, "m": 1e6}
_UNITS = {
    name: minutes
    for names, minutes in (
        ("ms msec millis milliseconds 毫秒", 1 / 60_000),
        ("s sec secs second seconds 秒 秒钟 秒数", 1 / 60),
        ("m min mins minute minutes 分 分钟 分钟数", 1),
        ("h hr hrs hour hours 小时 个小时 小时数", 60),
        ("d day days 天 天数", 1440),
    )
    for name in names.split()
}
_SPAN = re.compile(r"([\d.,]+)\s*([^\d\s.,]+)[\s,]*")
_CLOCK = re.compile(r"(?:(\d+) days?,? )?(\d+):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?")

Mark = Callable[[str], str | None]
"""Tells the decimal mark, if anything shows it, when given a mark that may be it."""


def digits_of(text: str) -> str:
    plain = text if text.isascii() else unicodedata.normalize("NFKC", text).replace("萬", "万")
    return re.sub("^[−–]", "-", re.sub(r"[\s'’]", "", plain)).lower()


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """As the numbers that can be read in only one way have it."""
    marks = set()
    for text in texts:
        found = _NUMBER.fullmatch(digits_of(text)) if len(text) < 40 else None
        if found and not GROUPED.fullmatch(digits := found["digits"]):
            if grouped := _THOUSANDS.fullmatch(digits):
                marks |= {",", "."} - {grouped[1]}
            elif len(own := re.findall("[.,]", digits)) == 1:
                marks.add(own[0])
    return marks


def number_of(text: str, mark: Mark) -> tuple[float, bool]:
    """The value, and whether it was written as a percentage, which is not yet divided."""
    spelt = digits_of(text)
    if spelt.startswith("百分之"):
        return number_of(spelt[3:], mark)[0], True
    if spelt and (han := _HAN.fullmatch(spelt)):
        decimals = "".join(str(int(value_of(digit))) for digit in han[3] or "零")
        whole = 1e4 * _han(han[1] or "零", 1) + _han(han[2] or "零", 1000 if han[1] else 1)
        return whole + float(f"0.{decimals}"), False
    if not (found := _NUMBER.fullmatch(spelt)):
        raise ValueError("is not a number. Write one, such as 12, 0.25 or 25%.")
    digits = found["digits"]
    if either := GROUPED.fullmatch(digits):
        if (decimal := either[1] if found["times"] else mark(either[1])) is None:
            raise ValueError(
                f"can be read in two ways. Write it as {digits.replace(either[1], '')}, or add a "
                "0 to its decimals."
            )
        digits = digits if decimal == either[1] else digits.replace(either[1], "")
    elif grouped := _THOUSANDS.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    try:
        value = float(digits.replace(",", "."))
    except ValueError:
        raise ValueError("is not a number. Write one, such as 12, 0.25 or 25%.") from None
    return round(value * _TIMES[found["times"]], 9) if found["times"] else value, bool(
        found["percent"]
    )


def _han(numerals: str, alone: int) -> float:
    """In speech the last unit is left out: 三百五 is 350, and 一万二 is 12,000."""
    if len(numerals) == 1 and numerals != "十":
        return value_of(numerals) * alone
    if not set(numerals) & set("十百千") and numerals[0] != "零":
        return float("".join(str(int(value_of(digit))) for digit in numerals))
    return value_of(numerals + {"百": "十", "千": "百"}.get(numerals[-2], ""))


def unit_of(head: str) -> float | None:
    """The minutes in the unit that a head names, as in "delay (s)" or "hoursSincePost"."""
    spaced = fold(re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", head))
    words = re.findall("[a-z]+|毫秒|秒|分钟|小时|天", spaced)
    return next((_UNITS[word] for word in words if word in _UNITS), None)


def minutes_of(text: str, unit: float | None, mark: Mark) -> float:
    spelt = fold(text).strip()
    if clock := _CLOCK.fullmatch(spelt):
        days, first, second, third = (float(p.replace(",", ".")) for p in clock.groups("0"))
        if clock[4] or unit == _UNITS["h"]:
            return days * 1440 + first * 60 + second + third / 60
        if unit is None:
            raise ValueError("may be hours or minutes. Write it as H:MM:SS, or as minutes.")
        return first + second / 60
    rest = re.sub(r"^p(\d+d)?t?", r"\1", spelt)
    spans = _SPAN.findall(rest)
    if spans and not _SPAN.sub("", rest) and all(name in _UNITS for _, name in spans):
        return sum(number_of(amount, mark)[0] * _UNITS[name] for amount, name in spans)
    value, percent = number_of(text, mark)
    if percent:
        raise ValueError("is a percentage. Write a time in minutes, such as 12.5.")
    return value * (unit or 1)
