"""The answer inside whatever a model wrote around it."""

import json
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

_TAG = "(?:think|thinking|reasoning)"
_REASONING_START = re.compile(rf"\s*<{_TAG}>", re.IGNORECASE)
_REASONING_END = re.compile(f"</{_TAG}>", re.IGNORECASE)
_OBJECT_START = re.compile(r'\{\s*"')
_NUMBERED_LINE = re.compile(r"^\W*(\d+)\s*[.:)、]\s*(\S.*)$", re.MULTILINE)
_LETTER = re.compile(r"[(\[]?([a-z])(?:\s*[)\].:。、]+\s*(.*))?", re.DOTALL)


def without_reasoning(text: str) -> str:
    """Some chat templates open the block themselves, so its end may come alone."""
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        answer = _REASONING_END.split(text)[-1]
        return "" if _REASONING_START.match(answer) else answer.strip()
    return text.strip()


def find_object(text: str, keys: Sequence[str]) -> dict[str, Any]:
    """The JSON object that holds the most of `keys`, at any depth. A later one wins a tie."""
    found: list[dict[str, Any]] = []

    def keep(fields: dict[str, Any]) -> dict[str, Any]:
        found.append(fields)
        return fields

    decoder = json.JSONDecoder(object_hook=keep, strict=False)
    position = 0
    while start := _OBJECT_START.search(text, position):
        try:
            _, position = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            position = start.end()
    useful = [fields for fields in reversed(found) if not fields.keys().isdisjoint(keys)]
    return max(useful, key=lambda fields: len(fields.keys() & keys), default={})


def find_bare_answers(text: str, keys: Sequence[str]) -> dict[str, Any]:
    """Answers given with no JSON: as numbered lines, or alone if there was one question."""
    numbered = dict(_NUMBERED_LINE.findall(unicodedata.normalize("NFKC", text)))
    return numbered or ({keys[0]: text} if len(keys) == 1 else {})


def read_choice(answer: object, options: Sequence[str]) -> str | None:
    """The option named by its word or its letter. If the two disagree, neither counts."""
    if not isinstance(answer, str):
        return None
    plain = unicodedata.normalize("NFKC", answer).casefold().strip(" \t\r\n*`'\"")
    lettered = _LETTER.fullmatch(plain)
    if lettered is None:
        return _option_named(plain, options)
    index, rest = ord(lettered[1]) - ord("a"), lettered[2] or ""
    if index >= len(options) or re.search(r"(?<![\w.])[a-z][).]", rest):
        return None
    return options[index] if _option_named(rest, options) in (None, options[index]) else None


def _option_named(words: str, options: Sequence[str]) -> str | None:
    name = "_".join(re.findall(r"[^\W_]+", words))
    return name if name in options else None


def read_records(answer: object, fields: Sequence[str]) -> list[tuple[str, ...]] | None:
    """The given strings of each well-formed object in a list. A list with none is no answer."""
    if not isinstance(answer, list):
        return None
    records = [
        tuple(" ".join(record[name].split()) for name in fields)
        for record in answer
        if isinstance(record, dict) and all(isinstance(record.get(name), str) for name in fields)
    ]
    return records if records or not answer else None
