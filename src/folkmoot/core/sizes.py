"""How large a user's file may be. docs/limits.md gives the same figures, and a test compares."""

from typing import Any

MEGABYTE = 1_000_000

DOCUMENT_BYTES = 200 * MEGABYTE
DOCUMENT_CHARACTERS = 5_000_000
UNPACKED_BYTES = 500 * MEGABYTE
UNPACKED_TEXT_BYTES = 100 * MEGABYTE
"""A DOCX's XML, or one stream of a PDF. Parsed, these take many times their size."""
ARCHIVE_PARTS = 5_000
TAGS = 3_000_000
HTML_DEPTH = 5_000
PDF_PAGES = 5_000
PAGE_CHARACTERS = 100_000
OCR_PAGES = 300
PIXELS = 150_000_000

SETTINGS_BYTES = 32 * MEGABYTE
DEPTH = 40
ALIASED_VALUES = 200_000
"""That aliases may add to a YAML file. A long text counts once for each 100 characters."""

TABLE_BYTES = 200 * MEGABYTE
TABLE_LINES = 5_000_000
TABLE_COLUMNS = 20_000
LINE_CHARACTERS = 10_000_000

TOO_DEEP = f"nested too deeply (more than {DEPTH} levels)"


def is_too_deep(value: Any) -> bool:
    """Of parsed JSON or TOML, which later steps walk by recursion."""
    level = [value]
    for _ in range(DEPTH + 1):
        holders = [each for each in level if isinstance(each, dict | list)]
        if not holders:
            return False
        level = [x for each in holders for x in (each.values() if isinstance(each, dict) else each)]
    return True
