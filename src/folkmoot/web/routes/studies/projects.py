"""Make, list, export and delete studies."""

import shutil
from collections import Counter
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field
from starlette.background import BackgroundTask

from folkmoot.api.making.orders import USUAL_CAST
from folkmoot.api.making.voices import check_voice
from folkmoot.api.projects.editing import MOST, check_size
from folkmoot.api.projects.export import export
from folkmoot.api.projects.project import Commission, StudyDocument
from folkmoot.core.language import Language, detect_language
from folkmoot.web.access import Audit, CurrentUser, TheSite
from folkmoot.web.downloads import sandboxed_file
from folkmoot.web.errors import RefusalError
from folkmoot.web.paging import Page, Paging
from folkmoot.web.routes.studies.opening import Study, StudyStatus, open_study
from folkmoot.web.uploads import checked_upload
from folkmoot.worlds.platforms.scenario import Size, Voice

router = APIRouter()


class NewStudy(BaseModel):
    """What is left out is as for `folkmoot run`."""

    files: list[UploadFile] = Field(min_length=1, max_length=50)
    question: str = Field(min_length=1, max_length=2000)
    key: str | None = Field(None, max_length=200)
    """Any text. Sent again, it gives the same study."""
    language: Language | None = None
    model: str | None = Field(None, max_length=300)
    voice: Voice = "playbook"
    cast: int = Field(USUAL_CAST, ge=1, le=100)
    crowd: int | None = Field(None, ge=50, le=MOST["crowd"])
    rounds: int | None = Field(None, ge=1, le=MOST["rounds"])
    repeats: int | None = Field(None, ge=1, le=MOST["repeats"])
    seed: int | None = Field(None, ge=0, lt=2**53)
    max_calls: int | None = Field(None, ge=0, le=10**9)
    """For each sitting: the work then pauses, and may be resumed."""


@router.post("", status_code=201)
def create_study(
    new: Annotated[NewStudy, Form(media_type="multipart/form-data")],
    site: TheSite,
    user: CurrentUser,
    audit: Audit,
) -> StudyStatus:
    """Keep the documents and the question. No model sees them until `read`."""
    question, model = " ".join(new.question.split()), site.model(new.model)
    if not any(map(str.isalpha, question)):
        raise RefusalError(400, "bad_input", "The question is empty. Ask one, in words.")
    check_voice(new.voice, model)
    check_size(Size(**new.model_dump(include={"crowd", "rounds"}, exclude_none=True)))
    uploads = [checked_upload(site, user, file) for file in new.files]
    site.projects.check_space(user, sum(len(each.data) for each in uploads))
    names = _distinct([each.name for each in uploads])
    commission = Commission(
        question=question,
        language=new.language or detect_language(question),
        model=model,
        documents=tuple(
            StudyDocument.model_validate(vars(each) | {"name": name})
            for each, name in zip(uploads, names, strict=True)
        ),
        **new.model_dump(exclude={"files", "question", "key", "language", "model"}),
    )
    study = open_study(site, user, site.projects.create(user, "study", question, new.key), audit)
    study.project.begin(commission, [each.data for each in uploads])
    return study.status()


@router.get("")
def list_studies(
    site: TheSite, user: CurrentUser, window: Paging, audit: Audit
) -> Page[StudyStatus]:
    """The latest first."""
    studies = [open_study(site, user, owned, audit) for owned in site.projects.all(user, "study")]
    whole = [study for study in studies if study.project.is_commissioned]
    shown = whole[window.offset : window.offset + window.limit]
    return window.page([study.status() for study in shown], len(whole))


@router.get("/{project_id}")
def get_study(study: Study) -> StudyStatus:
    return study.status()


@router.delete("/{project_id}", status_code=204)
def delete_study(study: Study) -> None:
    """Any work is stopped. The documents, the log and the answers all go."""
    with study.project.changing():
        study.site.projects.delete(study.owned)


@router.get("/{project_id}/export", response_class=FileResponse)
def export_study(study: Study) -> FileResponse:
    """A ZIP file of the documents, the questions asked, and the study's folder."""
    scratch = Path(mkdtemp(prefix="folkmoot-"))
    try:
        export(study.project, scratch / "study.zip")
    except BaseException:
        shutil.rmtree(scratch)
        raise
    study.audit("export")
    response = sandboxed_file(scratch / "study.zip", f"folkmoot-{study.owned.id}.zip")
    response.background = BackgroundTask(shutil.rmtree, scratch)
    return response


def _distinct(names: list[str]) -> list[str]:
    """Some file systems take no notice of case."""
    taken: Counter[str] = Counter()
    distinct = []
    for name in names:
        path = PurePosixPath(name)
        while taken[name.casefold()]:
            taken[path.name.casefold()] += 1
            name = f"{path.stem} ({taken[path.name.casefold()]}){path.suffix}"
        taken[name.casefold()] += 1
        distinct.append(name)
    return distinct
