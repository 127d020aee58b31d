"""Plain text, treated alike in English and Chinese: its spelling, its stops and its quotations."""

import re
import unicodedata
from collections.abc import Iterable

from folkmoot.core.language import HAN, detect_language, to_simplified

RUN = re.compile(rf"([{HAN}]+)|([^\W_{HAN}]+)")
"""A stretch of Chinese, or else a word."""
QUOTATION = re.compile(
    r"""["“„＂]([^"“”＂]+)["”“＂]|[「『‹«〈]([^」』›»〉]+)[」』›»〉]"""
    r"""|(?<![A-Za-z0-9])['‘]((?:[^'’]|(?<=[A-Za-z])['’](?=[A-Za-z]))+)['’](?![A-Za-z0-9])"""
)

_STOPS = tuple(".!?。！？…")
_CLOSERS = "\"'”’」』)）"


def storable(text: str) -> str:
    """A command line or JSON can carry what is not text, which SQLite and UTF-8 would refuse."""
    return text.encode(errors="replace").decode()


def fold(text: str) -> str:
    """One spelling for every case, width and script."""
    return to_simplified(unicodedata.normalize("NFKC", storable(text))).casefold()


def as_sentence(text: str) -> str:
    text = text.strip()
    if not text or text.rstrip(_CLOSERS).endswith(_STOPS):
        return text
    return text + ("。" if detect_language(text) == "zh" else ".")


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def inert_cell(cell: object) -> object:
    """A spreadsheet runs a text that opens like a formula, and shows it after an apostrophe."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if is_formula else cell


def quoted_words(quotation: re.Match[str]) -> str:
    """A match of `QUOTATION`, without its marks."""
    return "".join(quotation.groups(""))


def blanked(text: str, spans: Iterable[tuple[int, int]], blank: str) -> str:
    """With one `blank` for each character of the spans, so that offsets still hold."""
    for start, end in spans:
        text = text[:start] + blank * (end - start) + text[end:]
    return text
