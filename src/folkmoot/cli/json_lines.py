"""JSON Lines in and out."""

import json
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from folkmoot.cli.terminal import complain
from folkmoot.core.errors import InputError, UnreadableError
from folkmoot.core.pasted import straightened, unfenced
from folkmoot.core.sizes import LINE_CHARACTERS, TOO_DEEP, is_too_deep

if TYPE_CHECKING:
    from pydantic import BaseModel

Line = TypeVar("Line", bound="BaseModel")
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029]")


def read_lines(file: str | Path, shape: type[Line]) -> list[Line]:
    """Every line is checked before any is worked on. One with no `id` is given its number."""
    name = "stdin" if str(file) == "-" else str(file)
    lines = []
    for number, line in _numbered(_text(str(file), name), name):
        try:
            lines.append(_parse(line, number, shape))
        except InputError as error:
            raise InputError(f"{name}, line {number}: {error}") from None
    if not lines:
        complain(f"{name} is empty.")
    return lines


def requests_on_stdin() -> Iterator[bytes]:
    """Each line as it arrives, for a host that waits for its answer."""
    while line := sys.stdin.buffer.readline(LINE_CHARACTERS + 1):
        if len(line) > LINE_CHARACTERS:
            raise InputError(f"A request is longer than {LINE_CHARACTERS:,} bytes. Shorten it.")
        yield line


def write_line(value: Mapping[str, object]) -> None:
    line = json.dumps(value, ensure_ascii=False)
    print(_UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line), flush=True)


def _text(file: str, name: str) -> str:
    from folkmoot.core.opening import read_rows_text

    try:
        return unfenced(read_rows_text(file, "JSON Lines"))
    except UnreadableError as error:
        raise InputError(f"{name} {error}") from error


def _numbered(text: str, name: str) -> Iterator[tuple[int, str]]:
    """Of one array of objects, each item stands for a line."""
    if re.match(r"\s*\[\s*\{", text):
        from folkmoot.core.exports.records import LineError, json_values

        try:
            values = (value for _, value in json_values(straightened(text)))
            yield from enumerate((json.dumps(v, ensure_ascii=False) for v in values), start=1)
        except LineError as error:
            raise InputError(f"{name}, line {error.line}: {error}") from None
        return
    # Not `splitlines`, which also breaks at characters that a JSON string may hold.
    for number, raw in enumerate(text.split("\n"), start=1):
        if (line := raw.strip().strip("\x1a")) and not line.startswith(("#", "//")):
            yield number, line


def _parse(line: str, number: int, shape: type[Line]) -> Line:
    from folkmoot.api.social.cases import validated

    mend = "Write one whole JSON object on each line."
    if len(line) > LINE_CHARACTERS:
        raise InputError(f"this is longer than {LINE_CHARACTERS:,} characters. Shorten it.")
    try:
        value = json.loads(straightened(line), strict=False, parse_constant=lambda _: None)
        # Half an emoji, as a cut-off chat log may hold, becomes a question mark.
        value = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        raise InputError(f"this is not JSON ({cause} at column {error.colno}). {mend}") from None
    except (RecursionError, ValueError):
        raise InputError(f"this is {TOO_DEEP}, or a number is too long. {mend}") from None
    if is_too_deep(value):
        raise InputError(f"this is {TOO_DEEP}. Flatten it.")
    if not isinstance(value, dict):
        raise InputError(f"this is not an object in braces. {mend}")
    return validated(shape, {"id": number} | value)
