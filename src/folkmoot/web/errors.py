"""One shape for every error: `detail` is for people, and `code` for programs."""

from typing import Any

from pydantic import BaseModel

from folkmoot.api.jobs.board import BusyError
from folkmoot.api.projects.project import AbsentError, NotReadyError, StaleError
from folkmoot.core.errors import FolkmootError, InputError, ModelError, PausedError
from folkmoot.core.machine import MachineError
from folkmoot.worlds.platforms.scenario_faults import ScenarioError


class FieldProblem(BaseModel):
    field: str
    message: str


class Problem(BaseModel):
    detail: str
    code: str
    fields: list[FieldProblem] = []


class RefusalError(InputError):
    """A request that is turned down with this status."""

    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(detail)
        self.status, self.code = status, code


PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": "The cause, and the mend"} for status in ("4XX", 422)
}


def not_found(what: str) -> RefusalError:
    return RefusalError(404, "not_found", f"There is no such {what}. It may have been deleted.")


def fields_of(error: FolkmootError) -> list[FieldProblem]:
    faults = error.faults if isinstance(error, ScenarioError) else ()
    return [
        FieldProblem(field=".".join(map(str, ("scenario", *place))), message=fault)
        for place, fault in faults
    ]


def status_and_code(error: FolkmootError) -> tuple[int, str]:
    match error:
        case RefusalError():
            return error.status, error.code
        case BusyError():
            return 429, "busy"
        case ScenarioError():
            return 422, "invalid"
        case AbsentError():
            return 404, "not_found"
        case NotReadyError():
            return 409, "not_ready"
        case StaleError():
            return 409, "stale"
        case InputError():
            return 400, "bad_input"
        case PausedError():
            return 429, "paused"
        case MachineError():
            return 507, "machine"
        case ModelError():
            return 502, "model_failed"
    return 409, "failed"
