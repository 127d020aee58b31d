"""Results on stdout, progress and warnings on stderr."""

import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, TextIO

from folkmoot.core.language import Language
from folkmoot.core.progress import Progress, Worded

if TYPE_CHECKING:
    import rich.progress

MOCK = "MOCK: a scripted model made these judgements. They say nothing about the documents."
# Documents and models must not be able to drive the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass
class Reader:
    """Whom the terminal addresses. Notes come from any thread, so there is one for the process."""

    language: Language = "en"
    traditional: bool = False


reader = Reader()


def worded(message: str) -> str:
    """A note or an error, in the reader's language."""
    if reader.language == "en":
        return message
    from folkmoot.cli.messages import in_chinese

    return in_chinese(message, reader.traditional)


def _inert(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def show(text: str) -> None:
    print(_inert(text))


def show_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))


def show_table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for head in heads:
        table.add_column(head, overflow="fold")
    for row in rows:
        table.add_row(*map(_inert, row))
    console = Console(
        markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 200
    )
    with console.capture() as drawn:  # On a closed pipe, the console would exit by itself.
        console.print(table)
    print(drawn.get(), end="")


def complain(text: str) -> None:
    """The work goes on if nobody can be told of it."""
    try:
        print(_inert(worded(text)), file=sys.stderr)
    except OSError:
        drop(sys.stderr)


def drop(stream: TextIO) -> None:
    """Send nowhere what it holds and is given, so that Python's last flush is quiet too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class _Display:
    def show(self, product: object) -> None:
        if isinstance(product, Worded):
            reader.language = product.language


class _Lines(_Display):
    """For a log file: one line for each task, as it starts."""

    def __init__(self) -> None:
        self._started: set[str] = set()

    def advance(self, task: str, done: int, total: int) -> None:
        if task not in self._started:
            self._started.add(task)
            complain(f"{worded(task)}...")

    def note(self, message: str) -> None:
        complain(message)


class _Bars(_Display):
    def __init__(self, bars: "rich.progress.Progress") -> None:
        self._bars = bars
        self._tasks: dict[str, rich.progress.TaskID] = {}

    def advance(self, task: str, done: int, total: int) -> None:
        if task not in self._tasks:
            self._tasks[task] = self._bars.add_task(worded(task), total=total)
        self._bars.update(self._tasks[task], completed=done, total=total)

    def note(self, message: str) -> None:
        text = _inert(worded(message))
        self._bars.console.print(text, markup=False, emoji=False, highlight=False)


@contextmanager
def showing_progress() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _Lines()
        return
    import rich.console
    import rich.progress

    with rich.progress.Progress(
        rich.progress.TextColumn("{task.description}", markup=False),
        rich.progress.BarColumn(),
        rich.progress.MofNCompleteColumn(),
        console=rich.console.Console(stderr=True),
        transient=True,
    ) as bars:
        yield _Bars(bars)
