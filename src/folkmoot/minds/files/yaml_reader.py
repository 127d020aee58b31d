"""Builds nodes from the parser's events, with no recursion and no copy of what an alias names.

The parser's own composer and constructors never run, so no tag can make an object.
"""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

import yaml

from folkmoot.core import opening
from folkmoot.core.errors import InputError, UnreadableError
from folkmoot.core.pasted import CURLY, unfenced
from folkmoot.core.sizes import ALIASED_VALUES, DEPTH
from folkmoot.minds.files.nodes import Node, Note
from folkmoot.minds.files.syntax_faults import TOO_DEEP, WIDE_COLON, syntax_fault

_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_STANDARD = "tag:yaml.org,2002:"
_KINDS = ("str", "int", "float", "bool", "null", "map", "seq", "set", "omap", "timestamp", "merge")
_TAGS = {None, "!", *(_STANDARD + kind for kind in _KINDS)}
_COMMENT = re.compile(r"[\s,\]}:]*(?<=\s)#+(.*)")
_ODD_SPACE = re.compile("[\xa0\u3000]")
_INDENT = re.compile("^[ \xa0\u3000]+|(?<=[:-])[\xa0\u3000]", re.MULTILINE)
_CURLY = re.compile(CURLY)
_WIDE_KEY = re.compile(r"(?:id|name|symbol|action|strength)：")
_NAME_LIST = re.compile(
    r"(?:^|\.)(?:suppresses|amplifies|connects.to|activates|observes|enables|damps|boosts|agents"
    r"|default.active|default.suppressed)$"
)
_SURROGATES = re.compile(r"\\u(d[89ab]\w\w)\\u(d[c-f]\w\w)", re.IGNORECASE)


@dataclass(frozen=True)
class Yaml:
    documents: tuple[Node, ...]
    notes: tuple[Note, ...]


def read_text(path: Path, kind: str = "plain text") -> str:
    try:
        return opening.read_text(path, kind)
    except UnreadableError as error:
        raise InputError(f"{path} {error}") from None


def read_yaml(path: Path) -> Yaml:
    return parse_yaml(read_text(path, "YAML"), str(path))


def parse_yaml(text: str, file: str = "<text>") -> Yaml:
    """Documents that hold nothing are left out."""
    text = _tidied(text)
    builder = _Builder(file, text.split("\n"))
    try:
        for event in yaml.parse(text, _PARSER):
            builder.take(event)
    except yaml.YAMLError as error:
        raise syntax_fault(error, file, text) from None
    documents = tuple(node for node in builder.documents if node.value)
    return Yaml(documents, tuple(builder.notes))


def _tidied(text: str) -> str:
    """Spaces pasted from a page would pass for part of a key, and JSON escapes emoji in halves."""
    text = re.sub("[\x85\u2028\u2029]", " ", unfenced(opening.plain_lines(text)))
    if _ODD_SPACE.search(text):
        text = _INDENT.sub(lambda run: run[0].replace("\xa0", " ").replace("\u3000", "  "), text)
    if text.lstrip().startswith(("{", "[")):
        text = _SURROGATES.sub(lambda m: bytes.fromhex(m[1] + m[2]).decode("utf-16-be"), text)
    return text


@dataclass
class _Open:
    """A list or a map whose end has not been reached."""

    node: Node
    anchor: str | None
    bracketed: bool
    size: int = 1
    height: int = 1
    key: Node | None = None
    merged: dict[str, Node] = field(default_factory=dict)


