"""Put the routes, the gate and the pages together."""

from http import HTTPStatus
from importlib.metadata import version

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from folkmoot.core.errors import FolkmootError
from folkmoot.store.faults import SUSPECTS, explained
from folkmoot.web import pages
from folkmoot.web.errors import PROBLEMS, FieldProblem, Problem
from folkmoot.web.gate import API, Gate, problem_response
from folkmoot.web.routes import ROUTERS, session
from folkmoot.web.site import Site

_MOST_FIELDS = 20


def routed_app() -> FastAPI:
    """Enough to describe the routes. `build_app` makes it fit to serve."""
    app = FastAPI(
        title="Folkmoot",
        version=version("folkmoot"),
        docs_url=None,  # Those pages load scripts from the network.
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )

    @app.get("/healthz", tags=["session"])
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    app.include_router(session.open_router, prefix=API, responses=PROBLEMS)
    described = [Depends(HTTPBearer(auto_error=False))]  # The gate does the checking.
    for router in ROUTERS:
        app.include_router(router, prefix=API, dependencies=described, responses=PROBLEMS)
    app.include_router(pages.router)
    app.exception_handler(FolkmootError)(_refused)
    app.exception_handler(RequestValidationError)(_invalid)
    app.exception_handler(HTTPException)(_unrouted)
    for suspect in SUSPECTS:
        app.exception_handler(suspect)(_machine_refused)
    app.exception_handler(Exception)(_unexpected)
    return app


def build_app(site: Site) -> ASGIApp:
    app = routed_app()
    app.state.site = site
    # Without `allow_credentials`, another site's page must bring a token of its own.
    return CORSMiddleware(
        Gate(app, site),
        allow_origins=sorted(site.settings.origins),
        allow_methods=["*"],
        allow_headers=["Authorization", "Content-Type", "Idempotency-Key"],
        expose_headers=["Retry-After"],
    )


async def _refused(request: Request, error: FolkmootError) -> JSONResponse:
    return problem_response(request.app.state.site, error)


async def _machine_refused(request: Request, error: Exception) -> JSONResponse:
    if failure := explained(error):
        return await _refused(request, failure)
    raise error


async def _invalid(request: Request, error: RequestValidationError) -> JSONResponse:
    """What was sent is not repeated: it may be a token."""
    fields = [
        FieldProblem(field=".".join(map(str, each["loc"][1:] or each["loc"])), message=each["msg"])
        for each in error.errors()[:_MOST_FIELDS]
    ]
    detail = "; ".join(f"{each.field}: {each.message}" for each in fields)
    return JSONResponse(Problem(detail=detail, code="invalid", fields=fields).model_dump(), 422)


async def _unrouted(request: Request, error: HTTPException) -> JSONResponse:
    if error.__cause__ and (failure := explained(error.__cause__)):  # An upload found no room.
        return await _refused(request, failure)
    status = error.status_code
    code = "too_large" if status == 413 else HTTPStatus(status).name.lower()
    return JSONResponse(Problem(detail=error.detail, code=code).model_dump(), status, error.headers)


async def _unexpected(request: Request, error: Exception) -> JSONResponse:
    detail = f"The server met an unexpected {type(error).__name__}. Its log says more."
    return JSONResponse(Problem(detail=detail, code="unexpected").model_dump(), 500)
