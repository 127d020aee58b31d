"""Start, halt and follow a study's work. A request that is sent twice acts once."""

import time
from collections.abc import AsyncIterator
from typing import Annotated

import anyio
from fastapi import APIRouter, Header, Query
from fastapi.concurrency import run_in_threadpool

from folkmoot.api.jobs.records import Entry
from folkmoot.api.making.costs import Cost
from folkmoot.api.projects import steps
from folkmoot.api.projects.memo import Memo
from folkmoot.core.errors import FolkmootError
from folkmoot.core.progress import Phase
from folkmoot.web.events import LONGEST_SECONDS, POLL_SECONDS, EventStream
from folkmoot.web.routes.studies.opening import Opened, Study, StudyStatus

router = APIRouter(prefix="/{project_id}")

_MOST_ENTRIES = 500
_LOOKS = Memo[tuple[StudyStatus, list[Entry]]](100)
_After = Annotated[int, Query(ge=0, le=10**12, description="The last number that you have.")]


@router.post("/read")
def read_study(study: Study) -> StudyStatus:
    """Read the documents and cast the scenario. It then waits, in the state `ready`."""
    steps.read(study.project, study.permit)
    return study.status()


@router.post("/run")
def run_study(study: Study) -> StudyStatus:
    """Run the saved scenario, and write the report. Only what has changed is run again."""
    steps.run(study.project, study.permit)
    return study.status()


@router.post("/pause")
def pause_study(study: Study) -> StudyStatus:
    steps.pause(study.project)
    return study.status()


@router.post("/stop")
def stop_study(study: Study) -> StudyStatus:
    """Finished work is kept, and the scenario may be edited again."""
    steps.stop(study.project)
    return study.status()


@router.post("/resume")
def resume_study(study: Study) -> StudyStatus:
    """Go on after a pause, a failure or the death of the worker."""
    steps.resume(study.project, study.permit)
    return study.status()


@router.get("/cost")
def get_study_cost(study: Study) -> Cost:
    """What the study still lacks would spend. No model is called."""
    cost = steps.cost(study.project, study.max_calls())
    notes = [study.site.public(note) for note in cost.notes]
    return cost.model_copy(update={"model": study.status().model, "notes": notes})


@router.get("/log")
def get_study_log(
    study: Study,
    after: _After = 0,
    limit: Annotated[int, Query(ge=1, le=_MOST_ENTRIES)] = _MOST_ENTRIES,
    stage: Phase | None = None,
) -> list[Entry]:
    return _entries(study, after, limit, stage)


@router.get("/events", response_class=EventStream)
def follow_study(
    study: Study,
    after: _After = 0,
    stay: Annotated[bool, Query(description="Go on while no work is under way.")] = False,
    last_event_id: Annotated[int, Header(ge=0, le=10**12)] = 0,
) -> EventStream:
    """`log` for each entry, under its number; `state` at each change; `end` when work is over."""

    def look(after: int) -> tuple[StudyStatus, list[Entry]]:
        study.site.projects.get(study.user, study.owned.id)
        return study.status(), _entries(study, after, _MOST_ENTRIES, None)

    def shared_look(after: int) -> tuple[StudyStatus, list[Entry]]:
        """Streams that are level share one look in each beat."""
        beat = time.monotonic() // POLL_SECONDS
        return _LOOKS.get((study.owned.folder, after), beat, lambda: look(after))

    async def events(after: int) -> AsyncIterator[str]:
        sent, deadline = "", time.monotonic() + LONGEST_SECONDS
        yield "retry: 1000\n\n"
        while not study.site.closing.is_set() and time.monotonic() < deadline:
            try:
                status, entries = await run_in_threadpool(shared_look if sent else look, after)
            except FolkmootError:
                yield "event: end\ndata: {}\n\n"
                return
            for entry in entries:
                after = entry.number
                yield f"id: {after}\nevent: log\ndata: {entry.model_dump_json()}\n\n"
            if len(entries) == _MOST_ENTRIES:
                continue
            if (data := status.model_dump_json()) != sent:
                sent = data
                yield f"event: state\ndata: {data}\n\n"
            if not stay and "pause" not in status.can:
                yield "event: end\ndata: {}\n\n"
                return
            await anyio.sleep(POLL_SECONDS)

    return EventStream(events(max(after, last_event_id)), headers={"X-Accel-Buffering": "no"})


def _entries(study: Opened, after: int, limit: int, stage: Phase | None) -> list[Entry]:
    entries = study.site.jobs.log(study.project.job_id, after, limit, stage)
    return [each.model_copy(update={"text": study.site.public(each.text)}) for each in entries]
