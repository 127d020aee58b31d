"""What moves a project on. Asking for a step twice takes it once."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from folkmoot.api.jobs.orders import CastOrder, ChapterOrder, Order, ScenarioOrder
from folkmoot.api.making.costs import Cost, dry_run, dry_simulate
from folkmoot.api.projects.memo import Memo, stamp
from folkmoot.api.projects.own_data import past_tests_file
from folkmoot.api.projects.project import DOCUMENTS, AbsentError, NotReadyError, StudyProject
from folkmoot.api.projects.status import standing
from folkmoot.core.progress import Progress
from folkmoot.report.writer.saved import read_manuscript
from folkmoot.study.folder import LEDGER, SCENARIO, STUDY

Permit = Callable[[], AbstractContextManager[int | None]]
"""Entered only if work is really to start. It may refuse, and gives the most model calls."""

_COSTS = Memo[Cost](50)


def read(project: StudyProject, permit: Permit) -> None:
    """Read the documents and cast the scenario, then wait."""
    with project.changing():
        if "read" in standing(project).can:
            _start(project, _cast_order(project), permit)


def run(project: StudyProject, permit: Permit) -> None:
    """Run the scenario as it now is, and report. Finished runs are reused."""
    with project.changing():
        project.need_cast()
        if "run" in standing(project).can:
            order = ScenarioOrder(
                config=project.study / SCENARIO,
                out=project.study,
                model=project.commission.model,
                past_tests=past_tests_file(project),
            )
            _start(project, order, permit)


def resume(project: StudyProject, permit: Permit) -> None:
    with project.changing():
        if "resume" in standing(project).can and (job := project.job()):
            _start(project, job.order, permit)


def pause(project: StudyProject) -> None:
    """The scenario stays as it is until the work is resumed or stopped."""
    with project.changing():
        if "pause" in standing(project).can:
            project.jobs.pause(project.job_id)


def stop(project: StudyProject) -> None:
    """Finished work is kept, and the scenario may be edited again."""
    with project.changing():
        if "stop" in standing(project).can:
            project.jobs.cancel(project.job_id)


def retry_chapter(project: StudyProject, chapter: int, seen: int, permit: Permit) -> None:
    """Have a model's chapter written afresh, unless it has been since the attempt `seen`."""
    with project.changing():
        saved, job = read_manuscript(project.study), project.job()
        if saved is None or chapter >= len(saved.chapters):
            raise AbsentError("No model has written such a chapter. Code writes the rest.")
        order = ChapterOrder(
            out=project.study, model=project.commission.model, chapter=chapter, attempt=seen + 1
        )
        is_begun = job and job.is_active and getattr(job.order, "chapter", None) == chapter
        if is_begun or saved.chapters[chapter].attempt != seen:
            return
        if "retry" not in standing(project).can:
            raise NotReadyError("The study has work or edits outstanding. Finish the run first.")
        _start(project, order, permit)


def cost(project: StudyProject, max_calls: int | None) -> Cost:
    """Of all that the study still lacks."""
    if (job := project.job()) and job.is_active:
        raise NotReadyError("The work is under way. Ask for its cost once it pauses or ends.")
    options: dict[str, Any] = {"out": project.study, "model": project.commission.model}
    if project.is_cast:
        estimate = partial(
            dry_simulate, project.study / SCENARIO, past_tests=past_tests_file(project)
        )
    else:
        order = _cast_order(project)
        estimate = partial(dry_run, order.files)
        options = order.model_dump(exclude={"kind", "files"}, exclude_none=True)
    work = partial(_as_json, partial(estimate, **options | {"max_calls": max_calls}))
    version = max_calls, stamp(*(project.study / name for name in (SCENARIO, LEDGER, STUDY)))
    return _COSTS.get(project.folder, version, lambda: Cost.model_validate_json(project.call(work)))


def _as_json(estimate: Callable[..., Cost], progress: Progress) -> str:
    """A `Cost` has generic parts, which cannot be pickled."""
    return estimate(progress=progress).model_dump_json()


def _cast_order(project: StudyProject) -> CastOrder:
    asked = project.commission
    return CastOrder(
        files=tuple(project.folder / DOCUMENTS / each.name for each in asked.documents),
        ask=asked.question,
        lang=asked.language,
        out=project.study,
        **asked.model_dump(exclude={"format", "question", "language", "documents"}),
    )


def _start(project: StudyProject, order: Order, permit: Permit) -> None:
    with permit() as max_calls:
        project.jobs.start(order.model_copy(update={"max_calls": max_calls}), project.job_id)
