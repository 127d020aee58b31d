"""Drafting and validating configs of modules, and testing modules."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from folkmoot.api.worlds.modules import Folder, ParameterValue, chosen_workspace
from folkmoot.core.errors import InputError
from folkmoot.core.files import write_whole
from folkmoot.worlds.modules.config.drafting import draft
from folkmoot.worlds.modules.config.exercises import Check, exercise
from folkmoot.worlds.modules.config.experiment import Experiment, classes_of
from folkmoot.worlds.modules.config.faults import FaultsError
from folkmoot.worlds.modules.config.loading import experiment_of, load_experiment
from folkmoot.worlds.modules.config.prefill import Prefill, read_prefill
from folkmoot.worlds.modules.registry.entries import Entry
from folkmoot.worlds.modules.registry.lookup import Lookup
from folkmoot.worlds.modules.registry.names import Kind
from folkmoot.worlds.modules.registry.scaffolds import test_file

_STEPS = 'start_t: "2024-01-01T00:00:00"\nsteps:\n  - type: run\n    num_steps: 20\n    tick: 600\n'
_MOST_AGENTS = 100_000
_USUAL_AGENT = "person_agent"
_USUAL_WORLD = "simple_social_space"


class ConfiguredModule(BaseModel):
    type: str
    class_name: str
    agent_id: int | None
    values: list[ParameterValue]


class Validation(BaseModel):
    success: bool
    errors: list[str] = []
    warnings: list[str] = []
    files: list[Path] = []
    """Those that were read."""
    env_modules: list[ConfiguredModule] = []
    agents: list[ConfiguredModule] = []


class DraftConfig(BaseModel):
    config: dict[str, Any]
    files: list[Path]
    warnings: list[str]
    """Among them, whatever must be filled in before it validates."""


class ModuleCheck(BaseModel):
    name: str
    status: Literal["pass", "fail", "skip"]
    detail: str


class ModuleTest(BaseModel):
    name: str
    module_kind: Kind | None
    success: bool
    checks: list[ModuleCheck]


class ModuleTests(BaseModel):
    success: bool
    results: list[ModuleTest]
    total_tests: int
    passed_tests: int
    failed_tests: int


def modules_validate(
    config: str | Path, workspace: Folder = None, *, steps: str | Path | None = None
) -> Validation:
    """Make every module of a config. Gives all the errors, or each value and where it came from."""
    try:
        experiment = load_experiment(config, workspace, steps, every_file=True)
    except FaultsError as error:
        errors = list(map(str, error.faults))
        return Validation(success=False, errors=errors, warnings=list(error.warnings))
    classes = classes_of((*experiment.envs, *experiment.agents))
    envs, agents = (
        [
            ConfiguredModule(
                type=each.type,
                class_name=each.class_name,
                agent_id=each.agent_id,
                values=[ParameterValue(**asdict(v)) for v in each.values(classes[each.entry])],
            )
            for each in modules
        ]
        for modules in (experiment.envs, experiment.agents)
    )
    return Validation(
        success=True,
        warnings=list(experiment.warnings),
        files=list(experiment.files),
        env_modules=envs,
        agents=agents,
    )


def modules_config(
    modules: Sequence[str],
    workspace: Folder = None,
    *,
    settings: Mapping[str, Any] | None = None,
    out: str | Path | None = None,
) -> DraftConfig:
    """Draft a config from environments and agents, such as `["my_env", "person_agent=10"]`.

    `out` is a JSON file, or a folder that also gets `steps.yaml` and `SIM_SETTINGS.json`.
    """
    folder = chosen_workspace(workspace)
    chosen = [each.replace(":", "=").partition("=")[::2] for each in modules]
    lookup = Lookup(folder, {_USUAL_AGENT, *(name for name, _ in chosen)})
    envs: dict[Entry, None] = {}
    agents: dict[Entry, int | None] = {}
    for name, count in chosen:
        entry = lookup.entry_of_any_kind(name)
        if entry in envs or entry in agents:
            raise InputError(f"{name} is named twice. Name it once; agents take a count: NAME=10.")
        if entry.kind == "agent":
            agents[entry] = _count(name, count)
        elif count:
            raise InputError(f"{name} is an environment, and takes no count. Remove ={count}.")
        else:
            envs[entry] = None
    if not envs:
        raise InputError("Name at least one environment. folkmoot modules list shows them.")
    agents = agents or {lookup.entry(_USUAL_AGENT, "agent"): None}
    drafted = draft(list(envs), agents, read_prefill(folder)).with_values(settings or {})
    config = drafted.as_config()
    try:
        warnings = list(experiment_of(config, folder).warnings)
    except FaultsError as error:
        warnings = [f"Mend this before you run it: {fault}" for fault in error.faults]
    files = _write(drafted, Path(out)) if out else []
    return DraftConfig(config=config, files=files, warnings=warnings)


def _count(name: str, written: str) -> int | None:
    if not written:
        return None
    if not written.isdecimal() or not 1 <= int(written) <= _MOST_AGENTS:
        raise InputError(f"{name}={written} is no count. Give 1 to {_MOST_AGENTS:,}.")
    return int(written)


def _write(drafted: Experiment, out: Path) -> list[Path]:
    listed = {
        key: list(dict.fromkeys(each.class_name for each in modules))
        for key, modules in (("agentClasses", drafted.agents), ("envModules", drafted.envs))
    }
    config = json.dumps(drafted.as_config(), ensure_ascii=False, indent=2) + "\n"
    texts = {out: config}
    if out.suffix.lower() != ".json":
        texts = {
            out / "init_config.json": config,
            out / "steps.yaml": _STEPS,
            out / "SIM_SETTINGS.json": json.dumps(listed, ensure_ascii=False, indent=2) + "\n",
        }
    for taken in filter(Path.exists, texts):
        raise InputError(f"{taken} already exists. Give another --out, or move that file.")
    for path, text in texts.items():
        write_whole(path, text)
    return list(texts)


def modules_test(names: Sequence[str] = (), workspace: Folder = None) -> ModuleTests:
    """Run modules for a few steps, twice, and run their own tests. Usually all the custom ones."""
    folder = chosen_workspace(workspace)
    lookup = Lookup(folder, {_USUAL_AGENT, _USUAL_WORLD, *names} if names else None)
    entries = [lookup.entry_of_any_kind(name) for name in names] or lookup.scan.entries
    results = [
        _result(probe.place, None, [Check("loads", "fail", error) for error in probe.errors])
        for probe in lookup.scan.probes
        if probe.errors and not names
    ]
    prefill = read_prefill(folder)
    results += [_result(e.type, e.kind, _checks(e, lookup, prefill, folder)) for e in entries]
    if not results:
        raise InputError("There is no custom module to test. Give --workspace, or a module's name.")
    passed = sum(result.success for result in results)
    return ModuleTests(
        success=passed == len(results),
        results=results,
        total_tests=len(results),
        passed_tests=passed,
        failed_tests=len(results) - passed,
    )


def _checks(entry: Entry, lookup: Lookup, prefill: Prefill, folder: Path | None) -> list[Check]:
    """A world is tried with people. An agent is tried in each world in turn, until one suits it."""
    if entry.kind == "env_module":
        pairs = [(entry, lookup.entry(_USUAL_AGENT, "agent"))]
    else:
        worlds = lookup.catalogue.entries("env_module")
        worlds.sort(key=lambda world: (not world.is_custom, world.type != _USUAL_WORLD))
        pairs = [(world, entry) for world in worlds]
    tests = test_file(folder, entry.type) if folder else None
    drafts = [draft([world], {agent: None}, prefill) for world, agent in pairs]
    return exercise(entry, drafts, tests if tests and tests.exists() else None)


def _result(name: str, kind: Kind | None, checks: Sequence[Check]) -> ModuleTest:
    return ModuleTest(
        name=name,
        module_kind=kind,
        success=all(check.status != "fail" for check in checks),
        checks=[ModuleCheck(**asdict(check)) for check in checks],
    )
