"""From an `init_config.json` and a workspace to an experiment, or to every fault at once."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from folkmoot.core.errors import InputError
from folkmoot.worlds.modules.config.configured import Configured, Layer
from folkmoot.worlds.modules.config.experiment import Experiment
from folkmoot.worlds.modules.config.faults import Fault, FaultsError, gathered, shape_faults, shown
from folkmoot.worlds.modules.config.files import read_object
from folkmoot.worlds.modules.config.outline import listed_under, outline_faults
from folkmoot.worlds.modules.config.places import settings_near, steps_near, workspace_near
from folkmoot.worlds.modules.config.prefill import Prefill, read_prefill
from folkmoot.worlds.modules.config.rehearsal import rehearsal_faults
from folkmoot.worlds.modules.config.shapes import (
    AgentConfig,
    EnvModuleConfig,
    Expectation,
    InitConfig,
    SimSettings,
)
from folkmoot.worlds.modules.config.steps import QuestionnaireStep, StepsConfig, read_steps
from folkmoot.worlds.modules.registry.entries import Entry, ModuleClass
from folkmoot.worlds.modules.registry.lookup import Lookup
from folkmoot.worlds.modules.registry.names import Kind, nearest, suggestion
from folkmoot.worlds.modules.registry.scans import workspace_folder

Shape = TypeVar("Shape", bound=BaseModel)


def load_experiment(
    config: str | Path,
    workspace: str | Path | None = None,
    steps: str | Path | bool | None = None,
    *,
    every_file: bool = False,
) -> Experiment:
    """Really makes every module. Raises one `FaultsError` with all that is wrong.

    Args:
        steps: A steps file, or false for none. Usually the `steps.yaml` beside the config.
        every_file: Also try the custom files that the config does not use, and warn of them.
    """
    path = Path(config).expanduser()
    if path.is_dir():
        within = (path / "init_config.json", path / "init" / "init_config.json")
        path = next(filter(Path.exists, within), within[0])
    given = read_object(path)
    loader = _Loader(str(path), workspace_folder(workspace) if workspace else workspace_near(path))
    loader.files.append(path)
    steps_file = Path(steps) if isinstance(steps, str | Path) else steps_near(path)
    return loader.load(
        given, None if steps is False else steps_file, settings_near(path), every_file
    )


def experiment_of(
    config: InitConfig | Mapping[str, Any],
    workspace: str | Path | None = None,
    steps: StepsConfig | Path | None = None,
) -> Experiment:
    given = config.model_dump(mode="json") if isinstance(config, InitConfig) else dict(config)
    loader = _Loader("config", workspace_folder(workspace) if workspace else None)
    return loader.load(given, steps, None, every_file=False)


class _Loader:
    def __init__(self, file: str, workspace: Path | None) -> None:
        self.files: list[Path] = []
        self._file, self._workspace = file, workspace
        self._faults: list[Fault] = []
        self._doubts: list[Fault] = []
        self._prefill = Prefill()
        self._has_repeats = False

    def load(
        self,
        given: dict[str, Any],
        steps: StepsConfig | Path | None,
        settings_file: Path | None,
        every_file: bool,
    ) -> Experiment:
        self._faults, self._doubts = outline_faults(given, self._file)
        envs = list(self._items(given, "env_modules", EnvModuleConfig))
        agents = list(self._items(given, "agents", AgentConfig))
        expected = dict(self._items(given, "expected", Expectation))
        self._check_repeats("agent_id", {at: each.agent_id for at, each in agents})
        with self._gathering():
            self._prefill = read_prefill(self._workspace)
        listed = self._read_settings(settings_file) if settings_file else {}
        names = [*(e.module_type for _, e in envs), *(a.agent_type for _, a in agents)]
        lookup = Lookup(self._workspace, None if every_file else {*names, *(n for _, n in listed)})

        worlds = {at: self._resolve(lookup, at, each) for at, each in envs}
        people = {at: self._resolve(lookup, at, each) for at, each in agents}
        self._check_repeats("module_type", {at: e.type for at, e in worlds.items() if e})
        found = {at: each for at, each in (worlds | people).items() if each}
        sound = self._check_values(found)
        if settings_file:
            self._check_settings(settings_file, listed, lookup, {e.entry for e in found.values()})
        # An entry with a fault may hold the id that a questionnaire names.
        is_read = len(agents) == len(listed_under(given, "agents"))
        schedule = self._read_steps(steps, {each.agent_id for _, each in agents if is_read})
        if not given.get("agents"):
            self._check_nobody_is_asked(schedule)
        written = len(listed_under(given, "env_modules")) + len(listed_under(given, "agents"))
        is_whole = bool(worlds) and len(sound) == written and not self._has_repeats
        is_whole = is_whole and (bool(people) or not self._faults)
        self._faults += rehearsal_faults(self._file, sound, is_whole)

        self._doubts += self._prefill.strays(lookup.catalogue) if every_file else ()
        warnings = (*map(str, gathered(self._doubts)), *lookup.warnings())
        if self._faults:
            raise FaultsError(gathered(self._faults), warnings)
        prefills = {x.file for e in sound.values() for x in e.layers if x.origin == "prefill"}
        experiment = Experiment(
            tuple(sound[at] for at in worlds),
            tuple(sound[at] for at in people),
            schedule,
            self._workspace,
            (*self.files, *map(Path, prefills)),
            warnings,
            " ".join((given.get("title") or "").split()),
            tuple(expected.values()),
        )
        self._check_expected(experiment, expected)
        return experiment

    def _check_expected(self, experiment: Experiment, expected: Mapping[str, Expectation]) -> None:
        """Only a sound experiment can tell which parameters it has."""
        for at, each in expected.items():
            try:
                if each.where:
                    experiment.with_values(each.where)
            except InputError as error:
                self._fault(f"{at}.where", str(error))
        if self._faults:
            raise FaultsError(self._faults, experiment.warnings)

    @contextmanager
    def _gathering(self) -> Iterator[None]:
        try:
            yield
        except FaultsError as error:
            self._faults += error.faults

    def _fault(self, place: str, cause: str) -> None:
        self._faults.append(Fault(self._file, place, cause))

    def _check_nobody_is_asked(self, steps: StepsConfig | None) -> None:
        if steps and any(isinstance(step, QuestionnaireStep) for step in steps.steps):
            self._fault("agents", "lists nobody to answer the steps' questionnaire. Add an agent.")

    def _items(
        self, given: dict[str, Any], key: str, shape: type[Shape]
    ) -> Iterator[tuple[str, Shape]]:
        for index, item in enumerate(listed_under(given, key)):
            if isinstance(item, dict):
                remarks = [k for k in item if k.lstrip("_$") in ("comment", "description", "note")]
                item = {k: v for k, v in item.items() if k not in remarks and v is not None}
            try:
                yield f"{key}[{index}]", shape.model_validate(item)
            except ValidationError as error:
                self._faults += shape_faults(shape, error, self._file, (key, index))

    def _check_repeats(self, key: str, values: Mapping[str, object]) -> None:
        first: dict[object, str] = {}
        for at, value in values.items():
            if (earlier := first.setdefault(value, at)) != at:
                self._has_repeats = True
                self._fault(f"{at}.{key}", f"{shown(value)} is also in {earlier}. Give it once.")

    def _resolve(
        self, lookup: Lookup, at: str, item: EnvModuleConfig | AgentConfig
    ) -> Configured | None:
        is_agent = isinstance(item, AgentConfig)
        key = "agent_type" if is_agent else "module_type"
        try:
            entry = lookup.entry(getattr(item, key), "agent" if is_agent else "env_module")
        except InputError as error:
            self._fault(f"{at}.{key}", str(error))
            return None
        own = Layer("config", item.kwargs, self._file, f"{at}.kwargs")
        return Configured(
            entry, (*self._prefill.layers(entry), own), getattr(item, "agent_id", None)
        )

    def _check_values(self, modules: Mapping[str, Configured]) -> dict[str, Configured]:
        """Gives those that are fit to be made."""
        sound = {}
        classes: dict[Entry, ModuleClass] = {}
        for at, each in modules.items():
            try:
                if each.entry not in classes:
                    classes[each.entry] = each.load()
            except InputError as error:
                self._fault(at, str(error))
                continue
            faults, doubts = each.check(classes[each.entry])
            self._faults += faults
            self._doubts += doubts
            if not faults:
                sound[at] = each
        return sound

    def _read_settings(self, path: Path) -> dict[tuple[Kind, str], str]:
        """Each class that it lists, with its place."""
        self.files.append(path)
        with self._gathering():
            try:
                settings = SimSettings.model_validate(given := read_object(path))
            except ValidationError as error:
                raise FaultsError(list(shape_faults(SimSettings, error, str(path)))) from None
            for key in given:
                if near := nearest(key, SimSettings.model_fields.keys() - given.keys(), 0.8):
                    self._faults.append(
                        Fault(str(path), key, f"unknown key. {suggestion(key, [near])}")
                    )
            lists: dict[Kind, str] = {"env_module": "envModules", "agent": "agentClasses"}
            return {
                (kind, name): f"{key}[{index}]"
                for kind, key in lists.items()
                for index, name in enumerate(getattr(settings, key))
            }
        return {}

    def _check_settings(
        self, path: Path, listed: dict[tuple[Kind, str], str], lookup: Lookup, used: set[Entry]
    ) -> None:
        chosen = set()
        for (kind, name), place in listed.items():
            try:
                chosen.add(entry := lookup.entry(name, kind))
            except InputError as error:
                self._faults.append(Fault(str(path), place, str(error)))
                continue
            if entry not in used:
                self._doubts.append(Fault(str(path), place, f"the config does not use {name}."))
        for name in sorted(entry.class_name for entry in used - chosen if listed):
            self._doubts.append(
                Fault(str(path), "", f"does not list {name}, which the config uses.")
            )

    def _read_steps(self, steps: StepsConfig | Path | None, ids: set[int]) -> StepsConfig | None:
        file = "steps"
        if isinstance(steps, Path):
            self.files.append(steps)
            file, path, steps = str(steps), steps, None
            with self._gathering():
                steps = read_steps(path)
        for index, step in enumerate(steps.steps if steps and ids else ()):
            if isinstance(step, QuestionnaireStep) and (
                absent := sorted(set(step.target_agent_ids or ()) - ids)
            ):
                cause = f"no agent has the id {', '.join(map(str, absent))}. Give the config's ids."
                self._faults.append(Fault(file, f"steps[{index}].target_agent_ids", cause))
        return steps
