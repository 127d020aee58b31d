"""A user's follow graph, priors and past tests. Each counts once the scenario names it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from folkmoot.api.making.networks import by_name, given_network
from folkmoot.api.making.requests import record_of
from folkmoot.api.projects.editing import MOST, need_editable
from folkmoot.api.projects.project import StudyProject
from folkmoot.casting.response.history import read_history
from folkmoot.core.errors import InputError
from folkmoot.core.files import write_whole
from folkmoot.core.progress import Progress
from folkmoot.study.folder import SCENARIO
from folkmoot.worlds.platforms.own_network import graph_of, packed_of
from folkmoot.worlds.platforms.priors import load_priors
from folkmoot.worlds.platforms.scenario import Network, PastTests, Priors
from folkmoot.worlds.platforms.scenario_file import load_scenario

OwnKind = Literal["network", "priors", "past_tests"]

_PAST_TESTS = "past_tests"


class OwnTables(BaseModel, frozen=True):
    """To put into the scenario under the same names. Only that of the file's kind is given."""

    network: Network | None = None
    crowd: int | None = None
    """The graph's accounts, which `size.crowd` must equal."""
    priors: Priors | None = None
    past_tests: PastTests | None = None


@dataclass(frozen=True)
class OwnData:
    tables: OwnTables
    graph: bytes = b""


def read_own(kind: OwnKind, path: Path, progress: Progress) -> OwnData:
    if kind == "priors":
        return OwnData(OwnTables(priors=load_priors(path)))
    if kind == "past_tests":
        return OwnData(OwnTables(past_tests=record_of(read_history(path, progress))))
    network = given_network(path, None, None)
    assert network is not None
    if (crowd := graph_of(network).facts.accounts) > MOST["crowd"]:
        raise InputError(
            f"{path} has {crowd:,} accounts, and a crowd here may have {MOST['crowd']:,}. Give a "
            "part of the graph, or use the command line."
        )
    return OwnData(OwnTables(network=by_name(network), crowd=crowd), packed_of(network))


def keep_own(project: StudyProject, own: OwnData, name: str, content: bytes) -> None:
    """Store what the tables will need at the next run. Priors are whole in their table."""
    with project.changing():
        need_editable(project)
        if network := own.tables.network:
            write_whole(project.study / network.file, own.graph)
        if record := own.tables.past_tests:
            write_whole(project.folder / _PAST_TESTS / record.digest / name, content)


def past_tests_file(project: StudyProject) -> Path | None:
    """The upload that the scenario names. It is looked for, since an edit may name anything."""
    if record := load_scenario(project.study / SCENARIO).past_tests:
        for path in (project.folder / _PAST_TESTS).glob("*/*"):
            if (path.parent.name, path.name) == (record.digest, record.name):
                return path
    return None