class _Builder:
    def __init__(self, file: str, lines: list[str]) -> None:
        self.documents: list[Node] = []
        self.notes: list[Note] = []
        self._file, self._lines, self._repeated = file, lines, 0
        self._open: list[_Open] = []
        self._anchors: dict[str, tuple[Node, int, int]] = {}

    def take(self, event: yaml.Event) -> None:
        if isinstance(event, yaml.ScalarEvent):
            node = self._node(event, event.tag)
            node.quoted = bool(event.style) or event.tag == f"{_STANDARD}str"
            node.value = None if event.value in _NULLS and not node.quoted else event.value
            if not event.style and (curly := _CURLY.fullmatch(event.value)):
                node.value, node.quoted = curly[1], True
            node.comment = self._comment(event) or node.comment
            for each in self._as_meant(node):
                self._add(each, event.anchor, 1 + len(each.text) // 100, 0)
        elif isinstance(event, yaml.CollectionStartEvent):
            node = self._node(event, event.tag)
            node.value = {} if isinstance(event, yaml.MappingStartEvent) else []
            self._check_depth(node, 1)
            self._anchors.pop(event.anchor or "", None)
            self._open.append(_Open(node, event.anchor, bracketed=bool(event.flow_style)))
        elif isinstance(event, yaml.CollectionEndEvent):
            done = self._open.pop()
            if done.merged:
                done.node.value = done.merged | done.node.entries
            self._add(done.node, done.anchor, done.size, done.height)
        elif isinstance(event, yaml.AliasEvent):
            self._repeat(self._node(event, None), event.anchor or "")

    def _node(self, event: yaml.Event, tag: str | None) -> Node:
        node = Node(None, self._file, event.start_mark.line + 1 if event.start_mark else 1)
        if self._open:
            parent = self._open[-1]
            node.path = parent.node.path
            if parent.key:
                node.line, node.comment = parent.key.line, parent.key.comment
                node.path += f"{'.' if node.path else ''}{parent.key.text[:60]}"
            elif isinstance(parent.node.value, list):
                node.path += f"[{len(parent.node.value) + 1}]"
        if tag not in _TAGS:
            shown = str(tag).replace(_STANDARD, "!!")
            raise node.error(f"the tag {shown} is not allowed. Remove it, or quote the text.")
        return node

    def _as_meant(self, node: Node) -> list[Node]:
        """To YAML, the colons and commas of a Chinese keyboard are only text."""
        parent = self._open[-1] if self._open else None
        if node.quoted or not parent or not isinstance(parent.node.value, list):
            return [node]
        if _WIDE_KEY.match(node.text):
            raise node.error(f"{WIDE_COLON}.")
        if not (parent.bracketed and _NAME_LIST.search(parent.node.path)):
            return [node]
        names = [name.strip() for name in re.split("[，、]", node.text)]
        return [replace(node, value=name) for name in names if name] or [node]

    def _comment(self, event: yaml.Event) -> str:
        end = event.end_mark
        if not end or end.line >= len(self._lines) or not end.column:
            return ""
        match = _COMMENT.match(self._lines[end.line], end.column)
        return match[1].strip() if match else ""

    def _check_depth(self, node: Node, height: int) -> None:
        if len(self._open) + height > DEPTH:
            raise replace(node, path="").error(f"{TOO_DEEP}.")

    def _repeat(self, here: Node, anchor: str) -> None:
        if anchor not in self._anchors:
            if any(each.anchor == anchor for each in self._open):
                raise here.error(f"the alias *{anchor} lies inside its own anchor. Remove it.")
            raise here.error(
                f"the alias *{anchor} has no &{anchor} above it. Add one, or quote it."
            )
        node, size, height = self._anchors[anchor]
        self._repeated += size
        if self._repeated > ALIASED_VALUES:
            why = f"the aliases expand to more than {ALIASED_VALUES:,} values. Use fewer aliases."
            raise here.error(why)
        self._check_depth(here, height)
        self._add(replace(node, line=here.line, path=here.path), None, size, height)

    def _add(self, node: Node, anchor: str | None, size: int, height: int) -> None:
        if anchor:
            self._anchors[anchor] = node, size, height
        if not self._open:
            self.documents.append(node)
            return
        parent = self._open[-1]
        parent.size += size
        parent.height = max(parent.height, height + 1)
        if isinstance(parent.node.value, list):
            parent.node.value.append(node)
        elif parent.key is None:
            # A template's `{{name}}` parses as a map that is used as a key.
            parent.key = replace(node, value=" ".join(node.entries)) if height else node
        else:
            self._enter(parent, parent.key, node)
            parent.key = None

    def _enter(self, parent: _Open, key: Node, node: Node) -> None:
        if key.text == "<<" and not key.quoted:
            if not all(isinstance(source.value, dict) for source in node.items):
                raise node.error("only maps can be merged. Give an alias of a map.")
            for source in node.items:
                parent.merged = source.entries | parent.merged
            return
        if earlier := parent.node.entries.get(key.text):
            self.notes.append(node.note(f"also given on line {earlier.line}. The last one counts."))
        parent.node.entries[key.text] = node
