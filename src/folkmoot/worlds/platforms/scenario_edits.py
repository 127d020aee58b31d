"""Change some values of a `scenario.toml`, and leave every other line where its author put it.

This works on lines, because tomlkit moves a `[[table]]` that was added at the end of a file up to
its siblings, away from its comments.
"""

import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from pydantic import BaseModel

from folkmoot.core.language import Language
from folkmoot.worlds.platforms.references import Place
from folkmoot.worlds.platforms.scenario import Scenario
from folkmoot.worlds.platforms.scenario_comments import SECTIONS
from folkmoot.worlds.platforms.scenario_file import is_section, parse_scenario, table_lines, written


def rewrite(text: str, scenario: Scenario) -> str:
    """The text, with the fewest changes after which it reads as `scenario`."""
    before = parse_scenario(text)
    if before == scenario:
        return text
    page = _Page(text, scenario.language)
    page.patch((), before, scenario)
    return page.text()


def remark_on_names(text: str, remarks: Mapping[str, str], opening: str) -> str:
    """Put comments after principals' names, by id, in place of any that start with `opening`."""
    scenario = parse_scenario(text)
    page = _Page(text, scenario.language)
    for position, principal in enumerate(scenario.principals):
        for line in page.lines_of(("principals", position), "name"):
            pair, comment = _apart(line.text)
            if not comment or comment.lstrip("# ").startswith(opening):
                remark = "".join(filter(str.isprintable, remarks.get(principal.id, "")))
                line.text = f"{pair}  # {opening}{remark}" if remark else pair
    return page.text()


@dataclass(eq=False)
class _Line:
    """A comment, a header, or a key with its value, which may take several lines."""

    text: str
    key: str | None = None


@dataclass(eq=False)
class _Block:
    """One table, with the comments that touch it. What lies between tables has no place."""

    place: Place | None
    lines: list[_Line] = field(default_factory=list)

    def is_under(self, place: Place) -> bool:
        return self.place is not None and self.place[: len(place)] == place


class _Page:
    def __init__(self, text: str, language: Language) -> None:
        self._blocks = _blocks(text)
        self._language = language
        self._comments = {line for line in text.split("\n") if line.startswith("#")}

    def text(self) -> str:
        lines = (line.text for block in self._blocks for line in block.lines)
        return "\n".join(lines).rstrip("\n") + "\n"

    def lines_of(self, place: Place, key: str) -> list[_Line]:
        own = (block for block in self._blocks if block.place == place)
        return [line for block in own for line in block.lines if line.key == key]

    def patch(self, place: Place, before: BaseModel, after: BaseModel) -> None:
        for key, value in after:
            if (old := getattr(before, key)) == value:
                continue
            inner = (*place, key)
            if isinstance(value, BaseModel) and any(b.place == inner for b in self._blocks):
                self.patch(inner, old, value)
            elif isinstance(value, tuple) and self._under(inner):
                self._patch_entries(inner, old, value)
            else:
                self._replace(place, key, value)

    def _patch_entries(
        self, place: Place, before: Sequence[BaseModel], after: Sequence[BaseModel]
    ) -> None:
        matcher = SequenceMatcher(None, _identities(before), _identities(after), autojunk=False)
        anchor, dropped = self._blocks[self._blocks.index(self._under(place)[0]) - 1], []
        for _, start, end, first, last in matcher.get_opcodes():
            for position, entry in zip_longest(range(start, end), after[first:last]):
                if position is not None and entry and _name(entry) == _name(before[position]):
                    self.patch((*place, position), before[position], entry)
                    anchor = self._under((*place, position))[-1]
                    continue
                if position is not None:
                    dropped += self._under((*place, position))
                if entry:
                    anchor = self._insert(anchor, place, [entry], listed=True)
        self._remove(dropped)

    def _replace(self, place: Place, key: str, value: Any) -> None:
        self._remove(self._under((*place, key)))
        own = next(block for block in self._blocks if block.place == place)
        old = self.lines_of(place, key)
        if value is not None and not is_section(value):
            pair = f"{key} = {written(value)}"
            if old:
                line = old.pop(0)
                line.text = pair + _apart(line.text)[1]
            else:
                own.lines.append(_Line(pair, key))
        own.lines = [line for line in own.lines if line not in old]
        if is_section(value):
            listed = isinstance(value, tuple)
            anchor = self._under(place)[-1] if place else self._heading(key)
            self._insert(anchor, (*place, key), value if listed else [value], listed=listed)

    def _heading(self, section: str) -> _Block:
        lines = ["", "", f"# {SECTIONS[self._language][section]}"]
        self._blocks.append(_Block(None, self._unsaid(lines)))
        return self._blocks[-1]

    def _insert(
        self, anchor: _Block, place: Place, tables: Iterable[BaseModel], *, listed: bool
    ) -> _Block:
        path = ".".join(step for step in place if isinstance(step, str))
        block = _Block((*place, -1))
        for table in tables:
            header = f"[[{path}]]" if listed else f"[{path}]"
            body = table_lines(table, f"{path}.", self._language, set())
            block.lines += self._unsaid(["", header, *body])
        self._blocks.insert(self._blocks.index(anchor) + 1, block)
        return block

    def _unsaid(self, lines: Sequence[str]) -> list[_Line]:
        """The lines, less the explanations that the file already has."""
        kept = [_Line(line) for line in lines if line not in self._comments]
        self._comments |= {line for line in lines if line.startswith("#")}
        return kept

    def _under(self, place: Place) -> list[_Block]:
        return [block for block in self._blocks if block.is_under(place)]

    def _remove(self, blocks: Sequence[_Block]) -> None:
        self._blocks = [block for block in self._blocks if block not in blocks]


def _identities(entries: Sequence[BaseModel]) -> list[str]:
    return [_name(entry) or repr(entry) for entry in entries]


def _name(entry: BaseModel) -> str | None:
    return getattr(entry, "id", None) or getattr(entry, "name", None)


def _blocks(text: str) -> list[_Block]:
    blocks, loose, counts = [_Block(())], list[_Line](), Counter[Place]()
    for line, parsed in _statements(text):
        if not parsed:
            loose.append(_Line(line))
        elif line.lstrip().startswith("["):
            gap = max((at for at, each in enumerate(loose) if not each.text.strip()), default=0)
            blocks.append(_Block(None, loose[:gap]))
            blocks.append(_Block(_place(parsed, counts), [*loose[gap:], _Line(line)]))
            loose = []
        else:
            blocks[-1].lines += [*loose, _Line(line, next(iter(parsed)))]
            loose = []
    return [*blocks, _Block(None, loose)]


def _statements(text: str) -> Iterator[tuple[str, dict[str, Any]]]:
    pending: list[str] = []
    for line in text.rstrip("\n").split("\n"):
        pending.append(line)
        if (parsed := _parsed("\n".join(pending))) is not None:
            yield "\n".join(pending), parsed
            pending = []


def _place(header: Any, counts: Counter[Place]) -> Place:
    """Where a parsed header points. `counts` has the entries so far of each list of tables."""
    place: Place = ()
    while isinstance(header, dict) and header:
        ((key, header),) = header.items()
        place = (*place, key)
        counts[place] += isinstance(header, list)
        if counts[place]:
            place = (*place, counts[place] - 1)
    return place


def _apart(line: str) -> tuple[str, str]:
    """A key with its value, and the comment after it."""
    for at, letter in enumerate(line):
        if letter == "#" and _parsed(line[:at]):
            pair = line[:at].rstrip()
            return pair, line[len(pair) :]
    return line, ""


def _parsed(text: str) -> dict[str, Any] | None:
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(text)
    return None
