"""Ask the report, interview one person or survey groups, and keep what was said."""

import secrets
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Literal

from pydantic import BaseModel

from folkmoot.api.asking.interviews import Interview
from folkmoot.api.asking.questions import Answer
from folkmoot.api.asking.surveys import Survey
from folkmoot.api.jobs.records import now
from folkmoot.api.jobs.workers import with_progress
from folkmoot.api.projects.memo import Locks
from folkmoot.api.projects.project import EXCHANGES, AbsentError, NotReadyError, StudyProject
from folkmoot.api.projects.reports import published_report
from folkmoot.api.projects.status import standing
from folkmoot.core.keys import content_key
from folkmoot.store.exchanges import ExchangeStore

ExchangeKind = Literal["ask", "interview", "survey"]

_ASKING = Locks()


class Exchange(BaseModel, frozen=True):
    """Only the field that `kind` names is filled."""

    id: str
    kind: ExchangeKind
    asked: datetime
    study: str
    """The key of the runs that answered."""
    outdated: bool
    """Whether the study has been run differently since. Its cites may then mean other things."""
    ask: Answer | None
    interview: Interview | None
    survey: Survey | None


def put(
    project: StudyProject, kind: ExchangeKind, key: str | None, question: Callable[..., BaseModel]
) -> Exchange:
    """`question` takes the study's folder and `progress`. The same `key` is answered once."""
    id = content_key(kind, key or secrets.token_hex())[:16]
    store = _store(project)
    with _ASKING.of(project.folder):  # An interview goes on from the turn before it.
        if record := store.record(id):
            return _as_of_now(project, record)
        if "inquire" not in standing(project).can:
            raise NotReadyError("The study has no report, or is at work. Let the run end first.")
        study = published_report(project.study).study
        answer = project.call(partial(with_progress, partial(question, project.study)))
        answers = {"ask": None, "interview": None, "survey": None, kind: answer}
        exchange = Exchange.model_validate(
            answers | {"id": id, "kind": kind, "asked": now(), "study": study, "outdated": False}
        )
        store.add(id, kind, exchange.model_dump_json())
        return exchange


def history(
    project: StudyProject, kind: ExchangeKind | None, offset: int, limit: int
) -> tuple[list[Exchange], int]:
    """The latest first, and how many there are in all."""
    store = _store(project)
    records = store.records(kind, offset, limit)
    return [_as_of_now(project, record) for record in records], store.count(kind)


def saved_survey(project: StudyProject, id: str) -> Survey:
    record = _store(project).record(id)
    if record is None or (survey := Exchange.model_validate_json(record).survey) is None:
        raise AbsentError("The study has no such survey.")
    return survey


def _store(project: StudyProject) -> ExchangeStore:
    return ExchangeStore(project.folder / EXCHANGES)


def _as_of_now(project: StudyProject, record: str) -> Exchange:
    exchange = Exchange.model_validate_json(record)
    is_current = project.has_report and published_report(project.study).study == exchange.study
    return exchange.model_copy(update={"outdated": not is_current})
