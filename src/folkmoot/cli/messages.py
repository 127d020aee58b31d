"""Notes and errors in Chinese, by the catalogue that the workbench uses too.

The package words them in English. An entry of `core/messages.json` knows one by `said`, where
`{0}` stands for what varies. Its Chinese is `terminal`, or else the `zh` that the pages show.
In `terminal`, `{0:said}` is itself a message, and `{0:words}` is a list, whose items the entry's
`words` may rename. Any other hole is the user's, and stays as it is.
"""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from folkmoot.core.phrases import in_script

_HOLE = re.compile(r"\{(\d)(?::(said|words))?\}")
_SENTENCE = re.compile(r".+?(?:[.?]\s+|$)")
_FAULT = re.compile(r"(  \S.*?): (.+)")
_LONGEST = 2000
"""Characters in a line. Matching takes more than linear time."""


@dataclass(frozen=True)
class _Message:
    said: str
    chinese: str
    words: Mapping[str, str]

    @cached_property
    def fixed(self) -> list[str]:
        return re.split(r"\{\d\}", self.said)

    def match(self, text: str) -> re.Match[str] | None:
        if not all(part in text for part in self.fixed):
            return None
        # A name that opens a sentence does not reach back into the one before.
        holes = [r"((?:(?!\. [A-Z]).)+?)" if not self.fixed[0] else "(.+?)"]
        holes += ["(.+?)"] * len(self.fixed)
        *parts, last = map(re.escape, self.fixed)
        pattern = "".join(part + hole for part, hole in zip(parts, holes, strict=False)) + last
        return re.match(pattern + (r"(?:\s+|$)" if self.said[-1] in ".?" else "$"), text)

    def filled(self, found: re.Match[str], traditional: bool) -> str:
        def fill(hole: re.Match[str]) -> str:
            value = found[int(hole[1]) + 1]
            if hole[2] == "words":
                own = {item: in_script(word, traditional) for item, word in self.words.items()}
                return "、".join(own.get(item, item) for item in value.split(", "))
            return _line(value, traditional) if hole[2] else value

        return _HOLE.sub(fill, in_script(self.chinese, traditional))


def in_chinese(text: str, traditional: bool = False) -> str:
    """A sentence that is not known stays as it came."""
    return "\n".join(_line(line, traditional) for line in text.split("\n"))


def _line(line: str, traditional: bool) -> str:
    if len(line) > _LONGEST:
        return line
    if fault := _FAULT.fullmatch(line):
        known = _line(fault[2], traditional)
        return line if known == fault[2] else f"{fault[1]}：{known}"
    return "".join(_sentences(line, traditional))


def _sentences(rest: str, traditional: bool) -> Iterator[str]:
    while rest:
        known = ((each, found) for each in _catalogue() if (found := each.match(rest)))
        if first := next(known, None):
            message, found = first
            yield message.filled(found, traditional)
            rest = rest[found.end() :]
        else:
            sentence = _SENTENCE.findall(rest)[0]
            yield sentence
            rest = rest[len(sentence) :]


@cache
def _catalogue() -> list[_Message]:
    """Those that fix their opening come first, and then those that fix the most."""
    entries = json.loads((files("folkmoot.core") / "messages.json").read_text("utf-8"))
    messages = [
        _Message(each["said"], each.get("terminal") or each["zh"], each.get("words", {}))
        for each in entries
    ]
    return sorted(messages, key=lambda each: (not each.fixed[0], -len("".join(each.fixed))))
