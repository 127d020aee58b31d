"""Bytes to text. Each usual encoding is tried, and the least surprising reading wins.

Surprise is counted in rough bits a character. Every reading covers the same bytes, so the
totals compare directly, and a few characters are enough to tell them apart.
"""

import codecs
import re
from collections import Counter
from functools import cache

from folkmoot.core.errors import UnreadableError
from folkmoot.core.language import HAN, WIDE, has_han, to_simplified

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    ("\ufeff".encode("gb18030"), "gb18030"),
)
_LEGACY = ("cp1252", "gb18030", "cp950", "big5hkscs")
_CANDIDATES = ("utf-8", *_LEGACY, "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
# Pages name these, and mean their supersets.
_SUPERSETS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
}
_HEAD_START = 12
"""Bits in favour of UTF-8, and of the encoding that a page declares."""
_CLOSE_CALL = 60
_SAMPLE = 1 << 19
"""Bytes by which a long file is judged. All of it must then decode."""
_UNUSUAL_BYTE = re.compile(rb"[^\t\n\r -~]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LONE_HAN = re.compile(f"(?<![{WIDE}])[{HAN}](?![{WIDE}])")
_HAN_RUN = re.compile(f"[{HAN}]+")
_RESAVE = "Open it in an editor and save it as UTF-8."


def decode(
    data: bytes, declared: str | None = None, kind: str = "PDF, DOCX, Markdown, HTML or text"
) -> str:
    """The text of a file. `declared` is the encoding that it claims, which may be wrong."""
    sample = _sample(data)
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    encoding = encoding or _detect(sample, _known(declared))
    seen = _text(sample, encoding)
    if len(_CONTROL.findall(seen)) > 0.02 * len(seen) or seen.count("\ufffd") > 20 + len(seen) / 4:
        raise UnreadableError(f"holds binary data, not text. Give a {kind} file.")
    if encoding in _LEGACY and _is_gibberish(seen):
        raise UnreadableError(f"is not English or Chinese text in a known encoding. {_RESAVE}")
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        if error.end >= len(data) and data[error.start :].strip(b"\0\r\n"):
            raise UnreadableError(
                "is cut off in the middle of a character. Save or download it again."
            ) from error
        if error.end < len(data):
            line = len((data[: error.start].decode(encoding) + ".").splitlines())
            raise UnreadableError(
                f"is {encoding} text, but line {line} holds bytes that are not. {_RESAVE}"
            ) from error
        return _text(data, encoding).removesuffix("\ufffd")
    return _text(data, encoding)


def _text(data: bytes, encoding: str) -> str:
    return data.decode(encoding, "replace").removeprefix("\ufeff").rstrip("\0")


def _sample(data: bytes) -> bytes:
    """From a little before the first byte that is not plain ASCII, to the end of a line."""
    if len(data) <= _SAMPLE:
        return data
    first = _UNUSUAL_BYTE.search(data)
    start = max(first.start() - _SAMPLE // 2, 0) // 4 * 4 if first else 0
    sample = data[start : start + _SAMPLE]
    end = sample.rfind(b"\n", _SAMPLE * 3 // 4)
    return sample if end < 0 or b"\0" in sample else sample[:end]


def _known(label: str | None) -> str | None:
    try:
        b"text".decode(label or "", "replace")
        name = codecs.lookup(label or "").name
    except (LookupError, UnicodeError):
        return None
    return _SUPERSETS.get(name, name)


def _detect(data: bytes, declared: str | None) -> str:
    if _is_surely_utf8(data):
        return "utf-8"
    readings = {name: data.decode(name, "replace") for name in _CANDIDATES}
    bits = {
        name: _surprise(text) - _HEAD_START * (name in ("utf-8", declared))
        for name, text in readings.items()
    }
    close = [name for name in bits if bits[name] < min(bits.values()) + _CLOSE_CALL]
    if len({readings[name] for name in close if has_han(readings[name])}) > 1:
        for name in close:
            bits[name] -= 5 * _characters_in_words(readings[name])
    best = min(close, key=bits.__getitem__)
    if declared and declared not in _CANDIDATES and not declared.startswith("utf"):
        fits = "\ufffd" not in data.decode(declared, "replace")
        doubtful = best == "cp1252" or "\ufffd" in readings[best] or _is_gibberish(readings[best])
        if fits and doubtful:
            return declared
    return best


def _is_surely_utf8(data: bytes) -> bool:
    """A few Chinese characters in another encoding can be valid UTF-8 by chance; more cannot."""
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return False
    return not _CONTROL.search(text) and len(data) > 24


def _surprise(text: str) -> float:
    bits = sum(_bits(character) * count for character, count in Counter(text).items())
    # An accent or a curly quote, with the letter after it, often spells one Chinese character.
    return bits + 10 * len(_LONE_HAN.findall(text))


def _bits(character: str) -> float:
    if character.isascii():
        if character.islower() or character in " \r\n\t":
            return 4.5
        if character.isalnum() or character in ".,'\"-:;()?!/":
            return 6
        return 9 if character.isprintable() else 30
    if character in "，。、：；？！（）「」《》“”‘’—–…•€£°§©®«»\xa0\u3000":
        return 8
    if has_han(character):
        return _han_bits().get(character, 22)
    if "À" <= character <= "ÿ" or "\uff01" <= character <= "\uff5e":
        return 11
    if character == "\ufffd":
        return 40
    if not character.isprintable():
        return 30
    return 14 if character < "À" or "\u2000" <= character <= "\u303f" else 22


@cache
def _han_bits() -> dict[str, int]:
    """GB 2312 and Big5 both list their everyday characters first, and the less usual after."""
    tiers = (
        ("gb2312", 0xD8A1, 0xF7FE, 17),
        ("big5", 0xC940, 0xF9D5, 17),
        ("gb2312", 0xB0A1, 0xD7F9, 11),
        ("big5", 0xA440, 0xC67E, 11),
    )
    return {
        code.to_bytes(2).decode(encoding, "ignore"): bits
        for encoding, first, last, bits in tiers
        for code in range(first, last + 1)
    }


def _characters_in_words(text: str) -> int:
    """Chinese read in the wrong encoding has usual characters, but they form no words."""
    import rjieba

    chinese = to_simplified(" ".join(_HAN_RUN.findall(text))[:400])
    return sum(len(word) for word in rjieba.cut(chinese, False) if len(word) > 1)


def _is_gibberish(text: str) -> bool:
    """Text in some other encoding, such as Shift JIS or Windows-1251, and random bytes."""
    foreign = Counter(character for character in text if not character.isascii())
    total = foreign.total()
    if total < 20:
        return False
    if not has_han(text):
        return total > 0.3 * len(text)
    if total > 100 and _characters_in_words(text) < 0.1 * min(total, 400):
        return True
    return sum(count for character, count in foreign.items() if _bits(character) > 14) > total / 2
