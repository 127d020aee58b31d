"""What a report says, in typed parts. It is stored, so that it can be checked for good."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from folkmoot.backtest.track_record import TrackRecord
from folkmoot.core.errors import FolkmootError, InputError
from folkmoot.core.keys import content_key
from folkmoot.core.statement import Origin, Statement
from folkmoot.study.folder import STUDY
from folkmoot.study.runs import Study

Style = Literal["plain", "name", "range", "aside", "helps", "hurts"]

MODEL_TOPIC = "chapter."
"""The topic of every claim in the chapters that a model wrote begins with this."""

_FORMAT = 1


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True)


class Words(_Stored):
    kind: Literal["words"] = "words"
    text: str
    style: Style = "plain"


class Quote(_Stored):
    """A verbatim span of a passage."""

    kind: Literal["quote"] = "quote"
    text: str
    passage: str
    style: Style = "plain"


class Figure(_Stored):
    """The `field` of an estimate, an action or a part of the scenario, shown in a `format`."""

    kind: Literal["figure"] = "figure"
    text: str
    source: str
    field: str
    format: str
    style: Style = "plain"


Part = Annotated[Words | Quote | Figure, Field(discriminator="kind")]
Phrase = tuple[Part, ...]


def plain(phrase: Phrase) -> str:
    return "".join(part.text for part in phrase)


def named(text: str) -> Phrase:
    return (Words(text=text, style="name"),)


def styled(phrase: Iterable[Part], style: Style) -> Phrase:
    return tuple(part.model_copy(update={"style": style}) for part in phrase)


class Claim(_Stored):
    """With no cites, it is a remark on the report itself."""

    parts: Phrase
    cites: tuple[str, ...] = ()
    topic: str = ""
    """What it is about: most often the key of its template."""


class Note(_Stored):
    """What a citation shows."""

    id: str
    origin: Origin
    parts: Phrase
    cites: tuple[str, ...] = ()
    place: str = ""
    """The document and page of a passage."""

    @property
    def statement(self) -> Statement:
        return Statement(self.id, self.origin, plain(self.parts), self.cites)


class Plotted(_Stored):
    """Numbers that a chart draws."""

    chart: str
    source: str
    field: str
    values: tuple[float, ...]


class Record(_Stored):
    format: int = _FORMAT
    study: str
    """The `study_key` of what it reports on."""
    claims: tuple[Claim, ...]
    notes: tuple[Note, ...]
    plotted: tuple[Plotted, ...]
    track_record: TrackRecord | None = None
    """As it shipped when these runs were first reported."""


def study_key(study: Study) -> str:
    """Changes with the scenario, its arms, its repeats, and whatever else decides the runs."""
    plan = study.plan or study.written.model_dump_json()
    return content_key(plan, [r.series for r in study.arms.values()])


class _Version(BaseModel):
    format: int


def read_record(stored: str) -> Record:
    try:
        if _Version.model_validate_json(stored).format > _FORMAT:
            raise InputError("The report was written by a newer Folkmoot. Upgrade to read it.")
        return Record.model_validate_json(stored)
    except ValueError as error:
        raise FolkmootError(f"{STUDY} holds a damaged report. Restore it from a copy.") from error
