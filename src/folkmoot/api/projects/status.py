"""Where a project stands, from its job and its files. Looking changes nothing."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from folkmoot.api.jobs.orders import CastOrder
from folkmoot.api.jobs.records import Job, Step
from folkmoot.api.making.inputs import SETTLED, model_name
from folkmoot.api.making.settled import read_settled
from folkmoot.api.projects.finished import is_of_older_engine
from folkmoot.api.projects.memo import Memo, stamp
from folkmoot.api.projects.project import EXCHANGES, StudyDocument, StudyProject
from folkmoot.core.keys import content_key
from folkmoot.core.language import Language
from folkmoot.core.progress import Phase
from folkmoot.study.folder import CHAPTERS, EVIDENCE, RESULTS, SCENARIO, STUDY
from folkmoot.worlds.platforms.scenario_file import parse_scenario, read_scenario_text

StudyState = Literal[
    "draft", "queued", "running", "ready", "done", "paused", "stopped", "interrupted", "failed"
]
Move = Literal["read", "edit", "run", "pause", "stop", "resume", "inquire", "retry", "export"]

_AT_REST: tuple[StudyState, ...] = ("draft", "ready", "done", "stopped", "failed")
_EDITS = Memo[bool](200)


class Revisions(BaseModel, frozen=True):
    """Each changes when its part may have, and so tells a reader when to ask again."""

    graph: str
    scenario: str
    runs: str
    report: str
    exchanges: str


class Standing(BaseModel, frozen=True):
    question: str
    language: Language
    model: str
    mock: bool
    documents: tuple[StudyDocument, ...]
    state: StudyState
    stage: Phase
    """The one at work, or else the last that was begun."""
    step: Step | None
    error: str | None
    answer: str | None
    """The report's first sentence."""
    started: datetime | None
    ended: datetime | None
    """Both are of the latest sitting."""
    is_cast: bool
    has_report: bool
    edited: bool
    """Whether the scenario has edits that no run has taken up."""
    can: list[Move]
    revisions: Revisions


def standing(project: StudyProject) -> Standing:
    asked, job = project.commission, project.job()
    # The scenario is written a moment before the casting ends, and may yet be revised.
    is_casting = job is not None and job.is_active and isinstance(job.order, CastOrder)
    is_cast, has_report = project.is_cast and not is_casting, project.has_report
    edited = is_cast and _is_edited(project)
    state = _state(job, is_done=has_report and not edited)
    return Standing(
        question=asked.question,
        language=asked.language,
        model=model_name(asked.model),
        mock=asked.model == "mock",
        documents=asked.documents,
        state=state,
        stage=_stage(job),
        step=job.step if job else None,
        error=job.error if job else None,
        answer=job.answer if job and state == "done" else None,
        started=job.started if job else None,
        ended=job.ended if job else None,
        is_cast=is_cast,
        has_report=has_report,
        edited=edited,
        can=_moves(project, state, edited),
        revisions=revisions(project, job),
    )


def revisions(project: StudyProject, job: Job | None) -> Revisions:
    def of(*names: str, shown: bool = False) -> str:
        live = [str(job.started), job.state, job.shown] if job and shown else None
        return content_key(stamp(*(project.study / name for name in names)), live)[:12]

    return Revisions(
        graph=of(EVIDENCE, SCENARIO, SETTLED, shown=not project.is_cast),
        scenario=of(SCENARIO),
        runs=of(STUDY),
        report=of(RESULTS, CHAPTERS, shown=_stage(job) == "report"),
        exchanges=content_key(stamp(project.folder / EXCHANGES))[:12],
    )


def _is_edited(project: StudyProject) -> bool:
    file = project.study / SCENARIO

    def differs() -> bool:
        text, settled = read_scenario_text(file), read_settled(project.study)
        return text != settled.text and parse_scenario(text) != settled.scenario()

    return _EDITS.get(file, stamp(file, project.study / SETTLED), differs)


def _state(job: Job | None, *, is_done: bool) -> StudyState:
    if job is None:
        return "draft"
    if job.state == "done":
        return "done" if is_done else "ready"
    return "stopped" if job.state == "cancelled" else job.state


def _stage(job: Job | None) -> Phase:
    if job is None:
        return "evidence"
    first: dict[str, Phase] = {"cast": "evidence", "chapter": "report"}
    return job.stage or first.get(job.order.kind, "run")


def _moves(project: StudyProject, state: StudyState, edited: bool) -> list[Move]:
    rests, works = state in _AT_REST, state in ("queued", "running")
    may: dict[Move, bool] = {
        "read": rests and not project.is_cast,
        "edit": rests and project.is_cast,
        "run": rests and project.is_cast and (state != "done" or is_of_older_engine(project)),
        "pause": works,
        "stop": not rests,
        "resume": state in ("paused", "interrupted", "failed"),
        "inquire": project.has_report and not works,
        "retry": rests and project.has_report and not edited,
        "export": project.is_cast and not works,
    }
    return [move for move, allowed in may.items() if allowed]
