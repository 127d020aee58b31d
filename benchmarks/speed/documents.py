"""The parts that read documents, with the local models."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.children import ROOT, folkmoot
from benchmarks.speed.tables import Goal, SkippedError, Table

_LITTLE_STEPPING = ("--crowd", 200, "--rounds", 12, "--repeats", 2, "--workers", 1)
_SHORT_TEXT = 15_000


def _study(file, question, *size):
    return folkmoot("run", file.resolve(), "--ask", question, "--out", "study", "--json", *size)


@cache
def _warm_up():
    """Downloads, converts and compiles, off the clock."""
    _study(ROOT / "examples/recall/notice.txt", "How will people react?", *_LITTLE_STEPPING)


def studies(options):
    _warm_up()
    head = ("document", "model calls", "stepping, s", "whole command, s", "peak, GB")
    table = Table("The default study, on two cores", head)
    for file, limit in ((options.article, 60), (options.pdf, 240)):
        if file is None:
            table.add("a PDF: not measured, for want of --pdf", *[""] * 4)
            continue
        cost = _study(file, options.ask, *(_LITTLE_STEPPING if options.quick else ()))
        calls, stepping = cost.json["usage"]["calls"], cost.json["seconds"]["simulate"]
        cells = (f"{calls:,}", f"{stepping:.1f}", f"{cost.seconds:.1f}", f"{cost.gigabytes:.2f}")
        table.add(f"`{file.name}`", *cells, goal=Goal(f"under {limit} s", cost.seconds < limit))
    return table


def ten_times_the_text(options):
    if options.book is None:
        raise SkippedError("give --book, a long text that does not repeat itself.")
    book = options.book.read_text(encoding="utf-8-sig")
    short = _SHORT_TEXT // 10 if options.quick else _SHORT_TEXT
    if len(book) < 10 * short:
        raise SkippedError(f"{options.book} has fewer than {10 * short:,} characters.")
    _warm_up()
    # The middle has no contents page and no licence.
    start, costs = (len(book) - 10 * short) // 2, []
    with TemporaryDirectory() as folder:
        for length in (short, 10 * short):
            file = Path(folder, "text.txt")
            file.write_text(book[start : start + length], encoding="utf-8")
            costs.append((length, _study(file, options.ask, *_LITTLE_STEPPING)))
    head = ("characters", "model calls", "seconds", "peak, GB", "ratio")
    table = Table("Ten times the text, with next to no stepping", head)
    for length, cost in costs:
        ratio, calls = cost.seconds / costs[0][1].seconds, cost.json["usage"]["calls"]
        cells = (f"{calls:,}", f"{cost.seconds:.1f}", f"{cost.gigabytes:.2f}", f"{ratio:.1f}")
        table.add(
            f"{length:,}", *cells, goal=Goal("12 or less", ratio <= 12) if length > short else None
        )
    return table
