"""Runs the built-in worlds against what is known of them."""

from importlib import import_module
from importlib.util import find_spec
from itertools import groupby
from math import isinf
from pkgutil import iter_modules
from typing import Literal, NamedTuple

from pydantic import BaseModel

from folkmoot.core.errors import InputError
from folkmoot.core.progress import Progress, Silent
from folkmoot.worlds import builtin
from folkmoot.worlds.builtin.known import CONFIDENCE, Checks, KnownResult
from folkmoot.worlds.modules.registry.names import folded


class Comparison(BaseModel, frozen=True):
    """One known result, and ours: `mean`, from `low` to `high`, over `runs`."""

    world: str
    claim: str
    source: str
    kind: Literal["analytic", "human"]
    reference: str
    """As printed."""
    reference_low: float | None
    reference_high: float | None
    """The same for a single value; None where a range has no end."""
    ours: str
    """As printed."""
    mean: float
    low: float
    high: float
    runs: int
    agrees: bool
    fitted: bool
    """Some constant of ours was chosen with this reference in view, so agreeing proves little."""
    note: str

    @property
    def verdict(self) -> str:
        if self.kind == "analytic":
            return "agrees" if self.agrees else "DISAGREES"
        return ("matches" if self.agrees else "differs") + (", fitted" if self.fitted else "")


class Section(NamedTuple):
    """One world's lines. Each has its claim, with the number of its note."""

    world: str
    lines: list[tuple[str, Comparison]]
    notes: list[str]


class Reproduction(BaseModel, frozen=True):
    format: Literal[1] = 1
    confidence: float = CONFIDENCE
    results: tuple[Comparison, ...]

    @property
    def faults(self) -> tuple[Comparison, ...]:
        """The analytic values that we miss. To differ from people is a finding, not a fault."""
        return tuple(each for each in self.results if each.kind == "analytic" and not each.agrees)

    def sections(self) -> list[Section]:
        sections = []
        for world, group in groupby(self.results, lambda each: each.world):
            results = list(group)
            notes = dict.fromkeys(each.note for each in results if each.note)
            marks = {note: f"({number})" for number, note in enumerate(notes, 1)}
            lines = [(f"{each.claim} {marks.get(each.note, '')}".strip(), each) for each in results]
            sources = dict.fromkeys(f"Source: {each.source}." for each in results)
            below = [*(f"{mark} {note}" for note, mark in marks.items()), *sources]
            sections.append(Section(world, lines, below))
        return sections


def reproduce(*, only: str | None = None, progress: Progress | None = None) -> Reproduction:
    """Our value beside each known result. `only` is a world's type or class, or a part of it."""
    checks, progress = _chosen(_checks(), only), progress or Silent()
    results: list[Comparison] = []
    for world, check in checks.items():
        progress.advance(f"Running {world}", 0, 1)
        results += [_compared(world, known) for known in check()]
        progress.advance(f"Running {world}", 1, 1)
    return Reproduction(results=tuple(results))


def _checks() -> Checks:
    parts = (part.name for part in iter_modules(builtin.__path__) if part.ispkg)
    homes = (f"{builtin.__name__}.{part}.known_results" for part in sorted(parts))
    found = (import_module(home).CHECKS for home in homes if find_spec(home))
    return {world: check for checks in found for world, check in checks.items()}


def _chosen(checks: Checks, only: str | None) -> Checks:
    if only is None:
        return checks
    wanted = folded(only)
    chosen = {world: check for world, check in checks.items() if wanted in folded(world)}
    if not wanted or not chosen:
        worlds = ", ".join(checks)
        raise InputError(f'No world called "{only}" has known results. Use one of: {worlds}.')
    return chosen


def _compared(world: str, known: KnownResult) -> Comparison:
    low, high = (None if isinf(end) else end for end in known.span)
    return Comparison(
        world=world,
        claim=known.claim,
        source=known.source,
        kind=known.kind,
        reference=_reference(low, high, known.decimals),
        reference_low=low,
        reference_high=high,
        ours=_ours(known),
        agrees=known.agrees,
        fitted=known.fitted,
        note=known.note,
        **vars(known.ours),
    )


def _reference(low: float | None, high: float | None, decimals: int) -> str:
    first, last = (f"{end or 0:.{decimals}f}" for end in (low, high))
    if low is None:
        return f"at most {last}"
    if high is None:
        return f"at least {first}"
    return first if low == high else f"{first} to {last}"


def _ours(known: KnownResult) -> str:
    ours = known.ours
    if ours.low == ours.high and round(ours.mean, known.decimals) == ours.mean:
        return f"{ours.mean:z.{known.decimals}f}"
    # One digit more than the reference, so that a narrow miss can be seen.
    mean, low, high = (
        f"{each:z.{known.decimals + 1}f}" for each in (ours.mean, ours.low, ours.high)
    )
    return mean if ours.low == ours.high else f"{mean} ({low} to {high})"
