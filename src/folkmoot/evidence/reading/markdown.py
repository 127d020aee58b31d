"""Markdown, read by way of HTML so that inline HTML needs no rules of its own."""

import re
from html import escape

from markdown_it import MarkdownIt

from folkmoot.core.language import WIDE
from folkmoot.evidence.reading.blocks import Block
from folkmoot.evidence.reading.bounds import check_characters
from folkmoot.evidence.reading.characters import normalise
from folkmoot.evidence.reading.webpage import read_html

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(\s*(?:#.*\n)*[\w-]+ ?[:=](?s:.*?))\n(?:\1|\.\.\.)[ \t]*(?:\n|$)"
)
_TITLE = re.compile(
    r"^title ?[:=] *(?:[>|][-+]?)?(.*(?:\n[ \t]+.*)*)", re.MULTILINE | re.IGNORECASE
)
_TEMPLATE_DEBRIS = re.compile(
    r"\{:[^{}\n]*\}|\{[#.][A-Za-z][^{}\n]*\}|\{%[^{}\n]*%\}|\{\{[<%][^{}\n]*\}\}"
)
_FOOTNOTE = re.compile(r"^\[\^[^\]\n]{1,40}\]: *(.*(?:\n {2,}\S.*)*)", re.MULTILINE)
_FOOTNOTE_MARK = re.compile(r"\[\^[^\]\n]{1,40}\]")
# CommonMark leaves these marks in place when they touch Chinese punctuation.
_CHINESE_BOLD = re.compile(rf"\*\*(?=[^*\n]*[{WIDE}])([^*\n]+)\*\*")
_INLINE_PICTURE = re.compile(r"data:image/[\w+.-]+;base64,[\w+/=]+")
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)")
_NEEDS_NO_CLOSING = re.compile("br|hr|img|wbr|input|link|meta|source|embed|col|p|li|d[td]|t[rdh]")


def read_markdown(source: str) -> list[Block]:
    source = _INLINE_PICTURE.sub("data:image/png;", source).replace("\0", "")
    check_characters(len(source))
    title, body = _split_front_matter("\n".join(source.replace("\xa0", " ").splitlines()))
    body = _FOOTNOTE.sub(r"\n<footer>\n\n\1\n\n</footer>\n", body)
    body = _CHINESE_BOLD.sub(r"\1", _FOOTNOTE_MARK.sub("", _TEMPLATE_DEBRIS.sub("", body)))
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(body)
    blocks = read_html(f"<h1>{escape(title)}</h1>{_escape_stray_tags(page)}")
    return blocks[1:] if title and blocks[1:2] == blocks[:1] else blocks


def _split_front_matter(source: str) -> tuple[str, str]:
    front = _FRONT_MATTER.match(source)
    if not front:
        return "", source
    title = normalise(found[1]) if (found := _TITLE.search(front[2])) else ""
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", title), source[front.end() :]


def _escape_stray_tags(page: str) -> str:
    """A tag that nothing closes is prose about a tag, and could hide all the text after it."""
    closed = {name.lower() for slash, name in _TAG.findall(page) if slash}

    def kept(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        return tag[0] if name in closed or _NEEDS_NO_CLOSING.fullmatch(name) else escape(tag[0])

    return _TAG.sub(kept, page)
