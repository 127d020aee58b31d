"""The catalogue of modules, and studies of a world that is put together from it."""

import json
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from folkmoot.api.jobs.orders import WorldOrder
from folkmoot.api.worlds.forms import ModuleForm
from folkmoot.api.worlds.plans import Verdict, WorldPlan, check_plan
from folkmoot.core.errors import InputError
from folkmoot.core.files import write_whole
from folkmoot.core.keys import content_key
from folkmoot.store.accounts import User
from folkmoot.study.folder import RESULTS
from folkmoot.study.worlds.results import WorldResults
from folkmoot.web.access import Audit, CurrentUser, TheSite, owned
from folkmoot.web.downloads import finished_file
from folkmoot.web.projects import Project
from folkmoot.web.routes.work import Work, add_work_routes, start_once
from folkmoot.web.site import Site

catalogue = APIRouter(prefix="/modules", tags=["worlds"])
router = APIRouter(prefix="/worlds", tags=["worlds"])


class Catalogue(BaseModel):
    env_modules: list[ModuleForm]
    agents: list[ModuleForm]
    warnings: list[str]


class WorldRequest(WorldPlan):
    model: str | None = Field(default=None, max_length=220)


@catalogue.get("")
def list_modules(site: TheSite, user: CurrentUser) -> Catalogue:
    """Every world and agent that this user may run, each with the fields of its form."""
    survey = site.modules.known(in_workspace=user.admin)
    return Catalogue(
        env_modules=[module for module in survey.modules if module.kind == "env_module"],
        agents=[module for module in survey.modules if module.kind == "agent"],
        warnings=[site.public(text) for text in (*survey.errors, *survey.warnings)],
    )


@catalogue.post("/validate")
def validate_world(request: WorldRequest, site: TheSite, user: CurrentUser) -> Verdict:
    """Make every module, and take no step. A world with faults is a verdict, and no error."""
    return _checked(site, user, request)


@router.post("", status_code=202)
def start_world(request: WorldRequest, site: TheSite, user: CurrentUser, audit: Audit) -> Work:
    """The same request again gives the same study."""
    model, verdict = site.model(request.model), _checked(site, user, request)
    if not verdict.success:
        raise InputError("\n".join(verdict.errors))

    def prepare(project: Project) -> WorldOrder:
        config = project.folder / "init" / "init_config.json"
        write_whole(config, json.dumps(verdict.config, ensure_ascii=False, indent=2) + "\n")
        return WorldOrder(
            out=project.folder / "study",
            config=config,
            workspace=site.workspace_of(user),
            model=model,
            max_calls=site.max_calls(user, model),
            **request.model_dump(include={"steps", "repeats", "seed", "arms", "sweep", "lang"}),
        )

    title = request.title.strip() or ", ".join(each.type for each in request.env_modules)
    key = content_key(request.model_dump(mode="json"), model, verdict.key)
    work = start_once(site, user, "world", title, key, prepare)
    audit(f"{work.id} with {site.destination(model)}")
    return work


@router.get("/{project_id}/result")
def get_world_result(project: Annotated[Project, Depends(owned("world"))]) -> WorldResults:
    path = finished_file(project.folder / "study" / RESULTS)
    return WorldResults.model_validate_json(path.read_bytes())


add_work_routes(router, "world", "study/report")


def _checked(site: Site, user: User, request: WorldRequest) -> Verdict:
    plan = WorldPlan.model_validate(request.model_dump(exclude={"model"}))
    workspace = site.workspace_of(user)
    work = partial(check_plan, plan, workspace)
    verdict: Verdict = site.call_apart(work) if workspace else site.call(work)
    verdict.errors = [site.public(text) for text in verdict.errors]
    verdict.warnings = [site.public(text) for text in verdict.warnings]
    return verdict
