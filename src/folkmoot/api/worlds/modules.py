"""Listing, describing, scanning and starting modules."""

from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from folkmoot.core.errors import InputError
from folkmoot.worlds.modules.config.configured import Configured
from folkmoot.worlds.modules.config.faults import FaultsError
from folkmoot.worlds.modules.config.places import workspace_near
from folkmoot.worlds.modules.config.prefill import Prefill, read_prefill
from folkmoot.worlds.modules.registry.descriptions import describe
from folkmoot.worlds.modules.registry.entries import Entry
from folkmoot.worlds.modules.registry.installed import installed
from folkmoot.worlds.modules.registry.lookup import Lookup
from folkmoot.worlds.modules.registry.names import KINDS, NOUNS, Kind
from folkmoot.worlds.modules.registry.scaffolds import scaffold
from folkmoot.worlds.modules.registry.scans import scan, workspace_folder, write_descriptions

Folder = str | Path | None


class ModuleSummary(BaseModel):
    model_config = ConfigDict(extra="ignore")

    type: str
    class_name: str
    description: str
    init_description: str
    is_custom: bool
    has_prefill: bool = False
    source: str
    """built-in, entry point, custom or registered."""
    module_path: str | None = None
    """From the workspace, for a custom module."""
    file_path: str | None = None


class ModuleList(BaseModel):
    success: bool = True
    env_modules: dict[str, ModuleSummary]
    agents: dict[str, ModuleSummary]
    env_module_count: int
    agent_count: int
    warnings: list[str]


class ParameterValue(BaseModel):
    name: str
    value: Any
    origin: Literal["default", "prefill", "config", "option"]


class ModuleInfo(ModuleSummary):
    success: bool = True
    kind: Kind
    parameters: dict[str, Any]
    values: list[ParameterValue]
    """What each parameter is if a config says nothing."""
    tools: list[dict[str, Any]] = []
    warnings: list[str]


class ModuleScan(BaseModel):
    success: bool
    envs: list[ModuleSummary]
    agents: list[ModuleSummary]
    errors: list[str]
    warnings: list[str]


class NewModule(BaseModel):
    type: str
    class_name: str
    kind: Kind
    module: Path
    test: Path
    warnings: list[str]


def chosen_workspace(workspace: Folder) -> Path | None:
    return workspace_folder(workspace) if workspace else workspace_near(None)


def modules_list(workspace: Folder = None, *, include_custom: bool = True) -> ModuleList:
    """Every environment and agent, by snake_case type. A broken file is a warning."""
    folder = chosen_workspace(workspace)
    lookup = Lookup(folder if include_custom else None)
    warnings = installed().errors + lookup.warnings()
    if folder and include_custom:
        warnings += write_descriptions(folder, lookup.scan.entries)
    try:
        prefill = read_prefill(folder)
    except FaultsError as error:
        prefill, warnings = Prefill(), [*warnings, *map(str, error.faults)]
    envs, agents = (
        {
            entry.type: ModuleSummary(**_described(entry), has_prefill=bool(prefill.layers(entry)))
            for entry in lookup.catalogue.entries(kind)
            if include_custom or not entry.is_custom
        }
        for kind in KINDS
    )
    return ModuleList(
        env_modules=envs,
        agents=agents,
        env_module_count=len(envs),
        agent_count=len(agents),
        warnings=warnings,
    )


def modules_info(name: str, workspace: Folder = None, *, kind: Kind | None = None) -> ModuleInfo:
    """One module's parameters and tools, with the values that the workspace prefills."""
    folder = chosen_workspace(workspace)
    lookup = Lookup(folder, {name})
    entry = lookup.entry(name, kind) if kind else lookup.entry_of_any_kind(name)
    layers = read_prefill(folder).layers(entry)
    module, cls = Configured(entry, layers), entry.load()
    misfits = [fault for faults in module.check(cls) for fault in faults if fault.file]
    return ModuleInfo(
        **_described(entry),
        has_prefill=bool(layers),
        values=[ParameterValue(**asdict(value)) for value in module.values(cls)],
        warnings=lookup.warnings() + [str(f) for f in misfits if "is missing" not in f.cause],
    )


def modules_scan(workspace: str | Path = ".") -> ModuleScan:
    """Try each custom file, and write the modules' descriptions under `.agentsociety`."""
    folder = workspace_folder(workspace)
    found = scan(folder)
    warnings = found.warnings + write_descriptions(folder, found.entries)
    if not found.probes:
        warnings.append(f"{folder} has no files under custom/envs or custom/agents.")
    warnings += [
        f"{probe.place}: defines no subclass of EnvBase or AgentBase, and no module imports it."
        for probe in found.probes
        if not (probe.entries or probe.errors or Path(probe.place) in found.imported)
    ]
    envs, agents = (
        [ModuleSummary(**_described(entry)) for entry in found.entries if entry.kind == kind]
        for kind in KINDS
    )
    return ModuleScan(
        success=not found.errors, envs=envs, agents=agents, errors=found.errors, warnings=warnings
    )


def modules_new(
    kind: Literal["env", "env_module", "agent"], name: str, workspace: str | Path = "."
) -> NewModule:
    """Write a working module under `custom`, and its test. Nothing is overwritten."""
    if kind not in ("env", *KINDS):
        raise InputError(f'"{kind}" is no kind of module. Give env or agent.')
    chosen: Kind = "agent" if kind == "agent" else "env_module"
    folder = Path(workspace).expanduser().resolve()
    made = scaffold(workspace_folder(folder) if folder.exists() else folder, chosen, name)
    warnings = [
        f"In this workspace it replaces the {entry.source} {NOUNS[chosen]} {entry.type}."
        for entry in installed(made.type).entries
        if entry.kind == chosen
    ]
    return NewModule(**asdict(made), kind=chosen, warnings=warnings)


def _described(entry: Entry) -> dict[str, Any]:
    return entry.described or describe(entry, entry.load())
