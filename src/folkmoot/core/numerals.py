"""Find and read the numbers in a text: in digits, in English words or in Chinese numerals."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from folkmoot.core.language import to_simplified

Unit = Literal["percent", "points", ""]

_COUNTING = (
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
COUNTING_WORDS = dict(zip(_COUNTING.split(), [*range(2, 20), *range(20, 100, 10)], strict=True))
"""With their values. "One" is left out, because it seldom counts anything."""
MULTIPLES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "万": 1e4, "亿": 1e8}
_DIGITS = dict(zip("零一二三四五六七八九", range(10), strict=True)) | {"两": 2}
_TENS = {"十": 10, "百": 100, "千": 1000}
HAN_NUMERALS = "".join((*_DIGITS, *_TENS))
"""Those that `value_of` reads."""

_ENGLISH = (
    f"zero|{'|'.join(COUNTING_WORDS)}"
    "|(?:dozen|hundred|thousand|[mb]illion|trillion)s?|half|halves|halved|twice|thrice"
    "|(?:doubl|tripl|quadrupl)(?:e[sd]?|ing)|[a-z]{3,7}fold(?<!unfold)(?<!manifold)(?<!scaffold)"
)
_FRACTION = "(?:third|quarter|(?:four|fif|six|seven|eigh|nin|ten)th)"
_WORD = rf"(?:{_ENGLISH}|one|{_FRACTION}s?)"
_MEASURED = r"per ?cent|percentage|points?|in \w+|out of|runs?|repl(?:y|ies)|likes?|reposts?"
_HAN_DIGIT = f"[{HAN_NUMERALS}万亿〇俩廿壹贰叁肆伍陆柒捌玖拾佰仟]"
# Words that hold a numeral and count nothing.
_IDIOM = (
    "十分(?![之钟])|百姓|千万(?=[不别要])|万一|一一|一再|零售|零星|零散|四处|四周|[两二]者|两难|两极|两[边方侧派]"
    "|第[一二三]方|再三|大陆|陆续|队伍|收拾|放肆|大肆|肆意|百分点|百分比|百货|十足|千方百计"
)
_NUMERAL = re.compile(
    rf"(?P<idiom>{_IDIOM})"
    r"|(?P<digits>(?:(?<![\d%A-Za-z])[-+−–](?<!\d [-–]))?(?:百分之)?"
    r"(?:\d+(?:[.,]\d+)*|(?<!\w)\.\d+)"
    r"(?:\s?(?:[百千万亿成倍]+|(?:hundred|thousand|[mb]illion|trillion|bn|[kmx])\b))?)"
    rf"|(?<![A-Za-z])(?:{_ENGLISH}|(?:an?|one)[ -]{_FRACTION}|{_FRACTION}s"
    rf"|one(?=[ -](?:{_WORD}|{_MEASURED})\b))"
    rf"(?:[ -]{_WORD})*(?![A-Za-z])"
    rf"|{_HAN_DIGIT}+分之{_HAN_DIGIT}+(?:点{_HAN_DIGIT}+)?|{_HAN_DIGIT}+点{_HAN_DIGIT}+(?=个|%)"
    rf"|(?:{_HAN_DIGIT}{{2,}}|(?!一){_HAN_DIGIT})[成倍]?|一(?:[成倍半]|(?=个百分点))|半数|过半|大半|近半|减半|翻[番倍]"
    r"|[¼-¾⅐-⅞]",
    re.IGNORECASE,
)
_UNIT = re.compile(
    r"(?P<points>[ -]?(?:(?:percentage |percent )?points?\b|pp\b|pts\b|个?百分点))"
    r"|(?P<percent> ?(?:[%％]|per ?cent\b))",
    re.IGNORECASE,
)
_RANGE = re.compile(r"(?: ?[%％]| points?|个百分点)? ?(?:[-–—~～至到]|to|and) ?")
_PLAIN = str.maketrans("０１２３４５６７８９−–", "0123456789--", "+")
_THOUSANDS = re.compile(r",(?=\d{3}(?!\d))")


@dataclass(frozen=True)
class Numeral:
    start: int
    end: int
    spelling: str
    """The same for equal numbers that differ only in commas, width, case or a plus sign."""
    unit: Unit
    in_range: bool = False


def numerals(text: str) -> list[Numeral]:
    """In order. The first of a range, as in "40–55%", takes the unit of the second."""
    plain, found = to_simplified(text), list[Numeral]()
    for match in _NUMERAL.finditer(plain):
        if match["idiom"]:
            continue
        after = _UNIT.match(plain, match.end())
        unit: Unit = "" if after is None else "points" if after["points"] else "percent"
        spelling = _THOUSANDS.sub("", match[0].lower().translate(_PLAIN))
        if match["digits"] and "百分之" in spelling:
            unit = "percent"
        numeral = Numeral(*match.span(), spelling, unit)
        if found and _RANGE.fullmatch(plain[found[-1].end : numeral.start]):
            found[-1] = replace(found[-1], unit=found[-1].unit or unit, in_range=True)
            numeral = replace(numeral, in_range=True)
        found.append(numeral)
    return found


def value_of(number: str) -> float:
    """Of digits, or of `HAN_NUMERALS`."""
    if number[0].isdecimal():
        return float(number.replace(",", ""))
    total = digit = 0
    for character in number:
        if character in _TENS:
            total, digit = total + (digit or 1) * _TENS[character], 0
        else:
            digit = _DIGITS[character]
    return total + digit
