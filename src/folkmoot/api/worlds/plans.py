"""A world as a form describes it, checked and turned into a config."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from folkmoot.api.worlds.forms import names_a_place
from folkmoot.core.errors import InputError
from folkmoot.core.language import Language
from folkmoot.core.progress import Progress
from folkmoot.study.worlds.design import Changes, check_arms, design
from folkmoot.study.worlds.sweeps import as_text, swept_values
from folkmoot.worlds.modules.config.configured import Configured, Layer
from folkmoot.worlds.modules.config.drafting import draft
from folkmoot.worlds.modules.config.experiment import Experiment
from folkmoot.worlds.modules.config.faults import FaultsError
from folkmoot.worlds.modules.config.loading import experiment_of
from folkmoot.worlds.modules.config.prefill import Prefill
from folkmoot.worlds.modules.config.shapes import Expectation
from folkmoot.worlds.modules.config.steps import StepsConfig
from folkmoot.worlds.modules.registry.entries import Entry
from folkmoot.worlds.modules.registry.lookup import Lookup

Name = Annotated[str, Field(min_length=1, max_length=100)]
Scalar = bool | int | float | Annotated[str, Field(max_length=200)] | None


class ChosenWorld(BaseModel):
    model_config = ConfigDict(extra="forbid")

    type: Name
    parameters: dict[str, JsonValue] = {}
    """Only those that differ from the form's defaults."""


class ChosenAgents(ChosenWorld):
    count: int = Field(default=4, ge=1, le=1000)


class WorldPlan(BaseModel):
    model_config = ConfigDict(extra="forbid")

    env_modules: list[ChosenWorld] = Field(min_length=1, max_length=10)
    agents: list[ChosenAgents] = Field(max_length=10)
    steps: int = Field(default=20, ge=1, le=10_000)
    repeats: int | None = Field(default=None, ge=1, le=200)
    seed: int = Field(default=0, ge=0, lt=2**31)
    arms: dict[Name, dict[Name, Scalar]] = Field(default={}, max_length=10)
    """By name, the parameters that each arm changes."""
    sweep: dict[Name, Annotated[list[Scalar], Field(max_length=20)]] = Field(
        default={}, max_length=2
    )
    lang: Language = "en"
    title: str = Field(default="", max_length=300)
    expected: list[Expectation] = Field(default=[], max_length=50)


class Verdict(BaseModel):
    success: bool
    errors: list[str] = []
    warnings: list[str] = []
    config: dict[str, Any] | None = None
    """As an `init_config.json`, without what the workspace prefills."""
    key: str | None = Field(default=None, exclude=True)


def check_plan(plan: WorldPlan, workspace: Path | None, progress: Progress) -> Verdict:
    """Really makes every module, so with a `workspace` it runs that folder's code."""
    try:
        config = _drafted(plan, workspace).as_file()
        experiment = experiment_of(config, workspace, StepsConfig.plain(plan.steps))
        _check_changes(plan, experiment)
    except FaultsError as error:
        errors = [str(replace(f, file="") if f.file == "config" else f) for f in error.faults]
        return Verdict(success=False, errors=errors, warnings=list(error.warnings))
    except InputError as error:
        return Verdict(success=False, errors=[str(error)])
    warnings = [each.removeprefix("config: ") for each in experiment.warnings]
    return Verdict(success=True, warnings=warnings, config=config, key=experiment.key())


def _drafted(plan: WorldPlan, workspace: Path | None) -> Experiment:
    lookup = Lookup(workspace, {each.type for each in (*plan.env_modules, *plan.agents)})
    worlds = {lookup.entry(each.type, "env_module"): each for each in plan.env_modules}
    agents = {lookup.entry(each.type, "agent"): each for each in plan.agents}
    if len(worlds) + len(agents) < len(plan.env_modules) + len(plan.agents):
        raise InputError("A module is chosen twice. Choose it once; agents take a count.")
    chosen: dict[Entry, ChosenWorld] = {**worlds, **agents}
    for entry, each in chosen.items():
        _refuse_places(Configured(entry), each.parameters)
    drafted = draft(list(worlds), {e: each.count for e, each in agents.items()}, Prefill())

    def filled(module: Configured) -> Configured:
        # The defaults go, so that they do not hide the prefill.
        layers = [layer for layer in module.layers if layer.origin != "default"]
        return replace(module, layers=(*layers, Layer("config", chosen[module.entry].parameters)))

    return Experiment(
        tuple(map(filled, drafted.envs)),
        tuple(map(filled, drafted.agents)),
        title=plan.title.strip(),
        expected=tuple(plan.expected),
    )


def _check_changes(plan: WorldPlan, experiment: Experiment) -> None:
    swept = ({key: value} for key, values in plan.sweep.items() for value in values)
    for values in (*plan.arms.values(), *swept):
        changed = experiment.with_values(values)
        for module in (*changed.envs, *changed.agents):
            for layer in module.layers:
                if layer.origin == "option":
                    _refuse_places(module, dict(layer.kwargs))
    changes = Changes(
        {},
        {name: {k: as_text(v) for k, v in own.items()} for name, own in plan.arms.items()},
        {key: swept_values(key, values) for key, values in plan.sweep.items()},
    )
    check_arms(
        design(experiment, changes, seed=0, repeats=1, model="", language=plan.lang, shown=[])
    )


def _refuse_places(module: Configured, values: dict[str, Any]) -> None:
    declared = {place[-1]: parameter for place, parameter in module.parameters().items()}
    for name in _keys_with_values(values):
        if names_a_place(name, declared.get(name)):
            raise InputError(
                f"{name} would name a file or an address of the server's, which no request may "
                "do. Put it in the workspace's prefill_params.json."
            )


def _keys_with_values(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (name for name, item in value.items() if item is not None)
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _keys_with_values(item)
