"""The expert panel."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends
from pydantic import BaseModel, ConfigDict, Field, JsonValue

from folkmoot.api.jobs.orders import PanelOrder
from folkmoot.api.panel.hypotheses import MODEL_FILE
from folkmoot.core.keys import content_key
from folkmoot.core.language import Language
from folkmoot.core.progress import Silent
from folkmoot.panel.model import Hypothesis, PanelModel
from folkmoot.panel.request import MOST_ITERATIONS, USUAL_ITERATIONS, checked_request
from folkmoot.web.access import Audit, CurrentUser, TheSite, owned
from folkmoot.web.downloads import finished_file
from folkmoot.web.projects import Project
from folkmoot.web.routes.work import Work, add_work_routes, start_once

router = APIRouter(prefix="/panels", tags=["panels"])


class PanelRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    hypothesis: Hypothesis
    max_iterations: int = Field(
        default=USUAL_ITERATIONS, alias="maxIterations", ge=1, le=MOST_ITERATIONS
    )
    claims: list[str | dict[str, JsonValue]] = []
    """Claims of your own for the panel to test, as in a request's file."""
    lang: Language | None = None
    seed: int = Field(default=0, ge=0, lt=2**31)
    model: str | None = Field(default=None, max_length=220)


@router.post("", status_code=202)
def start_panel(request: PanelRequest, site: TheSite, user: CurrentUser, audit: Audit) -> Work:
    """The same request again gives the same panel."""
    model = site.model(request.model)
    asked: dict[str, Any] = request.model_dump(by_alias=True, exclude={"lang", "seed", "model"})
    assumptions = checked_request(asked, None, Silent()).hypothesis.assumptions

    def prepare(project: Project) -> PanelOrder:
        return PanelOrder(
            out=project.folder,
            request=asked,
            lang=request.lang,
            seed=request.seed,
            model=model,
            max_calls=site.max_calls(user, model),
        )

    title = next(text.strip() for text in assumptions if text.strip())
    key = content_key(asked, request.lang, request.seed, model)
    work = start_once(site, user, "panel", title, key, prepare)
    audit(f"{work.id} with {site.destination(model)}")
    return work


@router.get("/{project_id}/result")
def get_panel_result(project: Annotated[Project, Depends(owned("panel"))]) -> PanelModel:
    return PanelModel.model_validate_json(finished_file(project.folder / MODEL_FILE).read_bytes())


add_work_routes(router, "panel", "panel")
