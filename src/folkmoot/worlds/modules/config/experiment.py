"""A checked config: its modules, their values and its steps. It can be sent to any process."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from folkmoot.core.errors import InputError
from folkmoot.core.keys import content_key
from folkmoot.worlds.modules.building import Blueprint
from folkmoot.worlds.modules.config.configured import Configured, Layer
from folkmoot.worlds.modules.config.faults import FaultsError, gathered
from folkmoot.worlds.modules.config.shapes import Expectation
from folkmoot.worlds.modules.config.steps import StepsConfig
from folkmoot.worlds.modules.registry.entries import CustomFile, Entry, ModuleClass
from folkmoot.worlds.modules.registry.names import folded, suggestion
from folkmoot.worlds.modules.registry.parameters import Parameter, takes_only_text

_Target = tuple[Entry, tuple[str, ...]]


def classes_of(modules: Iterable[Configured]) -> dict[Entry, ModuleClass]:
    return {entry: entry.load() for entry in dict.fromkeys(each.entry for each in modules)}


@dataclass(frozen=True)
class Experiment:
    envs: tuple[Configured, ...]
    agents: tuple[Configured, ...]
    steps: StepsConfig | None = None
    workspace: Path | None = None
    files: tuple[Path, ...] = ()
    """Those that were read."""
    warnings: tuple[str, ...] = ()
    title: str = ""
    expected: tuple[Expectation, ...] = ()

    def blueprints(self) -> tuple[list[Blueprint], list[Blueprint]]:
        """Of the worlds and of the agents. Custom files are imported if need be."""
        classes = classes_of((*self.envs, *self.agents))
        return (
            [each.blueprint(classes[each.entry]) for each in self.envs],
            [each.blueprint(classes[each.entry]) for each in self.agents],
        )

    def as_config(self) -> dict[str, Any]:
        """As an `init_config.json` that needs no prefill."""
        return {
            "env_modules": [{"module_type": e.type, "kwargs": e.kwargs} for e in self.envs],
            "agents": [
                {"agent_id": a.agent_id, "agent_type": a.type, "kwargs": a.kwargs}
                for a in self.agents
            ],
        }

    def as_file(self) -> dict[str, Any]:
        """`as_config`, and what only the report reads."""
        expected = [each.model_dump(mode="json", exclude_defaults=True) for each in self.expected]
        told = {"title": self.title, "expected": expected}
        return self.as_config() | {key: value for key, value in told.items() if value}

    def key(self) -> str:
        """Changes with the values, the steps and the custom files' code, but not their place."""
        homes = {each.entry.home for each in (*self.envs, *self.agents)}
        code = sorted({home.digest for home in homes if isinstance(home, CustomFile)})
        return content_key(
            self.as_config(), self.steps and self.steps.model_dump(mode="json"), code
        )

    def full_name(self, name: str) -> str:
        """`Z` might be `reputation_game_env.config.Z`."""
        return _dotted(self._target(name)[0])

    def with_values(self, values: Mapping[str, Any]) -> "Experiment":
        """An agent's parameter is set for all agents of that type. Texts are read as JSON."""
        modules = [*self.envs, *self.agents]
        for name, value in values.items():
            (entry, place), parameter = self._target(name)
            kwargs = _as_meant(value, parameter)
            for step in reversed(place):
                kwargs = {step: kwargs}
            layer = Layer("option", kwargs, place=entry.type)
            modules = [
                replace(each, layers=(*each.layers, layer)) if each.entry == entry else each
                for each in modules
            ]
        classes = classes_of(modules)
        changed = [each for each in modules if each.layers and each.layers[-1].origin == "option"]
        if faults := [fault for each in changed for fault in each.check(classes[each.entry])[0]]:
            raise FaultsError(gathered(faults))
        count = len(self.envs)
        return replace(self, envs=tuple(modules[:count]), agents=tuple(modules[count:]))

    def _target(self, name: str) -> tuple[_Target, Parameter]:
        classes = classes_of(modules := (*self.envs, *self.agents))
        known = {
            (each.entry, place): parameter
            for each in modules
            for place, parameter in each.parameters(classes[each.entry]).items()
        }
        steps = name.strip().split(".")
        found = [target for target in known if _is_named(target, steps)]
        if len(found) == 1:
            return found[0], known[found[0]]
        if found:
            raise InputError(f"{name} could be {' or '.join(map(_dotted, found))}. Say which.")
        spellings = (".".join((e.type, *place)[-len(steps) :]) for e, place in known)
        mend = suggestion(name, dict.fromkeys(spellings))
        raise InputError(f'No module of this config has a parameter "{name}". {mend}')


def _dotted(target: _Target) -> str:
    return ".".join((target[0].type, *target[1]))


def _is_named(target: _Target, steps: Sequence[str]) -> bool:
    """By any tail of its keys, with or without the module's name in front."""
    entry, place = target
    if len(steps) > 1 and folded(steps[0]) in (folded(entry.type), folded(entry.class_name)):
        steps = steps[1:]
    if entry.kind == "agent" and len(steps) > 1 and steps[0] == "config":
        steps = steps[1:]
    return place[-len(steps) :] == tuple(steps)


def _as_meant(value: Any, parameter: Parameter) -> Any:
    if isinstance(value, str) and not takes_only_text(parameter.annotation):
        spelled = {"True": "true", "False": "false", "None": "null"}.get(value, value)
        for read in (json.loads, float):  # `.5` is no JSON.
            with suppress(ValueError):
                json.dumps(found := read(spelled), allow_nan=False)
                return found
    return value
