"""The evidence graph, the scenario to edit, and what may be put into it."""

from functools import partial
from typing import Annotated, Any, cast

from fastapi import APIRouter, Form, UploadFile
from pydantic import BaseModel, Field, SkipValidation, field_validator

from folkmoot.api.projects.drafts import PolicyDraft, policy_drafts
from folkmoot.api.projects.editing import ScenarioSheet, need_editable, read_sheet, save_sheet
from folkmoot.api.projects.graphs import GraphView, graph_view
from folkmoot.api.projects.own_data import OwnKind, OwnTables, keep_own, read_own
from folkmoot.web.routes.studies.opening import Study
from folkmoot.web.uploads import read_upload
from folkmoot.worlds.platforms.scenario import Scenario

router = APIRouter(prefix="/{project_id}")


class ScenarioEdit(BaseModel):
    revision: str = Field(max_length=100)
    """Of the sheet that was edited."""
    scenario: SkipValidation[Scenario]
    """Whole. It is checked as its file would be, so that each fault comes with its mend."""

    @field_validator("scenario")
    @classmethod
    def _is_object(cls, given: object) -> object:
        if not isinstance(given, dict):
            raise ValueError("should be an object")
        return given


class OwnFile(BaseModel):
    kind: OwnKind
    file: UploadFile
    """An edge list, a file that `calibrate` wrote, or a table of past tests."""


@router.get("/graph")
def get_study_graph(study: Study) -> GraphView:
    """It grows while the documents are read."""
    return graph_view(study.project)


@router.get("/scenario")
def get_study_scenario(study: Study) -> ScenarioSheet:
    return read_sheet(study.project)


@router.put("/scenario")
def save_study_scenario(edit: ScenarioEdit, study: Study) -> ScenarioSheet:
    """422 names each field at fault. 409 `stale` means that another save came first."""
    return save_sheet(study.project, edit.revision, cast(dict[str, Any], edit.scenario))


@router.get("/drafts")
def list_study_drafts(study: Study) -> list[PolicyDraft]:
    """The documents that read as policy drafts. Only a variant is judged clause by clause."""
    return policy_drafts(study.project)


@router.post("/own-data")
def upload_study_data(
    own: Annotated[OwnFile, Form(media_type="multipart/form-data")], study: Study
) -> OwnTables:
    """Read a file of your own. It counts once you save the scenario with these tables in it."""
    need_editable(study.project)
    name, content, found = read_upload(
        study.site, study.user, own.file, partial(read_own, own.kind)
    )
    keep_own(study.project, found, name, content)
    return found.tables
