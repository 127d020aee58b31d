"""A survey's result, and its form as a spreadsheet."""

import csv
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from folkmoot.core.files import whole_file
from folkmoot.core.language import Language
from folkmoot.core.text import inert_cell

_COLUMNS = (
    "question group option share low high runs read_as bearing arm round origin model warnings"
)


class Shares(BaseModel, frozen=True):
    """In the order of the options, with the 5th and 95th percentiles of the runs."""

    shares: list[float]
    low: list[float]
    high: list[float]
    runs: int


class Example(BaseModel, frozen=True):
    theme: str
    who: str
    """By which to interview them, in this `run`."""
    name: str
    run: int
    answer: str
    cites: tuple[str, ...]


class Survey(BaseModel, frozen=True):
    format: Literal[1] = 1
    question: str
    kind: Literal["choice", "scale", "free"]
    options: list[str]
    """For free text, the themes, the commonest first."""
    segments: dict[str, Shares]
    overall: Shares
    """The segments together, by their sizes. Principals count only if nobody else is asked."""
    overall_name: str
    reading: str
    """What in the simulation the answers follow."""
    read_as: list[str]
    """How each option was understood."""
    bearing: Literal["direct", "indirect", "none"]
    warnings: list[str]
    examples: list[Example]
    cites: list[str]
    origin: Literal["simulated"] = "simulated"
    arm: str
    round: int
    heading: str
    language: Language
    model: str
    mock: bool


def write_csv(survey: Survey, path: Path) -> None:
    """A row for each group and option. The byte order mark makes Excel read it as UTF-8."""
    origin = "simulated (mock)" if survey.mock else survey.origin
    common = (survey.bearing, survey.arm, survey.round, origin, survey.model)
    with whole_file(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(_COLUMNS.split())
        for group, found in (*survey.segments.items(), (survey.overall_name, survey.overall)):
            for place, option in enumerate(survey.options):
                figures = (round(each[place], 4) for each in (found.shares, found.low, found.high))
                row = (survey.question, group, option, *figures, found.runs, survey.read_as[place])
                writer.writerow(map(inert_cell, (*row, *common, " ".join(survey.warnings))))
