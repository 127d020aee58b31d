"""Questions to a study folder. None of them starts or changes any work."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel

from folkmoot.api.arguments import PathLike, at_least, model_spec
from folkmoot.api.making.inputs import read_inputs
from folkmoot.core.errors import InputError
from folkmoot.core.progress import Progress, Silent
from folkmoot.core.statement import Origin, Statement
from folkmoot.core.text import fold
from folkmoot.models.backends import open_for_once
from folkmoot.study.folder import EVIDENCE, EXPERIMENT, NO_SCENARIO, SCENARIO

if TYPE_CHECKING:
    from folkmoot.minds.society import Society


class CastPrincipal(BaseModel, frozen=True):
    id: str
    name: str
    aliases: list[str]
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
    from folkmoot.casting.revision.stances import entity_of
    from folkmoot.report.sources import load_graph
    from folkmoot.worlds.platforms.scenario_file import load_scenario

    scenario, graph = load_scenario(_part(study, SCENARIO)), load_graph(Path(study))
    total = sum(segment.share for segment in scenario.segments)
    segments = [s.model_copy(update={"share": s.share / total}) for s in scenario.segments]
    return Cast(
        proposal=scenario.proposal,
        principals=[
            CastPrincipal(
                **dict(p), assumed=p.assumed, aliases=list(entity.aliases if entity else ())
            )
            for p in scenario.principals
            for entity in [entity_of(p, graph)]
        ],
        segments=[CastSegment.model_validate(s, from_attributes=True) for s in segments],
    )


def principal_mind(study: PathLike, who: str) -> "Society":
    """The society that picks the moves of a principal, given by id or name.

    It is as the scenario now has it. Its situations are the rounds of the baseline's first run.
    """
    from folkmoot.worlds.platforms.competition import record_competition
    from folkmoot.worlds.platforms.own_network import with_graph
    from folkmoot.worlds.platforms.scenario_file import load_scenario

    scenario = with_graph(load_scenario(_part(study, SCENARIO)), Path(study))
    ids = {fold(p.name): p.id for p in scenario.principals}
    ids |= {fold(p.id): p.id for p in scenario.principals}
    is_id = any(principal.id == who for principal in scenario.principals)
    return record_competition(scenario, 0, who if is_id else ids.get(fold(who), who)).standalone()


def cite(study: PathLike, id: str) -> Statement:
    """What an id stands for, or a label of the report, such as "doc 4"."""
    from folkmoot.report.cite import cite as resolve

    return _with_overrulings(Path(study), [resolve(Path(study), id)])[0]


def verify(study: PathLike) -> list[str]:
    """The faults in a study's citations, quotations and numbers. An empty list means none."""
    from folkmoot.report.verify import verify as find_faults

    return find_faults(Path(study))


def unverified(study: PathLike) -> list[str]:
    """What `verify` had to leave unchecked in a study that holds."""
    from folkmoot.report.verify import is_of_another_engine

    note = "The runs come from another version of the simulation, so none was played again."
    return [note] if is_of_another_engine(Path(study)) else []


def search(
    study: PathLike,
    query: str,
    *,
    origin: Origin | None = None,
    arm: str | None = None,
    run: int | None = None,
    limit: int = 10,
    model: str | None = None,
    progress: Progress | None = None,
) -> list[Statement]:
    """The study's evidence, by words and by meaning, the best match first.

    What is simulated is searched only when asked for, by words, and in one run at a time.
    """
    from folkmoot.evidence.search import search as search_evidence
    from folkmoot.store.evidence import EvidenceStore

    at_least("limit", limit, 1)
    if origin == "simulated":
        from folkmoot.report.dossier import Dossier

        dossier = Dossier(Path(study))
        return dossier.narrator(dossier.overlay(arm, run)).search(query, limit)
    if arm is not None or run is not None:
        raise InputError("The evidence belongs to no arm or run. Add --origin simulated.")
    path = _part(study, EVIDENCE)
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
        open_for_once(spec, progress or Silent()) as backend,
    ):
        found = search_evidence(store, query, backend.judge, origin, limit)
    return _with_overrulings(Path(study), found)


def _with_overrulings(folder: Path, statements: list[Statement]) -> list[Statement]:
    """A stance that the user has changed in the scenario must not stand in silence."""
    if not (
        any(each.id.startswith("pos-") for each in statements) and (folder / SCENARIO).exists()
    ):
        return statements
    from folkmoot.casting.revision.stances import overruling_notes
    from folkmoot.report.sources import load_graph
    from folkmoot.worlds.platforms.scenario_file import load_scenario

    remarks = overruling_notes(load_scenario(folder / SCENARIO), load_graph(folder))
    return [
        replace(each, text=f"{each.text} {remarks[each.id]}") if each.id in remarks else each
        for each in statements
    ]


def _part(study: PathLike, name: str) -> Path:
    path = Path(study) / name
    if not path.is_file() and (Path(study) / EXPERIMENT).is_file():
        raise InputError(NO_SCENARIO)
    if not path.is_file():
        raise InputError(
            f"{study} holds no {name}. Give the folder that `folkmoot run` wrote; if that run "
            "stopped early, run it again first."
        )
    return path
