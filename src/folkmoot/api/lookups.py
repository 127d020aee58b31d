"""Questions to a study folder. None of them starts or changes any work."""

from contextlib import closing
from pathlib import Path

from pydantic import BaseModel

from folkmoot.api.arguments import PathLike, at_least, model_spec
from folkmoot.api.inputs import read_inputs
from folkmoot.core.errors import InputError
from folkmoot.core.progress import Progress, Silent
from folkmoot.core.statement import Origin, Statement
from folkmoot.models.backends import open_backend
from folkmoot.store.ledger import Ledger
from folkmoot.study.folder import EVIDENCE, SCENARIO


class CastPrincipal(BaseModel, frozen=True):
    id: str
    name: str
    persona: str
    stance: float
    cites: list[str]
    assumed: bool


class CastSegment(BaseModel, frozen=True):
    id: str
    name: str
    share: float
    leaning: float
    cites: list[str]
    assumed: bool


class Cast(BaseModel, frozen=True):
    proposal: str
    principals: list[CastPrincipal]
    segments: list[CastSegment]


def cast(study: PathLike) -> Cast:
    """The principals and segments of a study, as its scenario now has them."""
    from folkmoot.worlds.platforms.scenario_file import load_scenario

    scenario = load_scenario(_part(study, SCENARIO))
    total = sum(segment.share for segment in scenario.segments)
    segments = [s.model_copy(update={"share": s.share / total}) for s in scenario.segments]
    return Cast(
        proposal=scenario.proposal,
        principals=[
            CastPrincipal.model_validate(p, from_attributes=True) for p in scenario.principals
        ],
        segments=[CastSegment.model_validate(s, from_attributes=True) for s in segments],
    )


def cite(study: PathLike, id: str) -> Statement:
    """The passage, judgement, estimate or action that a citation stands for."""
    from folkmoot.report.cite import cite as resolve

    return resolve(Path(study), id)


def verify(study: PathLike) -> list[str]:
    """The faults in a study's citations, quotations and numbers. An empty list means none."""
    from folkmoot.report.verify import verify as find_faults

    return find_faults(Path(study))


def search(
    study: PathLike,
    query: str,
    *,
    origin: Origin | None = None,
    limit: int = 10,
    model: str | None = None,
    progress: Progress | None = None,
) -> list[Statement]:
    """The study's evidence, by words and by meaning, the best match first."""
    from folkmoot.evidence.search import search as search_evidence
    from folkmoot.store.evidence import EvidenceStore

    path = _part(study, EVIDENCE)
    at_least("limit", limit, 1)
    # The query must be embedded as the passages were, and chat back ends embed locally.
    inputs, spec = read_inputs(Path(study)), model_spec(model)
    spec = (
        "mock"
        if inputs and inputs.model == "mock"
        else spec
        if spec.startswith("local")
        else "local"
    )
    with (
        EvidenceStore(path) as store,
        closing(Ledger(None)) as ledger,
        open_backend(spec, ledger, progress or Silent()) as backend,
    ):
        return search_evidence(store, query, backend.judge, origin, limit)


def _part(study: PathLike, name: str) -> Path:
    path = Path(study) / name
    if not path.is_file():
        raise InputError(
            f"{study} holds no {name}. Give the folder that `folkmoot run` wrote; if that run "
            "stopped early, run it again first."
        )
    return path
