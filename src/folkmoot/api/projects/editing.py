"""Read and edit a project's scenario. Its file keeps its comments, and counts edits as by hand."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from folkmoot.api.making.orders import check_cites
from folkmoot.api.making.voices import check_voice
from folkmoot.api.projects.project import NotReadyError, StaleError, StudyProject
from folkmoot.api.projects.status import standing
from folkmoot.core.errors import InputError
from folkmoot.core.files import write_whole
from folkmoot.core.keys import content_key
from folkmoot.crowd.follows.own_graph import SUFFIX
from folkmoot.study.folder import SCENARIO
from folkmoot.study.stopping import BATCH
from folkmoot.worlds.platforms.own_network import graph_of, with_graph
from folkmoot.worlds.platforms.scenario import Scenario, Size
from folkmoot.worlds.platforms.scenario_edits import rewrite
from folkmoot.worlds.platforms.scenario_faults import ScenarioError, checked
from folkmoot.worlds.platforms.scenario_file import parse_scenario, read_scenario_text

MOST = {"crowd": 200_000, "rounds": 1_000, "repeats": 2_000}
"""A server is shared, and holds a run's whole log in memory. The command takes more."""
_MOST_VISITS = 15_000_000  # People times rounds.
_BLANKS: tuple[object, ...] = (("id", ""), ("concerns", {}), ("appeal", {}))


class ScenarioSheet(BaseModel, frozen=True):
    revision: str
    """To send back with an edit."""
    scenario: Scenario


def read_sheet(project: StudyProject) -> ScenarioSheet:
    project.need_cast()
    return _sheet(read_scenario_text(project.study / SCENARIO))


def save_sheet(project: StudyProject, revision: str, tables: Mapping[str, Any]) -> ScenarioSheet:
    """Refused if the scenario has changed since `revision`, unless to just this."""
    file = project.study / SCENARIO
    project.need_cast()
    scenario = _checked(project, tables)
    with project.changing():
        text = read_scenario_text(file)
        if (present := _sheet(text)).scenario == scenario:
            return present
        need_editable(project)
        if present.revision != revision:
            raise StaleError(
                "The scenario has changed since you opened it, in another tab or by a run. "
                "Load it again, then repeat your edit."
            )
        try:
            text = rewrite(text, scenario)
            sheet = _sheet(text)
        except (ValueError, TypeError):
            raise InputError(f"The edit holds a value that {SCENARIO} cannot keep.") from None
        write_whole(file, text)
        return sheet


def need_editable(project: StudyProject) -> None:
    project.need_cast()
    if "edit" not in standing(project).can:
        raise NotReadyError("The scenario is being run. Stop the run, then edit it.")


def check_size(size: Size) -> None:
    limits = MOST | {"crowd": min(MOST["crowd"], _MOST_VISITS // min(size.rounds, MOST["rounds"]))}
    for key, most in limits.items():
        if getattr(size, key) > most:
            raise _size_fault(key, f"may be {most:,} at most here; for more, use the command")


def _size_fault(key: str, fault: str) -> ScenarioError:
    return ScenarioError(f"size.{key} {fault}", [(("size", key), fault)])


def _check_until(scenario: Scenario) -> None:
    if scenario.size.until and scenario.size.repeats < BATCH:
        raise _size_fault("repeats", f"should be {BATCH} or more, for the runs to stop early")
    if scenario.size.until == "decided" and not scenario.arms:
        raise _size_fault("until", "needs something to compare; add a variant, or give a margin")


def _check_network(scenario: Scenario, study: Path) -> None:
    """A run makes the graph's accounts its crowd, which must not carry it past the limits."""
    if scenario.network and scenario.network.file.endswith(SUFFIX):
        accounts = graph_of(with_graph(scenario, study).network).facts.accounts
        if scenario.size.crowd != accounts:
            raise _size_fault("crowd", f"should be {accounts:,}, the accounts of the follow graph")


def _sheet(text: str) -> ScenarioSheet:
    return ScenarioSheet(revision=content_key(text)[:12], scenario=parse_scenario(text))


def _checked(project: StudyProject, tables: Mapping[str, Any]) -> Scenario:
    try:
        json.dumps(tables, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise InputError("The edit holds half of a character. Type that text again.") from None
    scenario = checked({key: _without_blanks(value) for key, value in tables.items()}, "this edit")
    check_size(scenario.size)
    _check_until(scenario)
    _check_network(scenario, project.study)
    try:
        check_voice(scenario.voice, project.commission.model)
    except InputError as error:
        raise ScenarioError(str(error), [(("voice",), "live needs a chat model")]) from None
    check_cites(scenario, project.study / SCENARIO)
    return scenario


def _without_blanks(rows: object) -> object:
    """What a form leaves empty in a new row is filled in, as if a file had left it out."""
    if not isinstance(rows, list):
        return rows
    return [
        {key: value for key, value in row.items() if (key, value) not in _BLANKS}
        if isinstance(row, dict)
        else row
        for row in rows
    ]
