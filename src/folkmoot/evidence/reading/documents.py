"""From paths to documents with passages."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from folkmoot.core import sizes
from folkmoot.core.errors import InputError, UnreadableError
from folkmoot.core.keys import content_key
from folkmoot.core.language import detect_language
from folkmoot.core.opening import read_bytes
from folkmoot.core.progress import Progress, Silent
from folkmoot.core.statement import Document, Passage
from folkmoot.evidence.reading.blocks import Block, Content
from folkmoot.evidence.reading.bounds import check_characters
from folkmoot.evidence.reading.formats import read_content
from folkmoot.evidence.reading.kinds import kind_by_wording
from folkmoot.evidence.reading.sentences import split_run_on, split_sentences


def read_document(path: Path, progress: Progress | None = None) -> Document:
    """Read a PDF, DOCX, Markdown, HTML, text or picture file whole."""
    try:
        data = read_bytes(path, sizes.DOCUMENT_BYTES)
        content = read_content(data, path.suffix.lower(), progress or Silent())
        check_characters(sum(len(block.text) for block in content.blocks))
        if not any(character.isalnum() for block in content.blocks for character in block.text):
            raise UnreadableError("is empty: it holds no words. Give a file with text in it.")
    except UnreadableError as problem:
        raise InputError(f"{_printable(str(path))} {problem}") from problem
    return _assemble(_printable(path.name), content)


def read_documents(paths: Iterable[Path], progress: Progress | None = None) -> tuple[Document, ...]:
    """Read every file, keep the first of those with the same text, and name each distinctly."""
    by_text: dict[str, tuple[Path, Document]] = {}
    problems = []
    for path in dict.fromkeys(paths):
        try:
            document = read_document(path, progress)
        except InputError as problem:
            problems.append(str(problem))
        else:
            by_text.setdefault(document.text, (path, document))
    if problems:
        raise InputError("\n".join(problems))
    if not by_text:
        raise InputError("No document was given. Name at least one file.")
    names = _distinct_names([path for path, _ in by_text.values()])
    return tuple(
        _renamed(document, name)
        for (_, document), name in zip(by_text.values(), names, strict=True)
    )


def _printable(name: str) -> str:
    """Names unpacked from foreign archives can hold bytes that are not text."""
    return os.fsencode(name).decode(errors="replace")


def _distinct_names(paths: list[Path]) -> list[str]:
    """Base names, with as many folders in front as it takes to tell twins apart."""
    parts = [path.absolute().parts for path in paths]
    names = [""] * len(paths)
    for depth in range(1, max(map(len, parts)) + 1):
        tails = Counter(path[-depth:] for path in parts)
        for index, path in enumerate(parts):
            if not names[index] and tails[path[-depth:]] == 1:
                names[index] = _printable(Path(*path[-depth:]).as_posix())
    return names


def _renamed(document: Document, name: str) -> Document:
    if name == document.name:
        return document
    passages = tuple(replace(passage, document=name) for passage in document.passages)
    return replace(document, name=name, passages=passages)


def _assemble(name: str, content: Content) -> Document:
    gaps = ["", *("\n" if block.continues else "\n\n" for block in content.blocks[1:])]
    text = "".join(gap + block.text for gap, block in zip(gaps, content.blocks, strict=True))
    digest = content_key(text)
    passages: list[Passage] = []
    offset = paragraph = 0
    for gap, block in zip(gaps, content.blocks, strict=True):
        offset += len(gap)
        paragraph += gap == "\n\n"
        passages.extend(_passages(block, name, digest, offset, paragraph))
        offset += len(block.text)
    language = detect_language(text)
    return Document(name, text, language, tuple(passages), content.unread_pages, content.ocr_pages)


def _passages(
    block: Block, name: str, digest: str, offset: int, paragraph: int
) -> Iterator[Passage]:
    kind = block.kind
    if kind in ("prose", "heading") and (worded := kind_by_wording(block.text)) != "prose":
        kind = worded
    if kind in ("prose", "note"):
        spans = split_sentences(block.text)
    else:
        spans = list(split_run_on(block.text, 0, len(block.text)))
    for start, end in spans:
        yield Passage(
            id="src-" + content_key(digest, offset + start, offset + end)[:10],
            document=name,
            page=max((page for at, page in block.pages if at <= start), default=None),
            start=offset + start,
            end=offset + end,
            paragraph=paragraph,
            kind=kind,
            text=block.text[start:end],
        )
