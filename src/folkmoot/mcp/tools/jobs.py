"""Follow, cancel, resume or list the jobs."""

from pydantic import Field

from folkmoot.api.jobs.records import Job, now
from folkmoot.core.progress import Progress
from folkmoot.mcp.desk import Desk
from folkmoot.mcp.permits import permit
from folkmoot.mcp.tools.tool import Json, Tool

_NEXT = {
    "queued": "It is starting, or waits for other jobs. Call follow_study.",
    "running": "Call follow_study.",
    "done": "Call read_study with this study.",
    "failed": "Mend what the error names, and start the study again.",
    "paused": "A budget or a quota ran out. Ask the user before you call resume_study.",
    "cancelled": "resume_study goes on from the work that was finished.",
    "interrupted": "Call resume_study.",
}


class _OfJob(Tool):
    is_light = True

    job: str
    """The id that a start gave, or one from list_studies."""

    def _job(self, desk: Desk) -> Job:
        job = desk.jobs.get(self.job.strip())
        if not desk.roots.allows(job.order.out):
            raise desk.roots.refusal(f"The study of job {job.id}")
        return job


class FollowStudy(_OfJob):
    """Wait for a job, and return its state: queued, running, done, failed, paused, cancelled or
    interrupted. It returns as soon as the job ends. While it is queued or running, call again.
    """

    name = "follow_study"
    title = "Follow a study"

    wait: float = Field(25, ge=0, le=55)
    """The most seconds to wait. With 0 it only looks."""

    def answer(self, desk: Desk, progress: Progress) -> Json:
        def watch(job: Job) -> None:
            if job.step:
                progress.advance(job.step.task, job.step.done, job.step.total)

        return job_view(desk.jobs.follow(self._job(desk).id, self.wait, watch))


class CancelStudy(_OfJob):
    """Stop a job. Its finished work is kept, and resume_study goes on from there."""

    name = "cancel_study"
    title = "Cancel a study"
    effect = "settles"

    def answer(self, desk: Desk, progress: Progress) -> Json:
        return job_view(desk.jobs.cancel(self._job(desk).id))


class ResumeStudy(_OfJob):
    """Go on with a job that was cancelled, paused or interrupted. No finished run or model call is
    made again. For a job that is done, it retests any edit to the study's scenario.toml.
    """

    name = "resume_study"
    title = "Resume a study"
    effect = "settles"
    uses_model = True

    def answer(self, desk: Desk, progress: Progress) -> Json:
        order = self._job(desk).order
        permit(order, desk)
        return job_view(desk.jobs.start(order))


class ListStudies(Tool):
    """List the jobs, the latest first, with each one's study folder and state. Use it to find a
    study from an earlier conversation. It also names the folders that this server may use.
    """

    name = "list_studies"
    title = "List the studies"
    is_light = True

    limit: int = Field(20, ge=1, le=200)
    """The most jobs to show."""

    def answer(self, desk: Desk, progress: Progress) -> Json:
        roots = desk.roots
        jobs = [job for job in desk.jobs.all() if roots.allows(job.order.out)]
        return {
            "jobs": [job_view(job) for job in jobs[: self.limit]],
            "total": len(jobs),
            "roots": [str(root) for root in (*roots.given, roots.own)],
        }


def job_view(job: Job) -> Json:
    shown = {
        "job": job.id,
        "state": job.state,
        "study": str(job.order.out),
        "about": job.order.title,
        "mock": job.order.model == "mock" or None,
        "started": job.started.isoformat(timespec="seconds"),
        **job.model_dump(mode="json", include={"step", "answer", "error"}),
        "notes": list(job.notes) or None,
        "next": _NEXT[job.state],
    }
    if end := now() if job.is_active else job.ended:
        shown["seconds"] = round((end - job.started).total_seconds())
    return {key: value for key, value in shown.items() if value is not None}


TOOLS = (FollowStudy, CancelStudy, ResumeStudy, ListStudies)
