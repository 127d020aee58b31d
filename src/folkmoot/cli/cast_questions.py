"""Commands that question the cast."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

import folkmoot
from folkmoot.cli.app import app
from folkmoot.cli.options import Json, Model, Study
from folkmoot.cli.terminal import MOCK, complain, show, show_json, show_table, showing_progress
from folkmoot.cli.wording import speak_as_asked

if TYPE_CHECKING:
    from folkmoot import Survey


@Parameter(name="*")
@dataclass(frozen=True)
class Asking:
    arm: str | None = None
    """The arm. Usually the baseline, with no statement."""
    round: int | None = None
    """Ask after this many rounds; 0 is the start. Usually at the end."""
    model: Model = None
    max_calls: int | None = None
    """Pause, with exit status 3, after this many model calls."""


_USUAL = Asking()


@app.command(sort_key=2.1)
def interview(
    study: Study,
    who: str,
    text: str,
    /,
    *,
    run: int | None = None,
    fresh: bool = False,
    asking: Asking = _USUAL,
    json: Json = False,
) -> None:
    """Ask one member of the cast, who knows only what they saw. Ask again to follow up.

    Args:
        who: A principal's name or id, a crowd member's number, or a segment's name or id.
        text: The question, in English or Chinese.
        run: The run, counted from 0. Usually the arm's typical one.
        fresh: Start the conversation over.
    """
    speak_as_asked(study, text)
    with showing_progress() as progress:
        said = folkmoot.interview(
            study, who, text, run=run, fresh=fresh, progress=progress, **vars(asking)
        )
    for warning in [MOCK] * said.mock + said.warnings:
        complain(warning)
    if json:
        show_json(said.model_dump(mode="json"))
    else:
        show(f"{said.heading}\n\n{said.answer}\n\n[{', '.join(said.cites)}]")


@app.command(sort_key=2.2)
def survey(
    study: Study,
    text: str,
    /,
    *,
    option: Annotated[
        tuple[str, ...], Parameter(allow_leading_hyphen=True, show_default=False)
    ] = (),
    scale: int | None = None,
    ends: tuple[str, str] | None = None,
    segment: Annotated[tuple[str, ...], Parameter(show_default=False)] = (),
    history: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    csv: Path | None = None,
    asking: Asking = _USUAL,
    json: Json = False,
) -> None:
    """Put one question to whole groups: a choice, a scale, or else free text.

    Args:
        text: The question, in English or Chinese.
        option: One answer to choose. Give two or more.
        scale: Ask for a number from 1 to this.
        ends: The words for the two ends of the scale, the lowest first.
        segment: A segment or a principal to ask, or "principals". Usually every segment.
        history: A file of past polls, which set where the crowd starts.
        csv: Also write the tallies to this file.
    """
    speak_as_asked(study, text)
    with showing_progress() as progress:
        found = folkmoot.survey(
            study,
            text,
            option,
            scale=scale,
            ends=ends,
            segments=segment,
            history=history,
            csv=csv,
            progress=progress,
            **vars(asking),
        )
    for warning in [MOCK] * found.mock + found.warnings:
        complain(warning)
    if json:
        show_json(found.model_dump(mode="json"))
    else:
        _show_survey(found)


def _show_survey(found: "Survey") -> None:
    show(f"{found.question}\n{found.heading}\n{found.reading}\n")
    groups = {**found.segments, found.overall_name: found.overall}
    rows = [
        [name, *map("{:.0%} ({:.0%}–{:.0%})".format, each.shares, each.low, each.high)]
        for name, each in groups.items()
    ]
    table = [["", *found.options], *rows]
    if found.kind == "free":
        table = [list(column) for column in zip(*table, strict=True)]
    else:
        table.insert(1, ["", *(f"= {meaning}" for meaning in found.read_as)])
    show_table(table[0], table[1:])
    for example in found.examples:
        show(f"\n{example.theme} | {example.name}\n{example.answer}\n[{', '.join(example.cites)}]")
