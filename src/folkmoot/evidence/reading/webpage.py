"""Web pages: the text that a reader sees, without the navigation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from folkmoot.core.language import WIDE
from folkmoot.core.statement import PassageKind
from folkmoot.evidence.reading.blocks import Block
from folkmoot.evidence.reading.bounds import check_characters, check_html
from folkmoot.evidence.reading.characters import normalise

_NOT_CONTENT = (
    "script, style, nav, noscript, template, svg, iframe, object, button, select, textarea, "
    "dialog, rt, rp, [hidden], [aria-hidden=true], [role=navigation], [role=search], "
    "[role=banner], [role=contentinfo], [style*='display:none'], [style*='display: none']"
)
_KINDS: dict[str, PassageKind] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "heading"),
    **dict.fromkeys(("figcaption", "caption"), "caption"),
    **dict.fromkeys(("footer", "address"), "note"),
}
_BLOCK_TAGS = re.compile(
    "p|div|li|[uod]l|d[td]|blockquote|pre|section|article|main|aside|header|figure|table|t[rdh]"
    "|hr|form|fieldset|details|summary|center"
)
_BREAK_IN_CHINESE = re.compile(rf"(?<=[{WIDE}])[ \t]*\n\s*(?=[{WIDE}])")


def read_html(source: str) -> list[Block]:
    check_html(source)
    tree = LexborHTMLParser(source)
    title = tree.css_first("head > title")
    title_text = normalise(title.text()) if title else ""
    # Innermost first, so that no node is touched after its ancestor has gone.
    for node in reversed(tree.css(_NOT_CONTENT)):
        if node.tag not in ("html", "body"):
            node.remove()
    check_characters(len(tree.body.text(strip=True)) if tree.body else 0)
    blocks = _blocks(tree.body) if tree.body else []
    if blocks and title_text and not tree.css_first("h1") and blocks[0].text != title_text:
        blocks.insert(0, Block(title_text, "heading"))
    return blocks


@dataclass
class _Writer:
    blocks: list[Block] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    after_line_break: bool = False

    def end_block(self, kind: PassageKind, *, line_break: bool = False) -> None:
        text = normalise(_BREAK_IN_CHINESE.sub("", "".join(self.pieces)))
        if text:
            self.blocks.append(Block(text, kind, continues=self.after_line_break))
        self.pieces.clear()
        self.after_line_break = line_break and bool(text)


def _blocks(root: LexborNode) -> list[Block]:
    writer = _Writer()
    # A stack, as pages can nest deeper than Python recurses. None closes a block.
    stack: list[tuple[LexborNode | None, PassageKind]] = [(None, "prose"), (root, "prose")]
    while stack:
        node, kind = stack.pop()
        if node is None:
            writer.end_block(kind)
        elif node.is_text_node:
            writer.pieces.append(node.text_content or "")
        elif node.tag == "br":
            writer.end_block(kind, line_break=True)
        elif node.tag == "tr" and _is_data_row(node):
            writer.end_block(kind)
            cells = [" ".join(block.text for block in _blocks(cell)) for cell in _children(node)]
            writer.pieces.append(" | ".join(filter(None, cells)))
            writer.end_block("table")
        elif node.is_element_node:
            tag = node.tag or ""
            if node is not root and (tag in _KINDS or _BLOCK_TAGS.fullmatch(tag)):
                writer.end_block(kind)
                kind = _KINDS.get(tag, kind)
                stack.append((None, kind))
            stack.extend((child, kind) for child in reversed(list(_children(node))))
    return writer.blocks


def _children(node: LexborNode) -> Iterator[LexborNode]:
    return node.iter(include_text=True)


def _is_data_row(row: LexborNode) -> bool:
    """Older pages lay whole articles out in tables."""
    return row.css_first("table, h1, h2, h3, p + p, br + br") is None
