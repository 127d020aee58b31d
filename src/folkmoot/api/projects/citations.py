"""What a citation opens: a passage in its place, an action in its run, or an estimate."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path

from pydantic import BaseModel

from folkmoot.api.asking.lookups import cite
from folkmoot.api.projects.project import AbsentError, StudyProject
from folkmoot.api.projects.reports import published_report
from folkmoot.api.projects.timeline import TimelineAction, action_at, has_log, overlay_of
from folkmoot.core.errors import InputError
from folkmoot.core.phrases import load_phrases
from folkmoot.core.progress import Progress
from folkmoot.core.statement import Origin, Statement
from folkmoot.inquiry.counts import count, read_count_id
from folkmoot.inquiry.overlay import Overlay
from folkmoot.inquiry.overlay_wording import Narrator
from folkmoot.report.dossier import ACTION_ID
from folkmoot.store.evidence import EvidenceStore
from folkmoot.study.folder import EVIDENCE

_OF_THE_EVIDENCE = re.compile("(?:src|ent|rel|pos)-")
_CONTEXT = 400  # Characters.


class PassagePlace(BaseModel, frozen=True):
    document: str
    page: int | None
    before: str
    after: str
    """The document's own text on either side."""


class ActionPlace(BaseModel, frozen=True):
    arm: str
    run: int
    action: TimelineAction


class Citation(BaseModel, frozen=True):
    id: str
    origin: Origin
    assumed: bool
    text: str
    cites: tuple[str, ...]
    passage: PassagePlace | None
    action: ActionPlace | None


def citation(project: StudyProject, id: str) -> Citation:
    project.need_cast()
    place = None
    try:
        if (named := ACTION_ID.fullmatch(id)) and has_log(project, named[1], int(named[2])):
            arm, run, row = named[1], int(named[2]), int(named[3])
            overlay = overlay_of(project, arm, run)
            found = _narrator(overlay).event(overlay.event(row))
            place = ActionPlace(arm=arm, run=run, action=action_at(overlay, row))
        else:
            found = _counted(project, id) or _statement(project, id)
    except (InputError, IndexError):
        raise AbsentError("Nothing in this study has that id.") from None
    return Citation(
        **vars(found), assumed=found.assumed, passage=_place(project.study, found), action=place
    )


def _counted(project: StudyProject, id: str) -> Statement | None:
    """Unlike `cite`, this works while other runs go on."""
    with suppress(ValueError):
        arm, run, wanted = read_count_id(id)
        overlay = overlay_of(project, arm, run)
        return _narrator(overlay).count(count(overlay, wanted)[0])
    return None


def _statement(project: StudyProject, id: str) -> Statement:
    is_noted = project.has_report and id in published_report(project.study).tags
    if is_noted or _OF_THE_EVIDENCE.match(id):
        return cite(project.study, id)
    project.need_report()
    return project.call(partial(_cite, project.study, id))  # It may play a run again.


def _cite(study: Path, id: str, progress: Progress) -> Statement:
    return cite(study, id)


def _narrator(overlay: Overlay) -> Narrator:
    return Narrator(overlay, load_phrases("folkmoot.inquiry", overlay.scenario.language))


def _place(study: Path, statement: Statement) -> PassagePlace | None:
    with EvidenceStore(study / EVIDENCE) as store:
        if (passage := store.passage(statement.id)) is None:
            return None
        before, after = store.surroundings(statement.id, _CONTEXT)
    return PassagePlace(document=passage.document, page=passage.page, before=before, after=after)
