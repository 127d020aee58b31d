"""Plan an outline, then write what it lacks, a chapter at a time."""

from pathlib import Path

from folkmoot.core.errors import InputError
from folkmoot.core.progress import Progress
from folkmoot.core.roles.analyst import Analyst, Topic
from folkmoot.core.tasks import Backend
from folkmoot.report.dossier import Dossier
from folkmoot.report.record import Claim, study_key
from folkmoot.report.writer.checks import is_fit_title
from folkmoot.report.writer.research import Research, assignment_for, exhibits_of, with_handles
from folkmoot.report.writer.saved import Chapter, Manuscript, read_manuscript, save_manuscript
from folkmoot.report.writer.tools import in_turn
from folkmoot.store.study import open_study
from folkmoot.study.folder import existing_study
from folkmoot.study.runs import load_study

_OF_THE_REPORT = ("src-", "est-", "dif-", "hinge-", "bkt-")  # The report writes these notes.
_MOST_DROPPED = 2  # For each sentence that is kept. Assumed.
_SAMPLE = 12  # Claims shown for the outline.
_ACTIVITY = "Writing chapters"


def lacks_chapters(folder: Path) -> bool:
    """Whether no writer has come to an end on the study as it is now."""
    manuscript = read_manuscript(folder)
    with open_study(existing_study(folder)) as store:
        return manuscript is None or manuscript.finished != study_key(load_study(store))


def write_chapters(folder: Path, backend: Backend, progress: Progress) -> None:
    """Save chapters for `write_report` to publish. It must have run, and the lock be held.

    After an edit to the study, the outline and the tool calls are kept, and only the writing is
    done again.
    """
    if (analyst := backend.analyst) is None:
        return
    dossier = Dossier(folder, writable=True)
    key, question = study_key(dossier.study), dossier.study.scenario.question
    saved = read_manuscript(folder)
    if saved is None or (saved.model, saved.question) != (backend.spec, question):
        saved = Manuscript(
            model=backend.spec, question=question, outline=_outline(dossier, analyst)
        )
        save_manuscript(folder, saved)
    if saved.finished != key:
        saved = _finished(saved, dossier, backend, analyst, progress)
        save_manuscript(folder, saved)
    if not any(chapter.claims for chapter in saved.chapters if chapter.study == key):
        progress.note(
            f"{backend.spec} wrote nothing that passed the checks, so the report has no chapters "
            "by it. Try folkmoot write with a stronger --model."
        )


def _finished(
    saved: Manuscript, dossier: Dossier, backend: Backend, analyst: Analyst, progress: Progress
) -> Manuscript:
    key = study_key(dossier.study)
    for place, topic in enumerate(saved.outline):
        progress.advance(_ACTIVITY, place, len(saved.outline))
        chapters = list(saved.chapters)
        stale = chapters[place] if place < len(chapters) else None
        if stale is None or stale.study != key:
            progress.note(f"Chapter {place + 1} of {len(saved.outline)}: {topic.title}")
            attempt = stale.attempt if stale else 0
            research = Research(dossier, backend, analyst, topic.aim, progress, attempt)
            research.retrace(stale.turns) if stale else research.explore()
            chapters[place : place + 1] = [
                _chapter(dossier, topic, research, chapters[:place], attempt)
            ]
            saved = saved.model_copy(update={"chapters": tuple(chapters)})
            save_manuscript(dossier.folder, saved)
        if _is_hopeless(chapters[: place + 1]):
            progress.note(f"{backend.spec} writes too little that passes the checks, so it stops.")
            break
    return saved.model_copy(update={"finished": key})


def rewrite_chapter(
    folder: Path, backend: Backend, place: int, attempt: int, progress: Progress
) -> None:
    """Research and write one saved chapter afresh, unless this attempt has been made.

    The others stay. As for `write_chapters`, the lock must be held.
    """
    saved = read_manuscript(folder)
    if backend.analyst is None or saved is None or place >= len(saved.chapters):
        raise InputError(f"No model has written a chapter {place + 1} of this study.")
    chapters, topic = list(saved.chapters), saved.outline[place]
    if chapters.pop(place).attempt >= attempt:
        return
    progress.advance(_ACTIVITY, 0, 1)
    progress.note(f"Chapter {place + 1} of {len(saved.outline)}: {topic.title}")
    dossier = Dossier(folder, writable=True)
    research = Research(dossier, backend, backend.analyst, topic.aim, progress, attempt)
    research.explore()
    chapters.insert(place, _chapter(dossier, topic, research, chapters, attempt))
    save_manuscript(folder, saved.model_copy(update={"chapters": tuple(chapters)}))


def _chapter(
    dossier: Dossier, topic: Topic, research: Research, others: list[Chapter], attempt: int
) -> Chapter:
    writing = research.write([claim for each in others for claim in each.claims])
    cites = dict.fromkeys(cite for claim in writing.claims for cite in claim.cites)
    return Chapter(
        **dict(writing),
        study=study_key(dossier.study),
        title=topic.title if is_fit_title(topic.title, dossier) else "",
        notes=tuple(dossier.note(id) for id in cites if not id.startswith(_OF_THE_REPORT)),
        attempt=attempt,
    )


def _outline(dossier: Dossier, analyst: Analyst) -> tuple[Topic, ...]:
    """The model sees the start of each of the report's sections."""
    sections: dict[str, list[Claim]] = {}
    for claim in dossier.claims:
        if claim.cites and claim.topic:
            sections.setdefault(claim.topic.partition(".")[0], []).append(claim)
    exhibits = exhibits_of(with_handles(in_turn(sections.values())[:_SAMPLE]))
    return tuple(analyst.plan_outline(assignment_for(dossier), exhibits) or ())


def _is_hopeless(chapters: list[Chapter]) -> bool:
    """Most sentences fail twice; or there are none, after a failure or two declined chapters."""
    kept = sum(len(chapter.claims) for chapter in chapters)
    if kept:
        return sum(len(chapter.dropped) for chapter in chapters) > _MOST_DROPPED * kept
    return len(chapters) > 1 or not chapters[0].declined
