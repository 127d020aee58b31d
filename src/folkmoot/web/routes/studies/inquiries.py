"""Ask the report, interview one person, or survey chosen groups."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from folkmoot.api.asking.interviews import interview
from folkmoot.api.asking.questions import ask
from folkmoot.api.asking.surveys import survey
from folkmoot.api.projects import exchanges
from folkmoot.api.projects.exchanges import Exchange, ExchangeKind
from folkmoot.inquiry.surveys.result import write_csv
from folkmoot.web.paging import Page, Paging
from folkmoot.web.routes.studies.opening import Opened, Study

router = APIRouter(prefix="/{project_id}")

_Words = Annotated[str, Field(min_length=1, max_length=300)]
_Number = Annotated[int, Field(ge=0, le=10**9)]


class StudyQuestion(BaseModel):
    question: str = Field(min_length=1, max_length=2000)
    key: _Words | None = None
    """Any text. Sent again, it gives the same answer, and adds nothing to the history."""


class InterviewQuestion(StudyQuestion):
    who: _Words
    """A principal's id, a segment's id, or the number of a member of the crowd."""
    arm: _Words | None = None
    run: _Number | None = None
    round: _Number | None = None
    fresh: bool = False
    """Start the conversation over."""


class SurveyQuestion(StudyQuestion):
    """A choice among `options`, a `scale`, or else free text."""

    options: list[_Words] = Field([], max_length=26)
    scale: _Number | None = None
    ends: tuple[_Words, _Words] | None = None
    segments: list[_Words] = Field([], max_length=1000)
    """Ids of segments or principals, or `principals`. With none, the whole crowd is asked."""
    arm: _Words | None = None
    round: _Number | None = None


@router.post("/ask")
def ask_study(asked: StudyQuestion, study: Study) -> Exchange:
    return _put(study, "ask", asked.key, ask, {"text": asked.question})


@router.post("/interviews")
def interview_in_study(asked: InterviewQuestion, study: Study) -> Exchange:
    return _put(study, "interview", asked.key, interview, asked.model_dump(exclude={"key"}))


@router.post("/surveys")
def survey_in_study(asked: SurveyQuestion, study: Study) -> Exchange:
    return _put(study, "survey", asked.key, survey, asked.model_dump(exclude={"key"}))


@router.get("/exchanges")
def list_study_exchanges(
    study: Study, window: Paging, kind: ExchangeKind | None = None
) -> Page[Exchange]:
    """The latest first."""
    return window.page(*exchanges.history(study.project, kind, window.offset, window.limit))


@router.get("/surveys/{survey_id}/csv", response_class=Response)
def download_study_survey(survey_id: str, study: Study) -> Response:
    found = exchanges.saved_survey(study.project, survey_id)
    with TemporaryDirectory(prefix="folkmoot-") as scratch:
        write_csv(found, path := Path(scratch, "survey.csv"))
        headers = {"Content-Disposition": 'attachment; filename="survey.csv"'}
        return Response(path.read_bytes(), media_type="text/csv", headers=headers)


def _put(
    study: Opened,
    kind: ExchangeKind,
    key: str | None,
    function: Callable[..., BaseModel],
    arguments: dict[str, Any],
) -> Exchange:
    model, max_calls = study.project.commission.model, study.max_calls()
    question = partial(function, model=model, max_calls=max_calls, **arguments)
    study.note_destination()
    return exchanges.put(study.project, kind, key, question)
